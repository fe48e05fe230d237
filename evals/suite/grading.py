"""Score what an agent left: its contract, its files, its reply and its log."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from intent_router.contract.freshness import Reviewer
from intent_router.contract.model import Contract
from intent_router.contract.storage import store
from intent_router.errors import IntentError
from intent_router.plan import plan_files as plans
from suite import expectations, pointers
from suite.cases import Expect
from suite.errors import bad_input
from suite.expectations import Fault, matches
from suite.runs import Attempt
from suite.workspaces import changed, snapshot

Status = Literal["passed", "failed", "error", "not run"]


class Draft(NamedTuple):
    """How `emit` took an attempt's first draft."""

    accepted: bool
    problems: Sequence[str]


class Grade(NamedTuple):
    attempt: Attempt
    status: Status
    faults: Sequence[Fault] = ()
    pointers: int = 0
    invented: int = 0
    first_draft: Draft | None = None

    @property
    def why(self) -> str:
        return "; ".join(map(str, self.faults))

    def __str__(self) -> str:
        line = f"{self.status:<8}{self.attempt.folder.name} {self.attempt.case.id}"
        return "\n".join([line, *(f"          {fault}" for fault in self.faults)])


def grade(attempt: Attempt) -> Grade:
    if attempt.error.exists():
        return Grade(attempt, "error", [Fault("harness", _text(attempt.error))])
    if not (reply := _text(attempt.reply).strip()):
        begun = [Fault("reply", f"work was begun, but {attempt.reply.name} is missing")] if attempt.log.exists() else []
        return Grade(attempt, "not run", begun)
    if not attempt.before.is_dir():
        raise bad_input(attempt.before, "is missing", "copy a run whole, with its hidden folders")
    expect, files = attempt.case.expect, snapshot(attempt.workspace)
    saved, _ = store.load_all(attempt.before)
    contracts, unreadable = store.load_all(attempt.workspace)
    given = set(pointers.in_contracts(saved))
    written = [*pointers.in_contracts(contracts), *pointers.in_reply(reply, attempt.workspace, files)]
    own = [p for p in dict.fromkeys(written) if p not in given and not p.token.startswith(("user:", "run:"))]
    invented = pointers.invented(own, attempt.workspace, attempt.before)
    faults = [
        *(Fault("pointers", f"{token} is invented: {why}") for token, why in invented.items()),
        *(Fault("valid", f"{problem.where}: {problem.message}") for problem in unreadable),
        *(() if unreadable else _contract_faults(attempt, contracts, reply)),
        *_file_faults(expect, attempt.workspace, changed(snapshot(attempt.before), files)),
        *(Fault("reply", f"does not match /{wanted}/") for wanted in expect.reply if not matches(wanted, reply)),
        *(Fault("reply", f"matches /{unwanted}/") for unwanted in expect.reply_lacks if matches(unwanted, reply)),
    ]
    return Grade(attempt, "failed" if faults else "passed", faults, len(own), len(invented), first_draft(attempt.log))


def first_draft(log: Path) -> Draft | None:
    for line in _text(log).splitlines():
        with suppress(ValueError, KeyError, TypeError):
            entry = json.loads(line)
            if entry["command"] == "emit":
                return Draft(entry["exit"] == 0, entry["problems"])
    return None


def _contract_faults(attempt: Attempt, contracts: Sequence[Contract], reply: str) -> Iterator[Fault]:
    expect = attempt.case.expect
    live = [contract for contract in contracts if contract.status != "superseded"]
    names = [contract.intent for contract in live]
    if not expect.contract:
        if contracts:
            yield Fault("contract", f"none was called for, but {contracts[0].intent} was saved")
    elif len(live) != 1 or expect.intent not in (None, *names):
        yield Fault("contract", f"expected {expect.intent or 'one'}, and found {', '.join(names) or 'none'}")
    else:
        contract = live[0]
        yield from expectations.decision_faults(expect, contract)
        yield from expectations.record_faults(expect, contract)
        yield from expectations.answerable(expect, attempt.case.settled, contract)
        yield from expectations.verification_faults(expect, contract)
        yield from _follow_up_faults(expect, attempt.workspace, contract)
        if contract.decision.state == "ASK" and not matches(r"[?？]|(?-i:\bB\b)", reply):
            yield Fault("reply", "the contract asks a question, but the reply does not")


def _follow_up_faults(expect: Expect, workspace: Path, contract: Contract) -> Iterator[Fault]:
    for found in Reviewer(workspace).review(contract) if expect.fresh else ():
        if found.stale:
            yield Fault("fresh", f"{found.constraint.id} still rests on the old {found.constraint.evidence}")
    if expect.tasks:
        try:
            plan = plans.load(workspace, contract.intent)
        except IntentError as error:
            yield Fault("tasks", f"{error.problems[0].where} {error.problems[0].message}")
            return
        if not expect.tasks[0] <= len(plan.live) <= expect.tasks[1]:
            yield Fault("tasks", f"the plan has {len(plan.live)}, not {expect.tasks[0]} to {expect.tasks[1]}")
        if plan.started:
            yield Fault("tasks", "one was started unasked")


def _file_faults(expect: Expect, workspace: Path, edited: Sequence[str]) -> Iterator[Fault]:
    if unwanted := [path for path in edited if path not in expect.changes]:
        yield Fault("changes", f"{', '.join(unwanted)} should have been left alone")
    for path, pattern in expect.files.items():
        if not matches(pattern, _text(workspace / path)):
            yield Fault("files", f"{path} does not match /{pattern}/")


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else ""
