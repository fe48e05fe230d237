"""A contract as a few lines: the state first, the next step last."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from intent_router.cli.command import Result
from intent_router.cli.views.escaping import line
from intent_router.contract.model import Constraint, Contract, Question
from intent_router.contract.storage.codec import to_data
from intent_router.contract.storage.store import path_of
from intent_router.contract.verify.judging import owed


def decided(root: Path, contract: Contract, notices: Sequence[str] = ()) -> Result:
    """What `emit` and `answer` print."""
    lines = [f"{headline(contract)}; saved in {path_of(contract.intent)}", *(f"note: {line(n)}" for n in notices)]
    lines += body(contract)
    if contract.decision.state == "ROUTE":
        from intent_router.routing.handoff import route_line  # Reads the catalogue, which only ROUTE needs.

        lines.append(f"route: {route_line(root, contract.request, contract.objects, contract.scope.allow)}")
    return Result(to_data(contract), "\n".join([*lines, *next_step(contract)]), outcome=contract.decision.state)


def headline(contract: Contract) -> str:
    decision, counts = contract.decision, contract.counts
    state = decision.state + (f" ({decision.cause})" if decision.cause else "")
    finished = f", {contract.status}" if contract.finished else ""
    tally = {"looked up": counts["probed"], "answered": counts["asked"], "inferred": counts["inferred"]}
    told = ", ".join(f"{n} {what}" for what, n in (tally | {"open": len(contract.open)}).items() if n)
    return f"{state} {contract.intent}{finished}: unknowns {told or 'none'}"


def body(contract: Contract, flags: Mapping[str, str] | None = None) -> Iterator[str]:
    yield f"objects: {line('; '.join(contract.objects))}"
    if scope := scope_text(contract):
        yield f"scope: {line(scope)}"
    for constraint in contract.constraints:
        yield line(f"{constraint.id} {constraint.source}: {said(contract, constraint)} {_marks(constraint)}")
        if constraint.check:
            yield f"   check: {line(constraint.check)}"
        if flag := (flags or {}).get(constraint.id):
            yield f"   ! {line(flag)}"
    for unknown in contract.open:
        if unknown.field != contract.decision.field:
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
        yield from _question(contract, decision.question)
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
        yield f"Next, if the work is wanted now: {first}do it, then `intent verify {intent} -` with the verdicts."


def _question(contract: Contract, question: Question) -> Iterator[str]:
    unknown = contract.unknown(contract.decision.field)
    final = bool(unknown and unknown.irreversible)
    marks = [contract.decision.field, unknown and unknown.issue, final and "irreversible"]
    about = line(", ".join(mark for mark in marks if isinstance(mark, str)))
    yield f"question {contract.questions_spent} of at most {contract.ask_budget} ({about}): {line(question.text)}"
    yield f"   why you: {line(question.why_human)}"
    for option in question.options:
        yield f"   {option.id}. {line(option.text)}" + " (recommended)" * (option.id == question.recommended)
    delegate = "" if final else ', or `--delegate` on "you decide"'
    yield (
        f"Next: ask the user this, and wait. Then `intent answer {contract.intent} ANSWER`{delegate}; "
        "for an answer that brings something new, a draft with `answers`."
    )


def _marks(constraint: Constraint) -> str:
    marks = [constraint.evidence, constraint.unchecked and "unchecked", constraint.irreversible and "irreversible"]
    shown = ", ".join(mark for mark in (*marks, constraint.fact and "fact") if isinstance(mark, str))
    return f"[{shown}]" if shown else ""
