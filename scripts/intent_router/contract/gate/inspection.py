"""One run of the gate: gather the contracts and the change, and apply the rules."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.drafting.draft import check_problems
from intent_router.contract.existing_tests.comparison import changed_tests
from intent_router.contract.freshness import Freshness, Reviewer, out_of_date
from intent_router.contract.gate import gate_rules
from intent_router.contract.gate.change import Change
from intent_router.contract.model import ChangedTests, Contract
from intent_router.contract.storage import store
from intent_router.contract.storage.spec import parse_spec
from intent_router.contract.storage.summaries import SUFFIX
from intent_router.contract.verify import changes, hand_edits, judging, loosening
from intent_router.contract.verify.check_litter import noting_litter
from intent_router.contract.verify.delivery import not_work
from intent_router.contract.verify.fingerprints import still_as
from intent_router.contract.verify.verification import CheckRunner, checks_of
from intent_router.errors import BadInput, IntentError, Problem
from intent_router.workspace.config import PROJECT_CONFIG
from intent_router.workspace.git import commit_of, git, in_repository, outside_checkout


@dataclass
class Report:
    contracts: list[Contract]
    problems: list[Problem]
    evidence: dict[str, list[Freshness]] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    fixed: int = 0
    # Those that the change touches or replaces. `decisions.gate` finds them.
    decisions: list[dict[str, str]] = field(default_factory=list)
    # How many of the standing decisions have a check, and whether `--run` was given.
    decision_checks: int = 0
    runs_checks: bool = False
    # The change's files, and the workspace's folder within the repository (empty, or ending in a slash).
    files: set[str] = field(default_factory=set)
    folder: str = ""


def inspect(runner: CheckRunner, change: Change | None, *, fix: bool, run: bool) -> Report:
    """With a `change`, only the contracts that it adds or alters are held against it."""
    root = runner.root
    everything, unreadable = _load(root, change)
    live = [contract for contract in everything.values() if contract.status != "superseded"]
    report = Report(live, unreadable, runs_checks=run)
    paths = sorted(path for path in change.bookkeeping if path.endswith(SUFFIX)) if change else []
    before: dict[str, Contract | None] = dict.fromkeys(paths)
    if change:
        for path in hand_edits.committed_files(root, change.fork).intersection(paths):
            before[path] = hand_edits.contract_at(root, change.fork, path)
        report.contracts = [everything[path] for path in paths if _is_worked_on(before[path], everything.get(path))]
        report.problems = [problem for problem in unreadable if problem.where.partition(":")[0] in before]
        report.files = change.files

    reviewer = Reviewer(root, report.files)
    for contract in report.contracts:
        evidence = report.evidence[contract.intent] = reviewer.review(contract)
        where = store.path_of(contract.intent)
        report.problems += [problem for check in checks_of(contract) for problem in check_problems(check, where)]
        report.problems += [*gate_rules.not_met(contract), *gate_rules.lost_evidence(contract, evidence, "gone")]
        report.warnings += gate_rules.lost_evidence(contract, evidence, "changed")
        if not change and not contract.finished:
            report.warnings += gate_rules.loosened(where, loosening.all_loosenings(contract, ()))
        if fix and not contract.finished:
            report.fixed += _follow_moves(root, contract, evidence)
    report.warnings += gate_rules.overlaps(live, report.evidence)
    report.warnings += _out_of_date(root, report.contracts if change else _just_verified(root, live))

    tests = _changed_tests(change, report.contracts) if change else ()
    if change:
        _judge_files(report, change, runner.config.always_allow)
        broken = {problem.where.partition(":")[0] for problem in unreadable}
        committed = hand_edits.committed_files(root, "HEAD")
        for path in sorted(set(paths) - broken):
            _compare(report, root, path, before[path], everything.get(path), committed=path in committed)
        report.warnings += gate_rules.weakened_tests(tests)
    if run:
        report.problems += _failed_checks(runner, [c for c in report.contracts if c.decision.state == "ROUTE"], tests)
    report.folder = git(root, "rev-parse", "--show-prefix").removesuffix("\n") if in_repository(root) else ""
    return report


def _load(root: Path, change: Change | None) -> tuple[dict[str, Contract], list[Problem]]:
    """Every contract by its path, and what is wrong with those that can't be read."""
    hidden = {p for p in outside_checkout(root) if p.startswith(f"{INTENT_DIR}/")} if in_repository(root) else set()
    if hidden & change.bookkeeping if change else hidden:
        fix = f"run `git sparse-checkout add {INTENT_DIR}`"
        raise BadInput(Problem("sparse_checkout", INTENT_DIR, "is left out of this checkout, so it can't be read", fix))
    contracts, problems = store.load_all(root)
    by_path = {store.path_of(contract.intent): contract for contract in contracts}
    for path in change.bookkeeping if change and change.staged else ():
        if change and path.endswith(SUFFIX) and path.count("/") == 1:
            problems = [problem for problem in problems if problem.where.partition(":")[0] != path]
            by_path.pop(path, None)
            try:
                by_path |= {path: parse_spec(text, path).contract} if (text := change.text_now(path)) else {}
            except IntentError as error:
                problems += error.problems
    return by_path, problems


def _is_worked_on(before: Contract | None, now: Contract | None) -> bool:
    """Not if only its pointers moved, or its checks ran; nor if its delivery was verified before this change."""
    if now is None or now.status == "superseded":
        return False
    if before is None:
        return True
    if before.status == now.status == "verified":
        return before.verification != now.verification

    def substance(contract: Contract) -> Contract:
        constraints = tuple(replace(c, evidence=None) for c in contract.constraints)
        return replace(contract, constraints=constraints, left_by_checks={}, notes=())

    return substance(before) != substance(now)


def _compare(
    report: Report, root: Path, path: str, before: Contract | None, now: Contract | None, *, committed: bool
) -> None:
    """What the change does to one contract's file."""
    if before:
        successors = [*([now] if now else []), *store.archived(root, before.intent)]
        report.problems += gate_rules.lost_answers(path, before, successors)
    if f"/{store.ARCHIVE}/" in path:
        try:
            if os.path.lexists(root / path):
                store.read(root, path)
        except IntentError as error:
            report.problems += error.problems
        return
    report.warnings += gate_rules.retired(path, before, now)
    if now is None or now.status == "superseded":
        return
    copies = [before] if before else []
    if committed and loosening.edited_by_hand(now):
        copies += hand_edits.committed_copies(root, now)
    found = loosening.all_loosenings(now, copies)
    worked_on = _is_worked_on(before, now)
    known = loosening.all_loosenings(before, ()) if before and not worked_on else ()
    report.warnings += gate_rules.loosened(path, (entry for entry in found if entry not in known))
    if worked_on:
        report.warnings += [*gate_rules.set_aside(now), *gate_rules.unverified(now)]
        if before and not now.verification:
            report.problems += gate_rules.not_met(before)


def _judge_files(report: Report, change: Change, always: tuple[str, ...]) -> None:
    # Untracked files that were lying about before the work, or that its checks wrote, are in no pull request.
    loose = changes.untracked(change.root) & change.files
    files = change.files.difference(*(not_work(change.root, contract, loose) for contract in report.contracts))
    report.problems += gate_rules.undecided(report.contracts, files)
    report.problems += gate_rules.out_of_scope(report.contracts, files, always)
    if report.contracts and PROJECT_CONFIG in change.bookkeeping:
        report.warnings += gate_rules.loosened(PROJECT_CONFIG, hand_edits.wider_config(change.root, change.fork))


def _changed_tests(change: Change, contracts: list[Contract]) -> tuple[ChangedTests, ...]:
    """A test may go if any of the change's contracts calls for it. A change with no contract is not looked into."""
    if not contracts:
        return ()
    together = replace(contracts[0], retire_tests=tuple(test for c in contracts for test in c.retire_tests))
    together = replace(together, constraints=tuple(constraint for c in contracts for constraint in c.constraints))
    files = change.files if change.staged else change.files - outside_checkout(change.root)
    return changed_tests(together, files, change.text_before, change.text_now)


def _just_verified(root: Path, contracts: list[Contract]) -> list[Contract]:
    """Once a verification is committed, later changes are other work as far as anyone can tell without a base."""
    if not in_repository(root) or not commit_of(root):
        return contracts
    uncommitted = changes.differing(root, "HEAD")
    return [contract for contract in contracts if store.path_of(contract.intent) in uncommitted]


def _out_of_date(root: Path, contracts: list[Contract]) -> Iterator[Problem]:
    verified = [(c, c.verification.delivered) for c in contracts if c.status == "verified" and c.verification]
    for contract, _ in verified:
        paths = set(out_of_date(root, contract))
        for _, delivered in verified if paths else ():
            paths -= still_as(root, delivered, paths)  # Another contract has verified it as it is now.
        if paths:
            message = f"its verification is out of date: {judging.listed(sorted(paths))} changed since"
            fix = f"if that is part of the same work, `intent verify {contract.intent} --again`"
            yield Problem("out_of_date", store.path_of(contract.intent), message, fix)


def _follow_moves(root: Path, contract: Contract, evidence: list[Freshness]) -> int:
    moves = {found.constraint: found.now for found in evidence if found.status == "moved"}

    def change(saved: Contract) -> Contract:
        moved = (replace(c, evidence=moves.get(c, c.evidence)) for c in saved.constraints)
        return replace(saved, constraints=tuple(moved))

    if moves:
        store.update(root, contract.intent, change)
    return len(moves)


def _failed_checks(runner: CheckRunner, contracts: list[Contract], tests: Sequence[ChangedTests]) -> Iterator[Problem]:
    with noting_litter(runner.root, [contract for contract in contracts if not contract.finished]):
        runs = runner.run(check for contract in contracts for check in checks_of(contract))
    for contract in contracts:
        for result in judging.judgements(contract, runs, (), tests):
            if result.verdict != "met" and (constraint := contract.constraint(result.constraint)):
                message = f"{constraint.id}'s check `{constraint.check}` {result.note}"
                message = "\n".join(filter(None, [message, result.output]))
                where = store.path_of(contract.intent)
                yield Problem("check_failed", where, message, f"make it hold: {constraint.text}")
