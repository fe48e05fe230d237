"""The rules of a whole spec that its schema can't state. They need no workspace."""

from collections import Counter
from collections.abc import Iterable, Iterator

from intent_router.contract.storage.codec import COUNTERS, Data
from intent_router.errors import Problem
from intent_router.workspace.pointers import scheme_of


def broken_invariants(data: Data, name: str) -> Iterator[Problem]:
    """`data` has passed the schema of its version."""
    for rule in (_counters, _decision, _constraints, _unknowns):
        yield from (problem._replace(where=f"{name}: {problem.where}") for problem in rule(data))


def question_problems(question: Data, where: str) -> Iterator[Problem]:
    ids = [option["id"] for option in question["options"]]
    if repeated(ids):
        yield Problem("bad_question", where, "two options have the same id", "name them A, B and C")
    if question["recommended"] not in ids:
        message = f"recommends {question['recommended']}, which is not an option"
        yield Problem("bad_question", where, message, f"recommend one of {', '.join(ids)}")


def repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def _counters(data: Data) -> Iterator[Problem]:
    resolution = data["resolution"]
    total = sum(resolution[counter] for counter in COUNTERS) + len(data["unknown"])
    if resolution["unknowns_found"] != total:
        message = f"is {resolution['unknowns_found']}, but {' + '.join(COUNTERS)} + the open unknowns is {total}"
        yield Problem("counters", "resolution.unknowns_found", message, f"set it to {total}, or correct the others")
    if resolution.get("questions_spent", 0) > resolution["ask_budget"]:
        yield Problem("counters", "resolution.questions_spent", "is over ask_budget", "restore the counter")


def _decision(data: Data) -> Iterator[Problem]:
    decision, status = data["decision"], data.get("verification_status")
    state = decision["state"]
    if state == "ASK":
        fields = [unknown["field"] for unknown in data["unknown"]]
        if not fields or decision.get("field", fields[0]) not in fields:
            yield Problem("decision", "decision", "asks about no open unknown", "list what it asks under `unknown`")
        elif any(field not in fields for field in decision.get("round", ())):
            yield Problem("decision", "decision.round", "names no open unknown", "list what it asks under `unknown`")
        yield from question_problems(decision["question"], "decision.question")
    if "open_fields" in decision and "error" in decision:
        message = "has both open_fields and error"
        yield Problem("decision", "decision", message, "keep open_fields if underspecified, or error if degraded")
    fitting = ("routed", "verified") if state == "ROUTE" else ("asked",)
    if status not in (None, "superseded", *fitting):
        yield Problem("status", "verification_status", f"{status} does not go with {state}", f"set it to {fitting[0]}")
    verification = data.get("verification", {})
    failed = any(result["verdict"] in ("not_met", "not met") for result in verification.get("results", ()))
    if status == "verified" and data["spec_version"] != "0.1" and (failed or verification.get("status") != status):
        fix = "set it to routed, and run `intent verify`"
        yield Problem("status", "verification_status", "is verified, but its verification does not say so", fix)


def _constraints(data: Data) -> Iterator[Problem]:
    for id in repeated(constraint["id"] for constraint in data["constraints"] if "id" in constraint):
        yield Problem("duplicate_id", "constraints", f"two constraints are {id}", "give one of them a new id")
    final = {unknown["field"] for unknown in data.get("settled", ()) if unknown.get("irreversible")}
    for at, constraint in enumerate(data["constraints"]):
        where, source = f"constraints[{at}]", constraint["source"]
        irreversible = constraint.get("irreversible") or constraint.get("closes") in final
        if source == "inferred" and irreversible and data["decision"]["state"] == "ROUTE":
            yield Problem("irreversible_guess", where, "ROUTE rests on an irreversible guess", "ask the user instead")
        if source == "probed" and scheme_of(constraint["evidence"]) == "user":
            yield Problem("bad_evidence", where, "`user:` is no lookup", "make it inferred, or cite what was read")
        if source == "explicit" and "closes" in constraint:
            yield Problem("bad_closes", where, "an explicit constraint closes no unknown", "remove `closes`")


def _unknowns(data: Data) -> Iterator[Problem]:
    ledger = [*data["unknown"], *data.get("settled", ())]
    for field in repeated(unknown["field"] for unknown in ledger):
        yield Problem("duplicate_field", "unknown", f"`{field}` is listed twice", "keep one of them")
    closed = {constraint.get("closes") for constraint in data["constraints"]}
    for unknown in ledger:
        field = unknown["field"]
        if field in closed and unknown in data["unknown"]:
            yield Problem("bad_closes", "unknown", f"`{field}` is open, but a constraint closes it", "remove one")
        if field not in closed and unknown not in data["unknown"]:
            fix = "restore the constraint, and change the contract with `intent answer` or `intent emit`"
            yield Problem("bad_closes", "settled", f"no constraint closes `{field}`", fix)
        if "question" in unknown:
            yield from question_problems(unknown["question"], f"the question on `{field}`")
