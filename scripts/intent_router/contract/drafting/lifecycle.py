"""What `emit`, `answer` and `close` do to the saved contract: the pure rules, joined to the workspace."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

from intent_router.contract.drafting.amend import Amendment
from intent_router.contract.drafting.asking import first_budget, with_room_for_late_gaps
from intent_router.contract.drafting.citations import Citations
from intent_router.contract.drafting.draft import Draft, check_problems, draft_from, read_mapping
from intent_router.contract.drafting.tickets import read_ticket, with_ticket
from intent_router.contract.drafting.typecheck import decide
from intent_router.contract.evidence.checker import Checker
from intent_router.contract.model import MAX_REQUEST_CHARACTERS, Contract, Ticket, same_text
from intent_router.contract.storage import store
from intent_router.contract.storage.codec import from_data, to_data
from intent_router.contract.storage.spec import parse_spec
from intent_router.contract.storage.summaries import summaries
from intent_router.contract.verify.loosening import carried_over
from intent_router.errors import IntentError, Problem, Refused, refuse
from intent_router.text.requirements import title
from intent_router.workspace.secrets import without_secrets
from intent_router.workspace.writes import locked


class Emitted(NamedTuple):
    """`before` is the contract that was amended. `hidden` tells of each secret that was left out."""

    contract: Contract
    notices: list[str]
    before: Contract | None = None
    hidden: Sequence[str] = ()


def emit(
    root: Path,
    cwd: Path,
    text: str,
    name: str,
    *,
    unattended: bool,
    redo: bool,
    ask_budget: int | None,
    questions: str = "auto",
) -> Emitted:
    """`ask_budget` and `questions` are the settings."""
    data, problems = read_mapping(text, name)
    citations = Citations(Checker(root, cwd), problems)
    source: Draft | Contract
    ticket = None
    if "spec_version" in data:
        data, hidden = without_secrets(to_data(parse_spec(text, name).contract))
        source = citations.of_spec(from_data(data))
    else:
        data, hidden = without_secrets(data)
        draft, faults = draft_from(data, name)
        problems += faults
        source = replace(draft, constraints=tuple(map(citations.of_entry, draft.constraints)))
        if draft.ticket:
            ticket = read_ticket(root, cwd, draft.ticket)
            safe, told = without_secrets(ticket.text, "the ticket")
            ticket, hidden = replace(ticket, text=safe), hidden + told

    def result(saved: Contract | None) -> tuple[Contract, list[str]]:
        if isinstance(source, Contract):
            contract, notices = _imported(source, saved, redo, problems), list[str]()
        elif saved and not redo:
            contract, notices = _amended(saved, source, ticket, problems)
        else:
            contract, notices = _started(root, saved, source, ticket, ask_budget, problems)
        if ask_budget is None:
            contract = with_room_for_late_gaps(contract)
        else:
            contract = replace(contract, ask_budget=max(contract.questions_spent, min(contract.ask_budget, ask_budget)))
        return decide(contract, unattended=unattended, questions=questions), notices

    def current() -> Contract | None:
        spec = store.find(root, source.intent)
        return spec.contract if spec else None

    result(current())  # A refusal takes no lock, and leaves no `.intent/` behind.
    with locked(root):
        saved = current()
        contract, notices = result(saved)
        contract = carried_over(root, saved, contract, now(), redo=redo)
        if redo and saved:
            store.save(root, contract, _superseded(saved, "replaced by a redo"))
        elif contract != saved:
            store.save(root, contract)
    return Emitted(contract, [*citations.notices, *notices], None if redo else saved, hidden)


def record(root: Path, intent: str, respond: Callable[[Contract], Contract], questions: str = "auto") -> Contract:
    """Apply an answer or a delegation, and decide again."""

    def change(saved: Contract) -> Contract:
        if saved.status == "superseded":
            raise Refused(_finished(saved))
        answered = respond(saved)
        if answered == saved:
            return saved
        return carried_over(root, saved, decide(answered, questions=questions), now())

    return store.update(root, intent, change)


def close(root: Path, intent: str, why: str) -> Contract:
    return store.update(root, intent, lambda saved: _superseded(saved, f"closed: {why}"))


def now() -> str:
    return datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def _started(
    root: Path,
    redone: Contract | None,
    draft: Draft,
    ticket: Ticket | None,
    configured: int | None,
    earlier: list[Problem],
) -> tuple[Contract, list[str]]:
    problems = list(earlier)
    request = draft.request or (title(ticket.text)[:MAX_REQUEST_CHARACTERS] if ticket else "")
    if redone and (not request or same_text(request, redone.request)):
        request, ticket = redone.request, ticket or redone.ticket
    for key, given in (("request", request), ("objects", draft.objects)):
        if not given and not any(problem.where.endswith(f": {key}") for problem in problems):
            fix = "add the user's words, verbatim" if key == "request" else "list the routes, files or records"
            problems.append(Problem(f"no_{key}", key, f"a new contract needs `{key}`", fix))
    start = Contract(request, draft.intent, 0, last_number=redone.last_number if redone else 0)
    start = with_ticket(start, ticket, draft.ticket_ref)
    others = _unverified(root, draft.intent) if draft.unknown else ()
    budget, notices = first_budget(start, draft.ask_budget, configured, others)
    fields = dict.fromkeys([u.field for u in draft.unknown] + [k.get("closes") for _, k in draft.constraints])
    start = replace(start, ask_budget=budget).traced("parse", f"unknowns: {', '.join(filter(None, fields)) or 'none'}")
    for notice in notices:
        start = start.traced("parse", notice)
    amendment = Amendment(start, replace(draft, ask_budget=None))
    refuse([*problems, *amendment.problems])
    return amendment.contract.traced("emit", "saved from a draft"), notices + amendment.notices


def _amended(
    saved: Contract, draft: Draft, ticket: Ticket | None, earlier: list[Problem]
) -> tuple[Contract, list[str]]:
    problems = list(earlier)
    if saved.finished:
        raise Refused(*problems, _finished(saved))
    other_ticket = ticket and saved.ticket and title(ticket.text) != title(saved.ticket.text)
    if other_ticket or (draft.request and not same_text(draft.request, saved.request)):
        key = "ticket" if other_ticket else "request"
        fix = f"choose another `intent`; or leave `{key}` out to amend it; or replace it with --redo"
        message = f"`{saved.intent}` is saved for another request: {saved.request}"
        problems.append(Problem("different_request", key, message, fix))
    amendment = Amendment(with_ticket(saved, ticket, draft.ticket_ref), draft)
    refuse([*problems, *amendment.problems])
    contract = amendment.contract
    return contract.traced("emit", "amended by a draft") if contract != saved else contract, amendment.notices


def _unverified(root: Path, but: str) -> Iterator[Contract]:
    for summary in summaries(root):
        if summary.status != "verified" and summary.intent != but:
            with suppress(IntentError):
                if spec := store.find(root, summary.intent, validate=False):
                    yield spec.contract


def _imported(spec: Contract, saved: Contract | None, redo: bool, earlier: list[Problem]) -> Contract:
    problems = list(earlier)
    if saved and not redo:
        fix = "give it another `intent`, or replace the saved one with --redo; to amend, send a draft (no spec_version)"
        problems.append(Problem("name_taken", "intent", f"`{spec.intent}` is already saved", fix))
    if not spec.objects:
        problems.append(Problem("no_objects", "objects", "a new contract needs `objects`", "list what it acts on"))
    final = {unknown.field for unknown in spec.ledger if unknown.irreversible}
    for c in spec.constraints:
        problems += check_problems(c.check, c.id)
        if c.is_irreversible_guess or (c.closes in final and (c.source == "inferred" or c.unchecked)):
            problems.append(Problem("irreversible_guess", c.id, "guesses at what can't be undone", "ask instead"))
    for unknown in spec.ledger:
        for option in unknown.question.options if unknown.question else ():
            problems += check_problems(option.check, f"option {option.id} of `{unknown.field}`")
    refuse(problems)

    # What was measured elsewhere is measured again here.
    contract = replace(spec, verification=None, routed_at=None, base=None, edited_before={}, left_by_checks={})
    contract = replace(contract, constraints=(), last_number=saved.last_number if saved else spec.last_number)
    contract = replace(contract, branch=None, terms_digest=None)
    for constraint in spec.constraints:
        fresh = replace(constraint, before=None)
        kept = replace(contract, constraints=(*contract.constraints, fresh))
        contract = contract.with_constraint(replace(fresh, id="")) if saved else kept
    detail = "imported from a whole spec: its answers and counters are kept, and its pointers needed no quote"
    return contract.traced("emit", detail)


def _superseded(contract: Contract, why: str) -> Contract:
    if contract.status == "superseded":
        return contract
    return replace(contract, status="superseded").traced("emit", why)


def _finished(contract: Contract) -> Problem:
    fix = "for new work choose another `intent`, or start this one again with `intent emit --redo`"
    return Problem("finished", contract.intent, f"is finished ({contract.status})", fix)
