"""A contract as a few lines: the state first, the next step last."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from intent_router.cli.command import Result
from intent_router.cli.views.decisions import with_contract
from intent_router.cli.views.escaping import line
from intent_router.cli.views.questions import to_ask
from intent_router.contract.drafting.lifecycle import Emitted
from intent_router.contract.model import Constraint, Contract, SetAside
from intent_router.contract.storage.codec import to_data
from intent_router.contract.storage.store import path_of
from intent_router.contract.verify.judging import owed

# Enough of a constraint to tell its id by. The agent has just read or written the rest.
_OPENING_CHARACTERS = 70


def decided(root: Path, emitted: Emitted) -> Result:
    """What `emit` and `answer` print: what changed, and the next step."""
    contract, notices, before, hidden = emitted
    lines = [f"{headline(contract)}; saved in {path_of(contract.intent)}"]
    lines += [f"note: {line(notice)}" for notice in notices]
    lines += [f"tell the user: {line(secret)}" for secret in hidden]
    lines += _changes(before or Contract("", "", 0), contract)
    if contract.decision.state == "ROUTE" and not (before and before.routed_at):
        from intent_router.routing.handoff import route_line  # Reads the catalogue, which only ROUTE needs.

        if route := route_line(root, contract.request, contract.objects, contract.scope.allow):
            lines.append(f"route: {route}")
    data = to_data(contract) | ({"hidden": list(hidden)} if hidden else {})
    result = Result(data, "\n".join([*lines, *next_step(contract)]), outcome=contract.decision.state)
    return with_contract(root, contract, before, result)


def _changes(before: Contract, contract: Contract) -> Iterator[str]:
    for c in contract.constraints:
        old = before.constraint(c.id)
        if old is None or (old.source, old.text) != (c.source, c.text):
            text = c.text if len(c.text) <= _OPENING_CHARACTERS else f"{c.text[:_OPENING_CHARACTERS]}…"
            source = f"explicit ({c.requirement})" if c.requirement and c.source == "explicit" else c.source
            yield line(f"{c.id} {source}: {text}" + " [unchecked]" * c.unchecked)
    kept = [c.id for c in contract.constraints if (old := before.constraint(c.id)) and old != c and old.text == c.text]
    gone = [c.id for c in before.constraints if not contract.constraint(c.id) and not contract.set_aside_as(c.id)]
    yield from (f"{what}: {', '.join(ids)}" for what, ids in (("changed", kept), ("dropped", gone)) if ids)
    yield from (_set_aside(entry) for entry in contract.set_aside if entry not in before.set_aside)
    yield from (f"amended after ROUTE: {line(new)}" for new in contract.amendments if new not in before.amendments)


def _set_aside(entry: SetAside) -> str:
    return line(f"{entry.id} set aside ({entry.reason}): {entry.text}")


def headline(contract: Contract) -> str:
    decision, counts = contract.decision, contract.counts
    state = decision.state + (f" ({decision.cause})" if decision.cause else "")
    finished = f", {contract.status}" if contract.finished else ""
    tally = {"looked up": counts["probed"], "answered": counts["asked"], "inferred": counts["inferred"]}
    told = ", ".join(f"{n} {what}" for what, n in (tally | {"open": len(contract.open)}).items() if n)
    return f"{state} {contract.intent}{finished}: unknowns {told or 'none'}"


def body(contract: Contract, flags: Mapping[str, str] | None = None) -> Iterator[str]:
    yield f"objects: {line('; '.join(contract.objects))}"
    if ticket := contract.ticket:
        yield line(f"ticket: {ticket.ref or ticket.path or 'pasted'}; its text is in {path_of(contract.intent)}")
    if scope := scope_text(contract):
        yield f"scope: {line(scope)}"
    for constraint in contract.constraints:
        yield line(f"{constraint.id} {constraint.source}: {said(contract, constraint)} {_marks(constraint)}")
        if constraint.check:
            yield f"   check: {line(constraint.check)}"
        if flag := (flags or {}).get(constraint.id):
            yield f"   ! {line(flag)}"
    yield from map(_set_aside, contract.set_aside)
    for unknown in contract.open:
        if unknown.field not in contract.decision.round:
            about = unknown.failed or (unknown.question.text if unknown.question else unknown.note)
            yield line(f"open: {unknown.field}" + (f": {about}" if about else ""))
    yield from (f"amended after ROUTE: {line(amendment)}" for amendment in contract.amendments)
    yield from (f"note: {line(note)}" for note in contract.notes)


def said(contract: Contract, constraint: Constraint) -> str:
    """A constraint's text; an option such as "no" means nothing without its question."""
    unknown = contract.unknown(constraint.closes)
    chosen = constraint.source == "asked" or constraint.evidence in ("user:delegated", "user:absent")
    return (
        f"{unknown.question.text} -> {constraint.text}" if chosen and unknown and unknown.question else constraint.text
    )


def scope_text(contract: Contract) -> str:
    if contract.delivery == "none":
        return "no file changes"
    allow, deny = ", ".join(contract.scope.allow), ", ".join(contract.scope.deny)
    return "; ".join(filter(None, [allow, deny and f"not {deny}"]))


def next_step(contract: Contract) -> Iterator[str]:
    intent, decision = contract.intent, contract.decision
    if contract.finished:
        return
    if decision.question:
        yield from to_ask(contract)
    elif decision.cause == "degraded":
        yield f"failed: {line(decision.error or '')}"
        yield "Next: report the failed lookup; it is no question for the user. Once it works, emit what it shows."
    elif decision.cause:
        yield (
            f"Next: stop, and tell the user what is still theirs to decide: {line(', '.join(decision.open_fields))}. "
            f"Record each reply with `intent answer {intent} ANSWER --field FIELD`."
        )
    else:
        yield f"verdicts owed: {', '.join(constraint.id for constraint in owed(contract)) or 'none'}"
        pending = any(constraint.check and not constraint.before for constraint in contract.constraints)
        first = f"`intent verify {intent} --before`, then " if pending and not contract.verification else ""
        yield f"Next, if the work is wanted now: {first}do it, then `intent verify {intent} FILE` with the verdicts."


def _marks(constraint: Constraint) -> str:
    marks = [constraint.evidence, constraint.unchecked and "unchecked", constraint.irreversible and "irreversible"]
    shown = ", ".join(
        mark for mark in (*marks, constraint.fact and "fact", constraint.lasting and "lasting") if isinstance(mark, str)
    )
    return f"[{shown}]" if shown else ""
