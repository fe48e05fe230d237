"""Run a contract's checks, weigh the delivery, and write the outcome into the contract."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from intent_router.contract.drafting.draft import check_problems
from intent_router.contract.drafting.lifecycle import now
from intent_router.contract.existing_tests.comparison import changed_tests, describe, silenced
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
        runs = {}
        for command in dict.fromkeys(commands):
            self.announce(command)
            runs[command] = run_check(command, self.root, self.config.timeout_seconds)
        return runs

    def run_at(self, commit: str, commands: Iterable[str]) -> Iterator[tuple[str, Run]]:
        """One at a time, in a scratch copy of the project as it was."""
        with checkout(self.root, commit) as (copy, env):
            for command in dict.fromkeys(commands):
                self.announce(f"{command}  # at the base")
                yield command, run_check(command, copy, self.config.timeout_seconds, env)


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
    results = judging.judgements(contract, runs, verdicts, tests)

    problems = [*plan_problems]
    if owes_files:
        problems += delivery.objections(contract, work, results, always, named=bool(base))
    for changed in silenced(_changed_tests(root, contract, dict.fromkeys(work.unknown, contract.base or "HEAD"))):
        problems.append(delivery.unknown_owner(changed.path, f"had tests {describe(changed)}"))
    problems += denied_to_checks(root, store.load(root, contract.intent).contract)
    weighed = contract if problems or not work.files else _with_baseline(runner, contract, work, results)
    results = judging.judgements(weighed, runs, verdicts, tests)
    # After a merge, or beside other work, someone else may have changed how many tests there are.
    if set(work.files.values()) == {contract.base} and not (work.claimed or work.unknown):
        results = tuple(judging.held_to_count(weighed, runs, result, tests) for result in results)
    problems = [*judging.objections(weighed, results, work.files), *problems]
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


def _with_baseline(
    runner: CheckRunner, contract: Contract, work: delivery.Delivery, results: Sequence[Judgement]
) -> Contract:
    """If all rests on checks that `--before` never ran, try them at the base, until one does not pass there."""

    def having(found: Mapping[str | None, Baseline]) -> Contract:
        constraints = (replace(c, before=c.before or found.get(c.check)) for c in contract.constraints)
        return replace(contract, constraints=tuple(constraints))

    found: dict[str | None, Baseline] = {}
    untried = [c.check for c in contract.constraints if c.check and not c.before]
    at_worst = having(dict.fromkeys(untried, Baseline("passed")))
    if not untried or [p.code for p in judging.objections(at_worst, results, work.files)] != ["only_guards"]:
        return contract
    with suppress(GitFailed):  # As where there is no commit yet.
        for check, run in runner.run_at(min(work.files.values()), untried):
            found[check] = Baseline(run.ending, run.output)
            if not run.passed:
                break
    return having(found)


def _changed_tests(root: Path, contract: Contract, before: Mapping[str, str]) -> tuple[ChangedTests, ...]:
    """`before` gives each file's commit."""
    present = set(before) - outside_checkout(root) if before else set()
    return changed_tests(
        contract,
        present,
        lambda path: text_at(root, before[path], path) or "",
        lambda path: read_text(root, path) or "",
    )


def _loosenings(root: Path, contract: Contract, work: delivery.Delivery, base: str | None) -> list[str]:
    """Besides those of the contract itself, a wider config and a later base let more pass."""
    if not in_repository(root):
        return all_loosenings(contract, ())
    found = all_loosenings(contract, hand_edits.committed_copies(root, contract))
    found += hand_edits.wider_config(root, work.bookkeeping.get(PROJECT_CONFIG))
    if base and (left_out := delivery.changed_if_known(root, contract) - {*work.files, *work.claimed}):
        found.append(f"--base {base} leaves out {judging.listed(sorted(left_out))}")
    return list(dict.fromkeys(found))


def _cited(root: Path, results: Iterable[Judgement]) -> Fingerprints:
    """Without a diff to go by, the files that the verdicts point at stand for the delivery."""
    cited = {parse_place(r.pointer).path for r in results if r.pointer and not scheme_of(r.pointer)}
    return fingerprints(root, cited)
