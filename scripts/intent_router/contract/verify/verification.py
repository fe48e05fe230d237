"""Run a contract's checks, weigh the delivery, and write the outcome into the contract."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from intent_router.contract.drafting.draft import check_problems
from intent_router.contract.drafting.lifecycle import now
from intent_router.contract.model import Baseline, Contract, Judgement, Verification
from intent_router.contract.running.runner import Run, run_check
from intent_router.contract.storage import store
from intent_router.contract.verify import changes, judging
from intent_router.contract.verify.scope import matches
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
    # Once the work has begun, a second run says nothing about "before".
    begun = any(c.before for c in contract.constraints) and bool(_delivery(bench, contract, None)[0])
    runs = run_checks(bench, [contract])

    def baseline(run: Run) -> Baseline:
        return Baseline(run.ending, None if run.passed else judging.tail(run.output))

    def change(saved: Contract) -> Contract:
        for c in saved.constraints:
            if c.check in runs and not (begun and c.before):
                saved = saved.with_constraint(replace(c, before=baseline(runs[c.check])))
        return saved

    return store.update(bench.root, contract.intent, change)


def verify(bench: Bench, contract: Contract, verdicts: Sequence[Judgement], base: str | None) -> Outcome:
    changed, problems = _delivery(bench, contract, base)
    runs = run_checks(bench, [contract])
    problems += _denied_to_checks(bench.root, store.load(bench.root, contract.intent).contract)
    earlier, delivered = contract.verification, changes.fingerprints(bench.root, changed)
    if earlier and earlier.delivered and (delivered or _cited(bench.root, earlier.results)) == earlier.delivered:
        # Nothing that they were about has changed, so the model need not repeat its verdicts.
        verdicts = [*(result for result in earlier.results if result.by == "model"), *verdicts]
    results = judging.judgements(contract, runs, verdicts)
    problems = [*judging.objections(contract, results), *problems]
    reasons = tuple(f"{problem.where}: {problem.message}" for problem in problems)
    status = "not_verified" if reasons else "verified"
    verification = Verification(status, now(), results, reasons, delivered or _cited(bench.root, results))

    def change(saved: Contract) -> Contract:
        if (saved.constraints, saved.scope, saved.decision) != (
            contract.constraints,
            contract.scope,
            contract.decision,
        ):
            raise Refused(Problem("changed", saved.intent, "was changed while its checks ran", "verify it again"))
        require_verifiable(saved)
        return replace(saved, verification=verification, status="routed" if reasons else "verified")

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
    commit = commit_of(root, start)
    if not commit and start != changes.empty_tree(root):
        fix = "fetch it (`git fetch --unshallow`, or `git fetch origin BRANCH`), or name the start with --base REV"
        raise BadInput(Problem("missing_base", start, "is not a commit in this clone", fix))
    changed = changes.own_work(root, contract, changes.delivery(root, commit or start, merged=bool(base)))
    return changed, list(judging.delivery_objections(contract, changed, bench.config.always_allow))


def run_checks(bench: Bench, contracts: Sequence[Contract]) -> dict[str, Run]:
    """Each contract notes the files that the checks wrote: a report or a lock file must not pass for the work."""
    root, commands = bench.root, [check for contract in contracts for check in checks_of(contract)]
    if not commands or not in_repository(root):
        return bench.run(commands)
    before = changes.uncommitted(root)
    earlier = {contract.intent: changes.still_as(root, contract.left_by_checks, before) for contract in contracts}
    runs = bench.run(commands)
    after = changes.uncommitted(root)
    for contract in contracts:
        if paths := (after - before) | (after & earlier[contract.intent]):
            left = changes.folded(changes.fingerprints(root, paths))
            store.update(root, contract.intent, partial(replace, left_by_checks=left))
    return runs


def _denied_to_checks(root: Path, contract: Contract) -> list[Problem]:
    """What a check writes is not the work, but it may no more edit a denied file than the work may."""
    if not contract.left_by_checks or not in_repository(root):
        return []
    tracked = changes.uncommitted(root) - changes.untracked(root)
    edited = changes.still_as(root, contract.left_by_checks, tracked)
    fix = "undo that, and give the contract a check that leaves it alone"
    denied = (path for path in sorted(edited) if matches(contract.scope.deny, path))
    return [Problem("out_of_scope", path, "is denied, and a check changed it", fix) for path in denied]


def _cited(root: Path, results: Iterable[Judgement]) -> changes.Fingerprints:
    """Without a diff to go by, the files that the verdicts point at stand for the delivery."""
    cited = {parse_place(r.pointer).path for r in results if r.pointer and not scheme_of(r.pointer)}
    return changes.fingerprints(root, cited)
