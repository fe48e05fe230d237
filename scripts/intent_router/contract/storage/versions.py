"""The versions of IntentSpec: each older one brought up to the newest, and the nearest way back."""

from typing import Any

from intent_router.contract.storage.codec import Data
from intent_router.formats.schemas import load_schema
from intent_router.formats.yaml_reader import Schema, resolved
from intent_router.workspace.pointers import scheme_of

VERSIONS = ("0.1", "0.2", "0.3")


def schema_of(version: str) -> Data:
    return load_schema(f"intentspec-{version}")


def upgraded(data: Data) -> Data:
    """The same contract in the newest version, counters and all."""
    if data["spec_version"] == "0.1":
        data = _from_0_1(data)
    return _from_0_2(data) if data["spec_version"] == "0.2" else data


def _from_0_2(data: Data) -> Data:
    decision = data["decision"]
    if decision["state"] != "ASK":
        return data | {"spec_version": "0.3"}
    # 0.2 shows one question at a time, under the count of those spent.
    pending, number = decision["field"], max(1, data["resolution"]["questions_spent"])
    unknowns = [unknown | {"number": number} if unknown["field"] == pending else unknown for unknown in data["unknown"]]
    return data | {"spec_version": "0.3", "unknown": unknowns, "decision": decision | {"round": [pending]}}


def _from_0_1(data: Data) -> Data:
    constraints = [{"id": f"c{number}", **old} for number, old in enumerate(data["constraints"], 1)]
    decision, unknowns = dict(data["decision"]), [dict(unknown) for unknown in data["unknown"]]
    resolution = data["resolution"]
    spent = resolution["asked"]
    if decision["state"] == "ASK":
        # 0.1 does not say which unknown its question is about; this is the one that the rules ask first.
        pending = min(unknowns, key=lambda unknown: ("issue" not in unknown, unknown["kind"] != "ask"))
        pending |= {"question": decision["question"], "shown": True}
        decision["field"] = pending["field"]
        spent += 1
    elif decision.get("cause") == "degraded":
        for unknown in [unknown for unknown in unknowns if unknown["kind"] == "probe"] or unknowns[:1]:
            unknown["failed"] = decision["error"]
    new = data | {
        "spec_version": "0.2",
        "constraints": constraints,
        "unknown": unknowns,
        "decision": decision,
        "resolution": resolution | {"questions_spent": min(spent, resolution["ask_budget"])},
    }
    if "target" in decision:
        new["target"] = decision["target"]
    if "verification" in data:
        new["verification"] = _upgraded_verification(data, {c["text"]: c["id"] for c in constraints})
    return new


def downgraded(data: Data, version: str = "0.1") -> Data:
    """The nearest valid spec of an older version: what it has no key for is left out."""
    if data["spec_version"] == version:
        return data
    schema = schema_of(version)
    old: Data = _pruned(data, schema, schema) | {"spec_version": version}
    if version != "0.1":
        return old
    for entry in (*old["constraints"], *old["trace"]):
        if "evidence" in entry:
            entry["evidence"] = _old_token(entry["evidence"])
    texts = {constraint["id"]: constraint["text"] for constraint in data["constraints"]}
    for result in old.get("verification", {}).get("results", ()):
        result["constraint"] = texts.get(result["constraint"], result["constraint"])
    return old


def _upgraded_verification(data: Data, ids: dict[str, str]) -> Data:
    results = [
        result
        | {
            "constraint": ids.get(result["constraint"], result["constraint"]),
            "verdict": result["verdict"].removesuffix(" here").replace(" ", "_"),
        }
        for result in data["verification"]["results"]
    ]
    verified = "verified" in (data["verification"]["status"], data.get("verification_status"))
    return {**data["verification"], "status": "verified" if verified else "not_verified", "results": results}


def _pruned(value: Any, schema: Schema, root: Schema) -> Any:
    schema = resolved(schema, root)
    if isinstance(value, dict) and "properties" in schema:
        return {key: _pruned(value[key], member, root) for key, member in schema["properties"].items() if key in value}
    return [_pruned(item, schema["items"], root) for item in value] if isinstance(value, list) else value


def _old_token(token: str) -> str:
    """A token that 0.1 lacks travels as a record, which a 0.1 reader leaves unchecked."""
    known = scheme_of(token) in (None, "git", "doc", "record") or token == "user:delegated"
    return token if known else f"record:intentspec-0.2/{token}"
