"""Read a user's YAML settings against a schema. Until the file changes, that takes the standard library only."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from intent_router.errors import BadInput, IntentError, Problem, Refused
from intent_router.workspace.cache import remembered
from intent_router.workspace.inputs import read_file

_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
}


def read_settings(path: Path, name: str, schema_name: str) -> dict[str, Any]:
    """The file's mapping, empty if there is no such file. Raises every problem in it, each with `name`."""
    if not os.path.isfile(path):
        return {}
    text = read_file(path, name)
    result = remembered(schema_name, str(path), f"{name}\n{text}", lambda: _checked(text, name, schema_name))
    if result["problems"]:
        error = Refused if result["exit_code"] == Refused.exit_code else BadInput
        raise error(*(Problem(*problem) for problem in result["problems"]))
    value: dict[str, Any] = result["value"]
    return value


def _checked(text: str, name: str, schema_name: str) -> dict[str, Any]:
    from intent_router.formats import yaml_reader
    from intent_router.formats.schemas import load_schema, shape_problems

    schema = load_schema(schema_name)
    try:
        value = yaml_reader.parse(text, name, schema).value
    except IntentError as error:
        return {"problems": error.problems, "exit_code": error.exit_code}
    value = {} if value is None else value
    # jsonschema is slow to import, so only a file with a mistake pays for the explanation.
    problems = [] if fits(value, schema, schema) else shape_problems(value, schema, name)
    return {"value": value, "problems": problems, "exit_code": Refused.exit_code}


def fits(value: Any, schema: Mapping[str, Any], root: Mapping[str, Any]) -> bool:
    """Whether a value is valid, for the few keywords that the settings' schemas use."""
    from intent_router.formats.yaml_reader import resolved

    schema = resolved(schema, root)
    kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    if not any(type(value) in _TYPES[kind] for kind in kinds) or value not in schema.get("enum", [value]):
        return False
    if isinstance(value, dict):
        rules = {key: schema.get("properties", {}).get(key, schema["additionalProperties"]) for key in value}
        return all(rule and fits(value[key], rule, root) for key, rule in rules.items())
    if isinstance(value, list):
        return all(fits(item, schema["items"], root) for item in value)
    if isinstance(value, str):
        return bool(len(value) >= schema.get("minLength", 0))
    return bool(schema.get("minimum", value) <= value <= schema.get("maximum", value))
