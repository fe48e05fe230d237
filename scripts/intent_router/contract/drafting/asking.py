"""How many questions a contract may put to the user, and which of them are shown now."""

from collections.abc import Iterable
from dataclasses import replace

from intent_router.contract.model import Contract, Unknown, same_text

REQUEST_BUDGET = 3
TICKET_BUDGET = 7


def default_budget(contract: Contract) -> int:
    return TICKET_BUDGET if contract.ticket else REQUEST_BUDGET


def first_budget(
    new: Contract, drafted: int | None, configured: int | None, others: Iterable[Contract]
) -> tuple[int, list[str]]:
    """A new contract's budget, and what to tell of it. What the same request spent under another name is gone."""
    budget = next(given for given in (drafted, configured, default_budget(new)) if given is not None)
    notices = []
    if configured is not None and budget > configured:
        budget = configured
        notices.append(f"ask_budget is {configured}: a draft can't raise the configured one")
    for other in others:
        same = other.ticket.text == new.ticket.text if other.ticket and new.ticket else _same_request(other, new)
        if same and other.questions_spent:
            budget = max(0, min(budget, other.ask_budget) - other.questions_spent)
            notices.append(
                f"{other.intent} holds this request and spent {other.questions_spent} of its questions, so {budget} "
                f"are left. `intent show {other.intent}` has the answers"
            )
    return budget, notices


def with_room_for_late_gaps(contract: Contract) -> Contract:
    """A gap that the work uncovers is asked, even past the default budget. A lower budget was chosen, and holds."""
    if not contract.routed_at or contract.ask_budget < default_budget(contract):
        return contract
    needed = contract.questions_spent + min(len(contract.waiting), default_budget(contract))
    return replace(contract, ask_budget=max(contract.ask_budget, needed))


def next_round(contract: Contract, setting: str) -> list[Unknown]:
    """`setting` is the config's `questions`. A question that was shown before costs nothing more."""
    still_open = {unknown.field for unknown in contract.open}
    questions = [unknown for unknown in contract.open if unknown.question]
    ready = [unknown for unknown in questions if unknown.shown or unknown.after not in still_open] or questions
    left = contract.ask_budget - contract.questions_spent
    if setting == "together" or (setting == "auto" and contract.ticket):
        shown = sorted((unknown for unknown in ready if unknown.shown), key=lambda unknown: unknown.number or 0)
        return shown + sorted((unknown for unknown in ready if not unknown.shown), key=lambda u: not u.issue)[:left]
    affordable = [unknown for unknown in ready if unknown.shown or left]
    return sorted(affordable, key=lambda u: (not u.issue, u.field != contract.decision.field, not u.shown))[:1]


def charged(contract: Contract, questions: Iterable[Unknown]) -> Contract:
    """Numbers count on from round to round, so a reply by number can't reach another question."""
    for unknown in questions:
        if not unknown.shown:
            number = contract.questions_spent + 1
            contract = replace(contract, questions_spent=number)
            contract = contract.with_unknown(replace(unknown, shown=True, number=number))
    return contract


def _same_request(one: Contract, other: Contract) -> bool:
    return same_text(one.request.casefold().rstrip(".!"), other.request.casefold().rstrip(".!"))
