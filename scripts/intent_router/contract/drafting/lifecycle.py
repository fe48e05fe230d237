"""What `emit`, `answer` and `close` do to the saved contract: the pure rules, joined to the workspace."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

from intent_router.contract.drafting.amend import Amendment
from intent_router.contract.drafting.citations import Citations
from intent_router.contract.drafting.draft import Draft, check_problems, draft_from, read_mapping
from intent_router.contract.drafting.typecheck import decide
from intent_router.contract.evidence.checker import Checker
from intent_router.contract.model import Contract, same_text
from intent_router.contract.storage import store
from intent_router.contract.storage.spec import parse_spec
from intent_router.contract.verify.changes import starting_point
from intent_router.contract.verify.loosening import after_change
from intent_router.errors import Problem, Refused, refuse
from intent_router.workspace.writes import locked


class Emitted(NamedTuple):
    contract: Contract
    notices: list[str]


def emit(root: Path, cwd: Path, text: str, name: str, *, unattended: bool, redo: bool, ask_budget: int) -> Emitted:
    """`ask_budget` is for a new contract whose draft names none."""
    data, problems = read_mapping(text, name)
    citations = Citations(Checker(root, cwd), problems)
    source: Draft | Contract
    if "spec_version" in data:
        source = citations.of_spec(parse_spec(text, name).contract)
    else:
        draft, faults = draft_from(data, name)
        problems += faults
        source = replace(draft, constraints=tuple(map(citations.of_entry, draft.constraints)))

    def result(saved: Contract | None) -> Emitted:
        if isinstance(source, Contract):
            changed = _imported(source, saved, redo, problems)
        else:
            changed = _amended(source, saved, redo, ask_budget, problems)
        decided = decide(changed.contract, unattended=unattended)
        return Emitted(after_change(saved, decided) if saved and not redo else decided, changed.notices)

    def current() -> Contract | None:
        spec = store.find(root, source.intent)
        return spec.contract if spec else None

    result(current())  # A refusal takes no lock, and leaves no `.intent/` behind.
    with locked(root):
        saved = current()
        contract, notices = result(saved)
        contract = _anchored(root, contract)
        if redo and saved:
            store.save(root, contract, _superseded(saved, "replaced by a redo"))
        elif contract != saved:
            store.save(root, contract)
    return Emitted(contract, [*citations.notices, *notices])


def record(root: Path, intent: str, respond: Callable[[Contract], Contract]) -> Contract:
    """Apply an answer or a delegation, and decide again."""

    def change(saved: Contract) -> Contract:
        if saved.status == "superseded":
            raise Refused(_finished(saved))
        answered = respond(saved)
        return saved if answered == saved else _anchored(root, after_change(saved, decide(answered)))

    return store.update(root, intent, change)


def close(root: Path, intent: str, why: str) -> Contract:
    return store.update(root, intent, lambda saved: _superseded(saved, f"closed: {why}"))


def now() -> str:
    return datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def _amended(draft: Draft, saved: Contract | None, redo: bool, ask_budget: int, earlier: list[Problem]) -> Emitted:
    problems = list(earlier)
    if saved and not redo:
        start = saved
        if saved.finished:
            raise Refused(*problems, _finished(saved))
        if draft.request and not same_text(draft.request, saved.request):
            fix = "choose another `intent`; or leave `request` out to amend it; or replace it with --redo"
            message = f"`{saved.intent}` is saved for another request: {saved.request}"
            problems.append(Problem("different_request", "request", message, fix))
    else:
        request = draft.request or (saved.request if saved else "")
        for key, given in (("request", request), ("objects", draft.objects)):
            if not given and not any(problem.where.endswith(f": {key}") for problem in problems):
                fix = "add the user's words, verbatim" if key == "request" else "list the routes, files or records"
                problems.append(Problem(f"no_{key}", key, f"a new contract needs `{key}`", fix))
        budget = ask_budget if draft.ask_budget is None else draft.ask_budget
        start = Contract(request, draft.intent, budget, last_number=saved.last_number if saved else 0)
        fields = dict.fromkeys([u.field for u in draft.unknown] + [k.get("closes") for _, k in draft.constraints])
        start = start.traced("parse", f"unknowns: {', '.join(filter(None, fields)) or 'none'}")
    amendment = Amendment(start, draft)
    refuse([*problems, *amendment.problems])
    contract = amendment.contract
    if contract != saved:
        contract = contract.traced("emit", "amended by a draft" if start is saved else "saved from a draft")
    return Emitted(contract, amendment.notices)


def _imported(spec: Contract, saved: Contract | None, redo: bool, earlier: list[Problem]) -> Emitted:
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
    return Emitted(contract.traced("emit", detail), [])


def _anchored(root: Path, contract: Contract) -> Contract:
    """At the first ROUTE, fix what the delivery will be measured from."""
    if contract.decision.state != "ROUTE" or contract.routed_at:
        return contract
    base, edited = starting_point(root)
    return replace(contract, routed_at=now(), base=base, edited_before=edited)


def _superseded(contract: Contract, why: str) -> Contract:
    if contract.status == "superseded":
        return contract
    return replace(contract, status="superseded").traced("emit", why)


def _finished(contract: Contract) -> Problem:
    fix = "for new work choose another `intent`, or start this one again with `intent emit --redo`"
    return Problem("finished", contract.intent, f"is finished ({contract.status})", fix)
