"""Between a `Contract` and the plain data of IntentSpec 0.3."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from typing import Any, TypeVar

from intent_router.contract import model
from intent_router.contract.model import Contract, Source, Unknown, unknown_closed_by

Data = dict[str, Any]
T = TypeVar("T")

COUNTERS: dict[str, Source] = {"resolved_by_probe": "probed", "asked": "asked", "inferred": "inferred"}
# What stands under each key that holds more than text, numbers and lists of them.
_KINDS: dict[str, type[Any]] = {
    "constraints": model.Constraint,
    "before": model.Baseline,
    "ledger": model.Unknown,
    "question": model.Question,
    "options": model.Option,
    "decision": model.Decision,
    "scope": model.Scope,
    "verification": model.Verification,
    "results": model.Judgement,
    "tests": model.ChangedTests,
    "ticket": model.Ticket,
    "set_aside": model.SetAside,
    "trace": model.Trace,
}


def to_data(contract: Contract) -> Data:
    """What a reviewer cares about comes first; the bookkeeping last."""
    counts, still_open = contract.counts, contract.open
    implied = _implied(contract)
    highest = max((_number(constraint.id) for constraint in contract.constraints), default=0)
    head = {
        "spec_version": "0.3",
        "request": contract.request,
        "intent": contract.intent,
        "objects": contract.objects,
        "constraints": contract.constraints,
        "unknown": still_open,
        "decision": contract.decision,
        "resolution": {
            "unknowns_found": counts.total() + len(still_open),
            **{counter: counts[source] for counter, source in COUNTERS.items()},
            "ask_budget": contract.ask_budget,
            "questions_spent": contract.questions_spent,
        },
    }
    optional = {
        "set_aside": contract.set_aside,
        "scope": contract.scope,
        "retire_tests": contract.retire_tests,
        "delivery": contract.delivery,
        "verification_status": contract.status,
        "verification": contract.verification,
        "amendments": contract.amendments,
        "notes": contract.notes,
        "ticket": contract.ticket,
        "settled": [u for u in contract.ledger if u not in still_open and u != implied.get(u.field)],
        "target": contract.target,
        "confidence": contract.confidence,
        "last_id": f"c{contract.last_number}" if contract.last_number > highest else None,
        "routed_at": contract.routed_at,
        "base": contract.base,
        "branch": contract.branch,
        "terms_digest": contract.terms_digest,
        "edited_before": contract.edited_before,
        "left_by_checks": contract.left_by_checks,
    }
    present = {key: value for key, value in plain(optional).items() if value not in (None, [], {})}
    return {**plain(head), **present, "trace": plain(contract.trace)}


def from_data(data: Data) -> Contract:
    resolution = data["resolution"]
    ids = [data.get("last_id", "c0"), *(constraint["id"] for constraint in data["constraints"])]
    derived = {
        "ledger": [*data["unknown"], *data.get("settled", ())],
        "status": data.get("verification_status", "routed" if data["decision"]["state"] == "ROUTE" else "asked"),
        "ask_budget": resolution["ask_budget"],
        "questions_spent": resolution["questions_spent"],
        "last_number": max(map(_number, ids)),
    }
    contract = typed(Contract, data | derived)
    named = contract.counts
    return replace(
        contract,
        ledger=(*contract.ledger, *(u for u in _implied(contract).values() if not contract.unknown(u.field))),
        unnamed={source: max(0, resolution[counter] - named[source]) for counter, source in COUNTERS.items()},
    )


def typed(kind: type[T], data: Data) -> T:
    """The reverse of `plain`. Keys that are no field, such as the `drift` that `show` adds, are left out."""

    def member(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return tuple(member(key, item) for item in value)
        return typed(_KINDS[key], value) if key in _KINDS else value

    return kind(**{key: member(key, value) for key, value in data.items() if key in kind.__annotations__})


def plain(value: Any) -> Any:
    """Dictionaries, lists and scalars, without the fields that are at their default."""
    if is_dataclass(value):
        given = ((field, getattr(value, field.name)) for field in fields(value))
        return {f.name: plain(v) for f, v in given if v != f.default and (v or f.default_factory is MISSING)}
    if isinstance(value, Mapping):
        return {key: plain(member) for key, member in value.items()}
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value


def _implied(contract: Contract) -> dict[str, Unknown]:
    """The closed unknowns that need not be stored, because their constraints tell all there is."""
    return {c.closes: unknown_closed_by(c, c.closes) for c in contract.constraints if c.closes}


def _number(id: str) -> int:
    return int(id[1:])
