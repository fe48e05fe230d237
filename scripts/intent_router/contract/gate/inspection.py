"""One run of the gate: gather the contracts and the change, and apply the rules."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from intent_router.contract.drafting.draft import check_problems
from intent_router.contract.freshness import Freshness, Reviewer, out_of_date
from intent_router.contract.gate import gate_rules
from intent_router.contract.gate.answers import TouchedAnswer, touched_answers
from intent_router.contract.gate.change import Change, change_since
from intent_router.contract.model import Contract
from intent_router.contract.storage import store
from intent_router.contract.verify import changes, judging
from intent_router.contract.verify.verification import Bench, checks_of, run_checks
from intent_router.errors import IntentError, Problem


@dataclass
class Report:
    contracts: list[Contract]
    problems: list[Problem]
    evidence: dict[str, list[Freshness]] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    answers: list[TouchedAnswer] = field(default_factory=list)
    fixed: int = 0


def inspect(bench: Bench, base: str | None, *, fix: bool, run: bool) -> Report:
    """With a `base`, only the contracts that the change adds or alters are held against it."""
    root = bench.root
    change = change_since(root, base) if base else None
    everything, unreadable = store.load_all(root)
    held = set(change.contracts) if change else None
    live = [contract for contract in everything if contract.status != "superseded"]
    report = Report(
        [contract for contract in live if held is None or store.path_of(contract.intent) in held],
        [problem for problem in unreadable if held is None or problem.where.partition(":")[0] in held],
    )

    reviewer = Reviewer(root, change.files if change else ())
    for contract in report.contracts:
        evidence = report.evidence[contract.intent] = reviewer.review(contract)
        where = store.path_of(contract.intent)
        report.problems += [problem for check in checks_of(contract) for problem in check_problems(check, where)]
        report.problems += [*gate_rules.not_met(contract), *gate_rules.lost_evidence(contract, evidence, "gone")]
        report.warnings += [*gate_rules.lost_evidence(contract, evidence, "changed"), *_aged(root, contract)]
        if fix and not contract.finished:
            report.fixed += _follow_moves(root, contract, evidence)
    report.warnings += gate_rules.overlaps(live, report.evidence)

    if change:
        files = change.files - _left_alone(change, report.contracts)
        report.problems += gate_rules.undecided(report.contracts, files)
        report.problems += gate_rules.out_of_scope(report.contracts, files, bench.config.always_allow)
        report.problems += _lost_answers(change, everything, unreadable)
        earlier = (contract for contract in live if contract.intent not in report.evidence)
        report.answers += touched_answers(change, earlier)
    if run:
        report.problems += _failed_checks(bench, [c for c in report.contracts if c.decision.state == "ROUTE"])
    return report


def _aged(root: Path, contract: Contract) -> Iterator[Problem]:
    if contract.status == "verified" and (paths := out_of_date(root, contract)):
        message = f"its verification is out of date: {judging.listed(paths)} changed since"
        yield Problem("out_of_date", store.path_of(contract.intent), message, f"`intent verify {contract.intent}`")


def _left_alone(change: Change, contracts: list[Contract]) -> set[str]:
    """Untracked files that were lying about before the work, or that its checks wrote, are in no pull request."""
    loose = changes.untracked(change.root)
    recorded = (prints for contract in contracts for prints in (contract.edited_before, contract.left_by_checks))
    return {path for prints in recorded for path in changes.still_as(change.root, prints, loose)}


def _lost_answers(change: Change, current: list[Contract], unreadable: list[Problem]) -> Iterator[Problem]:
    by_intent = {contract.intent: [contract] for contract in current}
    broken = {problem.where.partition(":")[0] for problem in unreadable}
    for path in change.contracts:
        if path not in broken and (before := change.contract_before(path)):
            archive = store.archived(change.root, before.intent)
            yield from gate_rules.lost_answers(path, before, [*by_intent.get(before.intent, ()), *archive])
        if f"/{store.ARCHIVE}/" in path and os.path.lexists(change.root / path):
            try:
                store.read(change.root, path)
            except IntentError as error:
                yield from error.problems


def _follow_moves(root: Path, contract: Contract, evidence: list[Freshness]) -> int:
    moves = {found.constraint: found.now for found in evidence if found.status == "moved"}

    def change(saved: Contract) -> Contract:
        return replace(
            saved, constraints=tuple(replace(c, evidence=moves.get(c, c.evidence)) for c in saved.constraints)
        )

    if moves:
        store.update(root, contract.intent, change)
    return len(moves)


def _failed_checks(bench: Bench, contracts: list[Contract]) -> Iterator[Problem]:
    runs = run_checks(bench, contracts)
    for contract in contracts:
        for constraint in contract.constraints:
            if constraint.check and not (run := runs[constraint.check]).passed:
                message = f"{constraint.id}'s check `{constraint.check}` {run.summary}"
                message = "\n".join(filter(None, [message, judging.tail(run.output)]))
                yield Problem(
                    "check_failed", store.path_of(contract.intent), message, f"make it hold: {constraint.text}"
                )
