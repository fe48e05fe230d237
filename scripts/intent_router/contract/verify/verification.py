"""Run a contract's checks, weigh the delivery, and write the outcome into the contract."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from intent_router.contract.drafting.draft import check_problems
from intent_router.contract.drafting.lifecycle import now
from intent_router.contract.existing_tests.comparison import changed_tests
from intent_router.contract.model import Baseline, ChangedTests, Contract, Judgement, Verification
from intent_router.contract.running.base_checkout import checkout
from intent_router.contract.running.runner import Run, run_check
from intent_router.contract.storage import store
from intent_router.contract.verify import delivery, hand_edits, judging
from intent_router.contract.verify.check_litter import after_killed_runs, denied_to_checks, noting_litter
from intent_router.contract.verify.fingerprints import Fingerprints, fingerprints, folded
from intent_router.contract.verify.loosening import all_loosenings
from intent_router.errors import Problem, Refused, refuse
from intent_router.workspace.config import PROJECT_CONFIG, Config
from intent_router.workspace.files import read_text
from intent_router.workspace.git import GitFailed, in_repository, outside_checkout, text_at
from intent_router.workspace.pointers import parse_place, scheme_of


class CheckRunner(NamedTuple):
    """Where checks run. `announce` is told each command first: it may have come with a cloned repository."""

    root: Path
    config: Config
    announce: Callable[[str], None]

    def run(self, commands: Iterable[str]) -> dict[str, Run]:
        return dict(self._each(commands, self.root, {}))

    def run_at(self, commit: str, commands: Iterable[str]) -> Iterator[tuple[str, Run]]:
        """One at a time, in a scratch copy of the project as it was."""
        with checkout(self.root, commit) as (copy, env):
            yield from self._each(commands, copy, env)

    def _each(self, commands: Iterable[str], folder: Path, env: Mapping[str, str]) -> Iterator[tuple[str, Run]]:
        for command in dict.fromkeys(commands):
            self.announce(command if folder == self.root else f"{command}  # at the base")
            yield command, run_check(command, folder, self.config.timeout_seconds, env)


Bench = CheckRunner


class Outcome(NamedTuple):
    contract: Contract
    verification: Verification
    problems: list[Problem]
    # The changed files that belong to another contract, each with its name.
    left_to: Mapping[str, str] = {}


def require_verifiable(contract: Contract) -> None:
    if contract.status == "superseded":
        raise Refused(Problem("finished", contract.intent, "is superseded", "start again with `intent emit --redo`"))
    if contract.decision.state != "ROUTE":
        fix = f"settle what is open first: `intent show {contract.intent}`"
        raise Refused(Problem("not_routed", contract.intent, f"is {contract.decision.state}, not ROUTE", fix))
    refuse(problem for c in contract.constraints for problem in check_problems(c.check, c.id))


def checks_of(contract: Contract) -> list[str]:
    return [constraint.check for constraint in contract.constraints if constraint.check]


def verify(
    runner: CheckRunner,
    contract: Contract,
    verdicts: Sequence[Judgement],
    base: str | None,
    plan_problems: Sequence[Problem] = (),
) -> Outcome:
    root, always = runner.root, runner.config.always_allow
    contract = after_killed_runs(root, contract)
    owes_files = contract.delivery != "none" and in_repository(root)
    work = delivery.measure(root, contract, base, always) if owes_files else delivery.Delivery()
    loosenings = _loosenings(root, contract, work, base)
    tests = _changed_tests(root, contract, work.files)
    with noting_litter(root, [contract] if checks_of(contract) else []):
        runs = runner.run(checks_of(contract))

    earlier, delivered = contract.verification, folded(fingerprints(root, work.files))
    if earlier and earlier.delivered and (delivered or _cited(root, earlier.results)) == earlier.delivered:
        # Nothing that they were about has changed, so the model need not repeat its verdicts.
        verdicts = [*(result for result in earlier.results if result.by == "model"), *verdicts]
    elif earlier:
        # The model's own `not_met` stays until it gives another verdict.
        verdicts = [*(r for r in earlier.results if r.verdict == "not_met" and r.by == "model"), *verdicts]

    problems = [*plan_problems, *(delivery.objections(contract, work, always, named=bool(base)) if owes_files else ())]
    problems += denied_to_checks(root, store.load(root, contract.intent).contract)
    to_cite = work.files if runs or work.claimed else {}

    def judged(contract: Contract) -> tuple[tuple[Judgement, ...], list[Problem]]:
        results = judging.judgements(contract, runs, verdicts, tests)
        # After a merge, or beside other work, someone else may have changed how many tests there are.
        alone = set(work.files.values()) == {contract.base} and not (work.claimed or work.unknown)
        if alone and not contract.retire_tests and not any(changed.called_for for changed in tests):
            results = tuple(judging.held_to_count(contract.constraint(r.constraint), runs, r) for r in results)
        return results, [*judging.objections(contract, results, to_cite), *problems]

    # Checks that `--before` never ran are tried at the base, but only if the outcome hangs on them.
    at_worst = judged(_with_baseline(contract, dict.fromkeys(runs, Baseline("passed"))))[1]
    hangs = to_cite and [problem.code for problem in at_worst] == ["only_guards"]
    results, problems = judged(_with_baseline(contract, _tried_at_base(runner, contract, work) if hangs else {}))
    reasons = tuple(f"{problem.where}: {problem.message}" for problem in problems)
    status = "not_verified" if reasons else "verified"
    verification = Verification(status, now(), results, reasons, delivered or _cited(root, results), tests)

    def change(saved: Contract) -> Contract:
        if any(getattr(saved, part) != getattr(contract, part) for part in ("constraints", "scope", "decision")):
            raise Refused(Problem("changed", saved.intent, "was changed while its checks ran", "verify it again"))
        require_verifiable(saved)
        saved = replace(saved, amendments=tuple(loosenings))
        return replace(saved, verification=verification, status="routed" if reasons else "verified")

    left_to = {path: intent for path, intent in work.claimed.items() if path not in work.files}
    return Outcome(store.update(root, contract.intent, change), verification, problems, left_to)


def recheck(runner: CheckRunner, contract: Contract) -> Outcome:
    """Whether a verified contract's checks still pass. Its verification records a past delivery, and stays as it is."""
    verdicts = [r for r in contract.verification.results if r.by == "model"] if contract.verification else []
    results = judging.judgements(contract, runner.run(checks_of(contract)), verdicts)
    fix = "a later change broke it: mend that change, or tell the user"
    failed = (result for result in results if result.by == "command" and result.verdict != "met")
    problems = [Problem("check_failed", result.constraint, f"its check {result.note}", fix) for result in failed]
    shown = replace(contract, amendments=tuple(all_loosenings(contract, ())))
    return Outcome(shown, Verification("not_verified" if problems else "verified", now(), results), problems)


def _with_baseline(contract: Contract, found: Mapping[str, Baseline]) -> Contract:
    constraints = (replace(c, before=c.before or found.get(c.check or "")) for c in contract.constraints)
    return replace(contract, constraints=tuple(constraints))


def _tried_at_base(runner: CheckRunner, contract: Contract, work: delivery.Delivery) -> dict[str, Baseline]:
    found, untried = {}, [c.check for c in contract.constraints if c.check and not c.before]
    with suppress(GitFailed):  # As where there is no commit yet.
        for check, run in runner.run_at(min(work.files.values()), untried) if untried else ():
            found[check] = Baseline(run.ending, run.output)
            if not run.passed:
                break
    return found


def _changed_tests(root: Path, contract: Contract, was_at: Mapping[str, str]) -> tuple[ChangedTests, ...]:
    present = set(was_at) - outside_checkout(root) if was_at else set()
    return changed_tests(contract, present, lambda path: text_at(root, was_at[path], path), partial(read_text, root))


def _loosenings(root: Path, contract: Contract, work: delivery.Delivery, base: str | None) -> list[str]:
    """Besides those of the contract itself, a wider config and a later base let more pass."""
    if not in_repository(root):
        return all_loosenings(contract, ())
    found = all_loosenings(contract, hand_edits.committed_copies(root, contract))
    found += hand_edits.wider_config(root, work.bookkeeping.get(PROJECT_CONFIG))
    if base and (left_out := delivery.changed_if_known(root, contract) - {*work.files, *work.claimed}):
        found.append(f"--base {base} leaves out {judging.listed(sorted(left_out))}")
    if base and (early := work.edited_early.intersection(work.files)):
        found.append(f"--base {base} counts what was edited before the contract: {judging.listed(sorted(early))}")
    return list(dict.fromkeys(found))


def _cited(root: Path, results: Iterable[Judgement]) -> Fingerprints:
    """Without a diff to go by, the files that the verdicts point at stand for the delivery."""
    cited = {parse_place(r.pointer).path for r in results if r.pointer and not scheme_of(r.pointer)}
    return fingerprints(root, cited)
