"""Between a `Contract` and the plain data of IntentSpec 0.3."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from typing import Any

from intent_router.contract.model import (
    Baseline,
    ChangedTests,
    Constraint,
    Contract,
    Decision,
    Judgement,
    Option,
    Question,
    Scope,
    SetAside,
    Source,
    Ticket,
    Trace,
    Unknown,
    Verification,
    unknown_closed_by,
)

Data = dict[str, Any]

COUNTERS: dict[str, Source] = {"resolved_by_probe": "probed", "asked": "asked", "inferred": "inferred"}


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
    constraints = tuple(map(constraint_from, data["constraints"]))
    decision, resolution = data["decision"], data["resolution"]
    contract = Contract(
        request=data["request"],
        intent=data["intent"],
        objects=tuple(data["objects"]),
        constraints=constraints,
        ledger=tuple(map(unknown_from, [*data["unknown"], *data.get("settled", ())])),
        decision=Decision(**_with_question(decision)),
        status=data.get("verification_status", "routed" if decision["state"] == "ROUTE" else "asked"),
        ask_budget=resolution["ask_budget"],
        questions_spent=resolution["questions_spent"],
        last_number=max(map(_number, [data.get("last_id", "c0"), *(constraint.id for constraint in constraints)])),
        scope=scope_from(data.get("scope", {})),
        delivery=data.get("delivery"),
        target=data.get("target"),
        confidence=data.get("confidence"),
        routed_at=data.get("routed_at"),
        base=data.get("base"),
        branch=data.get("branch"),
        terms_digest=data.get("terms_digest"),
        retire_tests=tuple(data.get("retire_tests", ())),
        edited_before=data.get("edited_before", {}),
        left_by_checks=data.get("left_by_checks", {}),
        amendments=tuple(data.get("amendments", ())),
        verification=_verification_from(data["verification"]) if "verification" in data else None,
        notes=tuple(data.get("notes", ())),
        trace=tuple(Trace(**step) for step in data["trace"]),
        ticket=Ticket(**data["ticket"]) if "ticket" in data else None,
        set_aside=tuple(SetAside(**entry) for entry in data.get("set_aside", ())),
    )
    named = contract.counts
    return replace(
        contract,
        ledger=(*contract.ledger, *(u for u in _implied(contract).values() if not contract.unknown(u.field))),
        unnamed={source: max(0, resolution[counter] - named[source]) for counter, source in COUNTERS.items()},
    )


def constraint_from(data: Data) -> Constraint:
    saved = {key: value for key, value in data.items() if key != "drift"}
    return replace(Constraint(**_frozen(saved)), before=Baseline(**data["before"]) if "before" in data else None)


def unknown_from(data: Data) -> Unknown:
    return Unknown(**_with_question(data))


def scope_from(data: Data) -> Scope:
    return Scope(tuple(data.get("allow", ())), tuple(data.get("deny", ())))


def plain(value: Any) -> Any:
    """Dictionaries, lists and scalars, without the fields that are at their default."""
    if is_dataclass(value):
        given = ((field, getattr(value, field.name)) for field in fields(value))
        return {f.name: plain(v) for f, v in given if v != f.default and (v or f.default_factory is MISSING)}
    if isinstance(value, Mapping):
        return {key: plain(member) for key, member in value.items()}
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value


def _frozen(data: Data) -> Data:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}


def _with_question(data: Data) -> Data:
    data = _frozen(data)
    if question := data.get("question"):
        options = tuple(Option(**_frozen(option)) for option in question["options"])
        return data | {"question": Question(**question | {"options": options})}
    return data


def _verification_from(data: Data) -> Verification:
    results = tuple(Judgement(**_frozen(result)) for result in data["results"])
    reasons = tuple(data.get("reasons", ()))
    tests = tuple(ChangedTests(**_frozen(changed)) for changed in data.get("tests", ()))
    return Verification(data["status"], data["checked_at"], results, reasons, data.get("delivered", {}), tests)


def _implied(contract: Contract) -> dict[str, Unknown]:
    """The closed unknowns that need not be stored, because their constraints tell all there is."""
    return {c.closes: unknown_closed_by(c, c.closes) for c in contract.constraints if c.closes}


def _number(id: str) -> int:
    return int(id[1:])
