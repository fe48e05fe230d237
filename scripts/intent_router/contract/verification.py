"""Run a contract's checks, weigh the delivery, and write the outcome into the contract."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from intent_router.contract import changes, judging, store
from intent_router.contract.draft import check_problems
from intent_router.contract.lifecycle import now
from intent_router.contract.model import Baseline, Contract, Judgement, Verification
from intent_router.contract.running.runner import Run, run_check
from intent_router.errors import BadInput, Problem, Refused, refuse
from intent_router.workspace.config import Config
from intent_router.workspace.git import commit_of, in_repository
from intent_router.workspace.pointers import parse_place, scheme_of


class Bench(NamedTuple):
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


class Outcome(NamedTuple):
    contract: Contract
    verification: Verification
    problems: list[Problem]


def require_verifiable(contract: Contract) -> None:
    if contract.status == "superseded":
        raise Refused(Problem("finished", contract.intent, "is superseded", "start again with `intent emit --redo`"))
    if contract.decision.state != "ROUTE":
        fix = f"settle what is open first: `intent show {contract.intent}`"
        raise Refused(Problem("not_routed", contract.intent, f"is {contract.decision.state}, not ROUTE", fix))
    refuse(problem for c in contract.constraints for problem in check_problems(c.check, c.id))


def checks_of(contract: Contract) -> list[str]:
    return [constraint.check for constraint in contract.constraints if constraint.check]


def record_baseline(bench: Bench, contract: Contract) -> Contract:
    """Ahead of the work: how each check ends now."""
    runs, left = _run_checks(bench, contract)

    def baseline(run: Run) -> Baseline:
        return Baseline(run.ending, None if run.passed else judging.tail(run.output))

    def change(saved: Contract) -> Contract:
        marked = (replace(c, before=baseline(runs[c.check])) if c.check in runs else c for c in saved.constraints)
        return replace(saved, constraints=tuple(marked), left_by_checks=left)

    return store.update(bench.root, contract.intent, change)


def verify(bench: Bench, contract: Contract, verdicts: Sequence[Judgement], base: str | None) -> Outcome:
    changed, problems = _delivery(bench, contract, base)
    runs, left = _run_checks(bench, contract)
    earlier = contract.verification
    if earlier and earlier.delivered and _delivered(bench.root, changed, earlier.results) == earlier.delivered:
        # Nothing that they were about has changed, so the model need not repeat its verdicts.
        verdicts = [*(result for result in earlier.results if result.by == "model"), *verdicts]
    results = judging.judgements(contract, runs, verdicts)
    problems = [*judging.objections(contract, results), *problems]
    reasons = tuple(f"{problem.where}: {problem.message}" for problem in problems)
    status = "not_verified" if reasons else "verified"
    verification = Verification(status, now(), results, reasons, _delivered(bench.root, changed, results))

    def change(saved: Contract) -> Contract:
        if (saved.constraints, saved.scope, saved.decision) != (
            contract.constraints,
            contract.scope,
            contract.decision,
        ):
            raise Refused(Problem("changed", saved.intent, "was changed while its checks ran", "verify it again"))
        require_verifiable(saved)
        done = replace(saved, verification=verification, left_by_checks=left)
        return replace(done, status="routed" if reasons else "verified")

    return Outcome(store.update(bench.root, contract.intent, change), verification, problems)


def _delivery(bench: Bench, contract: Contract, base: str | None) -> tuple[set[str], list[Problem]]:
    """The changed files, and what is wrong with them."""
    root = bench.root
    if contract.delivery == "none" or not in_repository(root):
        return set(), []
    start = base or contract.base
    if start is None:
        fix = "name the commit with --base REV; --base HEAD takes all that is uncommitted"
        return set(), [Problem("no_base", contract.intent, "does not say where the work started", fix)]
    if not commit_of(root, start) and start != changes.empty_tree(root):
        fix = "fetch it (`git fetch --unshallow`, or `git fetch origin BRANCH`), or name the start with --base REV"
        raise BadInput(Problem("missing_base", start, "is not a commit in this clone", fix))
    revision = commit_of(root, start) or start
    changed = changes.own_work(root, contract, changes.delivery(root, revision, merged=bool(base)))
    return changed, list(judging.delivery_objections(contract, changed, bench.config.always_allow))


def _run_checks(bench: Bench, contract: Contract) -> tuple[dict[str, Run], changes.Fingerprints]:
    """The runs, and the files that they left: a report that a check wrote must not pass for the work."""
    root, commands = bench.root, checks_of(contract)
    if not commands or not in_repository(root):
        return bench.run(commands), contract.left_by_checks
    before = changes.untracked(root)
    left_earlier = changes.still_as(root, contract.left_by_checks, before)
    runs = bench.run(commands)
    return runs, changes.folded(changes.fingerprints(root, changes.untracked(root) - (before - left_earlier)))


def _delivered(root: Path, changed: set[str], results: Iterable[Judgement]) -> changes.Fingerprints:
    """Without a diff to go by, the files that the verdicts point at stand for the delivery."""
    cited = {parse_place(r.pointer).path for r in results if r.pointer and not scheme_of(r.pointer)}
    return changes.fingerprints(root, changed or cited)
