"""A draft: the little that only the model can supply. Read it, and gather what is wrong with its form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from intent_router.contract.checks.can_fail import cannot_fail
from intent_router.contract.drafting.answers import Reply
from intent_router.contract.model import MAX_REQUEST_CHARACTERS, Scope, Unknown
from intent_router.contract.storage.codec import Data, typed
from intent_router.contract.storage.invariants import question_problems, repeated
from intent_router.contract.verify.scope import malformed
from intent_router.errors import Problem, Refused
from intent_router.formats import yaml_reader
from intent_router.formats.schemas import load_schema, shape_problems

# The `why_human` of a question whose quote says it all.
LEFT_OPEN = "the quoted words leave it open"


class Entry(NamedTuple):
    """A constraint's keys as they were sent: with an `id`, they may be only the ones that change."""

    where: str
    keys: Data


@dataclass(frozen=True)
class Draft:
    intent: str
    request: str | None = None
    objects: tuple[str, ...] = ()
    constraints: tuple[Entry, ...] = ()
    unknown: tuple[Unknown, ...] = ()
    scope: Scope | None = None
    ask_budget: int | None = None
    target: str | None = None
    confidence: float | None = None
    looked: tuple[str, ...] = ()
    delivery: Literal["none", "files"] | None = None
    retire_tests: tuple[str, ...] | None = None
    drop: tuple[str, ...] = ()
    answers: tuple[Reply, ...] = ()
    accept: bool = False
    ticket: str | None = None
    ticket_ref: str | None = None
    # Each a constraint's id, and the reason.
    set_aside: tuple[tuple[str, str], ...] = ()


def read_mapping(text: str, name: str) -> tuple[Data, list[Problem]]:
    """A draft's or a whole spec's keys, and the lines that would lose text."""
    problems: list[Problem] = []
    data = yaml_reader.parse(text, name, load_schema("draft"), draft=True, problems=problems).value
    if not isinstance(data, Mapping) or not data:
        what = "is empty" if not data else "is a list" if isinstance(data, list) else "is plain text"
        fix = "send a mapping with `request`, `intent`, `objects`, `constraints` and `unknown`"
        raise Refused(*problems, Problem("not_a_draft", name, what, fix))
    return dict(data), problems


def draft_from(data: Data, name: str) -> tuple[Draft, list[Problem]]:
    """The draft's well-formed parts, so that their evidence is checked too, and the problems of the rest."""
    schema = load_schema("draft")
    data = stripped(data)
    for unknown in data["unknown"] if isinstance(data.get("unknown"), list) else ():
        _move_reason_into_question(unknown)
    problems = shape_problems(data, schema, name)

    def sound(key: str, value: Any) -> bool:
        faults = shape_problems({key: value}, {**schema, "required": []}, name) if problems else ()
        return key in schema["properties"] and not faults

    def items(key: str) -> list[tuple[str, Any]]:
        listed = data[key][: schema["properties"][key].get("maxItems")] if isinstance(data.get(key), list) else ()
        return [(f"{key}[{at}]", item) for at, item in enumerate(listed) if sound(key, [item])]

    given = {key: value for key, value in data.items() if not isinstance(value, list) and sound(key, value)}
    constraints, unknowns, broken = items("constraints"), [], []
    for where, written in items("unknown"):
        unknown = _spelled_out(written)
        faults = list(question_problems(unknown["question"], where)) if "question" in unknown else []
        broken += faults
        unknowns += [] if faults else [typed(Unknown, unknown)]
    draft = Draft(
        intent=given.get("intent", ""),
        request=given["request"][:MAX_REQUEST_CHARACTERS] if "request" in given else None,
        objects=tuple(dict.fromkeys(item for _, item in items("objects"))),
        constraints=tuple(Entry(where, one) for where, keys in constraints for one in _per_id(keys)),
        unknown=tuple(dict.fromkeys(unknowns)),
        scope=typed(Scope, given["scope"]) if "scope" in given else None,
        ask_budget=given.get("ask_budget"),
        target=given.get("target"),
        confidence=given.get("confidence"),
        looked=tuple(item for _, item in items("looked")),
        delivery=given.get("delivery"),
        retire_tests=tuple(item for _, item in items("retire_tests")) if "retire_tests" in data else None,
        drop=tuple(dict.fromkeys(item for _, item in items("drop"))),
        answers=tuple(Reply(a["text"], a["field"], a.get("because"), a.get("replaces")) for _, a in items("answers")),
        accept=given.get("accept", False),
        ticket=given.get("ticket"),
        ticket_ref=given.get("ticket_ref"),
        set_aside=tuple((one["id"], one["reason"]) for _, item in items("set_aside") for one in _per_id(item)),
    )
    return draft, [*problems, *broken, *_faults(draft)]


def check_problems(check: str | None, where: str) -> Iterator[Problem]:
    if check and (reason := cannot_fail(check)):
        fix = "write a command that exits non-zero unless the constraint holds, or leave `check` out"
        yield Problem("check_cannot_fail", where, f"the check `{check}` can't fail: {reason}", fix)


def _per_id(keys: Data) -> list[Data]:
    return [keys | {"id": id} for id in keys["id"]] if isinstance(keys.get("id"), list) else [keys]


def _move_reason_into_question(unknown: Any) -> None:
    """`why_human` stands in for `about`, so models often write it in that key's place."""
    if isinstance(unknown, dict) and "why_human" in unknown and isinstance(unknown.get("question"), dict):
        unknown["question"].setdefault("why_human", unknown.pop("why_human"))


def _spelled_out(unknown: Data) -> Data:
    """With what a draft may leave unsaid."""
    unknown = {"kind": "ask", **unknown}
    if isinstance(unknown.get("about"), list):
        unknown["about"] = " … ".join(unknown["about"])
    if question := unknown.get("question"):
        options = [
            {"id": id, **({"text": option} if isinstance(option, str) else option)}
            for id, option in zip("ABC", question["options"], strict=False)
        ]
        unknown["question"] = {"why_human": LEFT_OPEN, "recommended": options[0]["id"], **question, "options": options}
    return unknown


def _faults(draft: Draft) -> Iterator[Problem]:
    for field in repeated(unknown.field for unknown in draft.unknown):
        yield Problem("duplicate_field", "unknown", f"`{field}` is listed twice", "keep one of them")
    for where, keys in draft.constraints:
        yield from check_problems(keys.get("check"), where)
    for unknown in draft.unknown:
        for option in unknown.question.options if unknown.question else ():
            yield from check_problems(option.check, f"option {option.id} of `{unknown.field}`")
    applies = [pattern for _, keys in draft.constraints for pattern in keys.get("applies", ())]
    for pattern in malformed((*applies, *draft.scope.allow, *draft.scope.deny) if draft.scope else tuple(applies)):
        fix = "write it as a line of .gitignore, from the workspace's root, such as `src/routes/`"
        yield Problem(
            "bad_pattern",
            "applies" if pattern in applies else "scope",
            f"`{pattern}` is not a pattern for this workspace",
            fix,
        )


def stripped(value: Any) -> Any:
    """A block of YAML text ends in a line break that nobody means."""
    if isinstance(value, dict):
        return {key: stripped(member) for key, member in value.items()}
    if isinstance(value, list):
        return [stripped(item) for item in value]
    return value.strip() if isinstance(value, str) else value
