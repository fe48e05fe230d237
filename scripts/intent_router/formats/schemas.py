"""Check a value against one of our JSON Schemas, and say what is wrong in a user's terms."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from intent_router.bootstrap.folders import shipped
from intent_router.errors import Problem, nearest

if TYPE_CHECKING:
    from jsonschema import ValidationError

_KINDS = {
    "object": "a mapping of keys to values",
    "array": "a list",
    "string": "text",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
}


@cache
def load_schema(name: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((shipped("schema") / f"{name}.schema.json").read_bytes())
    return schema


def shape_problems(value: Any, schema: dict[str, Any], name: str) -> list[Problem]:
    from jsonschema import Draft202012Validator  # 110 ms, so not until it is needed.

    problems = []
    for error in Draft202012Validator(schema).iter_errors(value):
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in error.absolute_path)
        where = f"{name}: {path.lstrip('.')}" if path else name
        problems += [Problem(code, where, message, fix) for code, message, fix in _explained(error)]
    return list(dict.fromkeys(problems))


def _explained(error: "ValidationError") -> Iterator[tuple[str, str, str]]:
    schema: Any = error.schema
    rule: Any = error.validator_value
    value: Any = error.instance
    shown = json.dumps(value, ensure_ascii=False)
    shown = shown if len(shown) <= 60 else f"{shown[:60]}…"
    meaning = schema.get("description", "") if isinstance(schema, dict) else ""
    if error.validator == "additionalProperties":
        known = schema.get("properties", {})
        for key in value:
            if key not in known and not any(re.search(p, key) for p in schema.get("patternProperties", ())):
                close = nearest(key, known, cutoff=0.6)
                fix = f"did you mean `{close}`?" if close else f"remove it; the keys here are {', '.join(known)}"
                yield "unknown_key", f"`{key}` is not a key here", fix
    elif error.validator == "required":
        for key in rule:
            if key not in value:
                hint = schema.get("properties", {}).get(key, {}).get("description") or meaning
                yield "missing_key", f"`{key}` is missing", f"add it. {hint}".strip()
    elif error.validator == "type":
        wanted = " or ".join(_KINDS.get(kind, kind) for kind in ([rule] if isinstance(rule, str) else rule))
        fix = "put the text in single quotes" if rule == "string" else f"write {wanted}"
        yield "wrong_type", f"must be {wanted}, not {shown}", fix
    elif error.validator == "enum":
        yield "bad_value", f"{shown} is not allowed", f"use one of: {', '.join(map(str, rule))}"
    elif error.validator == "minLength" and rule == 1:
        yield "bad_value", "is empty", meaning or "write it, or leave the key out"
    elif error.validator in ("pattern", "not"):
        yield "bad_value", f"{shown} is not allowed", meaning or f"it must match {rule}"
    else:
        yield "bad_value", error.message.replace(repr(value), shown), meaning or "correct the value"
