"""Decide the state: HALT on a failed lookup, ROUTE if nothing is open, ASK while the budget lasts, else HALT."""

from dataclasses import replace

from intent_router.contract.drafting.answers import needs_own_word, take_recommendation
from intent_router.contract.drafting.asking import charged, next_round
from intent_router.contract.model import Contract, Decision

DEFAULT_TARGET = "implement"


def decide(contract: Contract, *, unattended: bool = False, questions: str = "auto") -> Contract:
    if unattended:
        contract = _without_asking(contract)

    confidence = _confidence(contract)
    # Only a file written by hand can hold an irreversible guess; it stays in the way until it is answered.
    still_open = [u.field for u in contract.open] + [c.id for c in contract.constraints if c.is_irreversible_guess]
    if failures := [f"{unknown.field}: {unknown.failed}" for unknown in contract.open if unknown.failed]:
        decision = Decision("HALT", confidence, cause="degraded", error="; ".join(failures))
    elif not still_open:
        decision = Decision("ROUTE", confidence, target=contract.target or DEFAULT_TARGET)
    elif not unattended and (shown := next_round(contract, questions)):
        fields = tuple(unknown.field for unknown in shown)
        decision = Decision("ASK", confidence, field=fields[0], question=shown[0].question, round=fields)
        contract = charged(contract, shown)
    else:
        decision = Decision("HALT", confidence, cause="underspecified", open_fields=tuple(still_open))

    if not contract.trace or replace(contract.decision, confidence=confidence) != decision:
        contract = contract.traced("typecheck", _reason(decision))
    return replace(contract, decision=decision, status="routed" if decision.state == "ROUTE" else "asked")


def _without_asking(contract: Contract) -> Contract:
    for unknown in contract.open:
        if unknown.question and not needs_own_word(unknown) and not unknown.failed:
            contract = take_recommendation(contract, unknown, unknown.question, "user:absent")
    return contract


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
        return f"ASK about {', '.join(decision.round)}"
    return f"HALT, {decision.cause}: {decision.error or ', '.join(decision.open_fields)}"
