"""Decide the state: HALT on a failed lookup, ROUTE if nothing is open, ASK while the budget lasts, else HALT."""

from dataclasses import replace

from intent_router.contract.drafting.answers import take_recommendation
from intent_router.contract.model import Contract, Decision, Unknown

DEFAULT_TARGET = "implement"


def decide(contract: Contract, *, unattended: bool = False) -> Contract:
    if unattended:
        contract = _without_asking(contract)

    confidence = _confidence(contract)
    # Only a file written by hand can hold an irreversible guess; it stays in the way until it is answered.
    still_open = [u.field for u in contract.open] + [c.id for c in contract.constraints if c.is_irreversible_guess]
    if failures := [f"{unknown.field}: {unknown.failed}" for unknown in contract.open if unknown.failed]:
        decision = Decision("HALT", confidence, cause="degraded", error="; ".join(failures))
    elif not still_open:
        decision = Decision("ROUTE", confidence, target=contract.target or DEFAULT_TARGET)
    elif not unattended and (unknown := _next_question(contract)):
        decision = Decision("ASK", confidence, field=unknown.field, question=unknown.question, round=(unknown.field,))
        if not unknown.shown:
            contract = contract.with_unknown(replace(unknown, shown=True))
            contract = replace(contract, questions_spent=contract.questions_spent + 1)
    else:
        decision = Decision("HALT", confidence, cause="underspecified", open_fields=tuple(still_open))

    if not contract.trace or replace(contract.decision, confidence=confidence) != decision:
        contract = contract.traced("typecheck", _reason(decision))
    return replace(contract, decision=decision, status="routed" if decision.state == "ROUTE" else "asked")


def _without_asking(contract: Contract) -> Contract:
    for unknown in contract.open:
        if unknown.question and not unknown.irreversible and not unknown.failed:
            contract = take_recommendation(contract, unknown, unknown.question, "user:absent")
    return contract


def _next_question(contract: Contract) -> Unknown | None:
    budget_left = contract.questions_spent < contract.ask_budget
    askable = [unknown for unknown in contract.open if unknown.question and (unknown.shown or budget_left)]
    return min(askable, key=lambda u: (not u.issue, u.field != contract.decision.field, not u.shown), default=None)


def _confidence(contract: Contract) -> float:
    """The draft's own, else the share of unknowns that are settled, a guess counting half."""
    if contract.confidence is not None:
        return contract.confidence
    counts = contract.counts
    found = counts.total() + len(contract.open)
    return round((counts.total() - counts["inferred"] / 2) / found, 2) if found else 1.0


def _reason(decision: Decision) -> str:
    if decision.state == "ROUTE":
        return "ROUTE: nothing is open, and no guess is irreversible"
    if decision.state == "ASK":
        return f"ASK about {decision.field}"
    return f"HALT, {decision.cause}: {decision.error or ', '.join(decision.open_fields)}"
