"""Read a user's YAML settings against a schema. Until the file changes, that takes the standard library only."""

import os
from pathlib import Path
from typing import Any

from intent_router.errors import BadInput, IntentError, Problem, Refused
from intent_router.workspace.cache import remembered
from intent_router.workspace.inputs import read_file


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
    return {"value": value, "problems": shape_problems(value, schema, name), "exit_code": Refused.exit_code}
