"""Read a drafted graph. A faulty task keeps its sound keys, so that one run reports everything."""

import json
import re
from typing import Any, NamedTuple

from intent_router.contract.drafting.draft import stripped
from intent_router.contract.storage.codec import Data
from intent_router.errors import BadInput, Problem, Refused
from intent_router.formats import yaml_reader
from intent_router.formats.schemas import load_schema, shape_problems
from intent_router.plan.codec import task_from
from intent_router.plan.model import MAX_TASKS, Task
from intent_router.workspace.inputs import MEGABYTE
from intent_router.workspace.secrets import without_secrets

MAX_DRAFT_BYTES = 2 * MEGABYTE


class Draft(NamedTuple):
    tasks: list[Task]
    problems: list[Problem]
    project: str = ""
    debate: bool = False
    edges: tuple[tuple[str, ...], ...] = ()
    hidden: tuple[str, ...] = ()
    """A line for each secret that was taken out."""


def read_draft(text: str, name: str) -> Draft:
    schema = load_schema("plan-draft")["properties"]["dag"]
    problems: list[Problem] = []
    # The `dag:` around the keys may be left out.
    either = {"properties": {**schema["properties"], "dag": schema}}
    data = yaml_reader.parse(text, name, either, draft=True, problems=problems).value
    dag = data.get("dag", data) if isinstance(data, dict) else None
    if not isinstance(dag, dict) or not isinstance(dag.get("tasks"), list) or not dag["tasks"]:
        fix = "send `dag:` with a list of `tasks`, each with id, title, type, scope, blocked_by, acceptance, agent_role"
        raise Refused(*problems, Problem("not_a_plan", name, "holds no tasks", fix))
    require_within_limit(len(dag["tasks"]), name)
    if re.search(r"[\ud800-\udfff]", json.dumps(dag, ensure_ascii=False)):
        raise BadInput(Problem("not_utf8", name, "holds half of a `\\u` surrogate pair", "write the character itself"))

    dag, hidden = without_secrets(dag)
    own = {key: value for key, value in dag.items() if key != "tasks"}
    header = _sound(own, {**schema, "required": []}, name, problems)
    tasks = []
    for at, item in enumerate(dag["tasks"]):
        id = item.get("id") if isinstance(item, dict) else None
        where = id[:40] if id and isinstance(id, str) and id.isprintable() else f"tasks[{at}]"
        keys = _sound(item, schema["properties"]["tasks"]["items"], where, problems)
        tasks += [task_from(keys)] if "id" in keys else []
    edges = tuple(map(tuple, header.get("edges", ())))
    return Draft(tasks, problems, header.get("project", ""), header.get("strategy") == "debate", edges, tuple(hidden))


def require_within_limit(count: int, where: str) -> None:
    if count > MAX_TASKS:
        message = f"makes {count:,} tasks, over the limit of {MAX_TASKS:,}"
        raise BadInput(Problem("too_large", where, message, "split the work into several contracts"))


def _sound(value: Any, schema: Data, where: str, problems: list[Problem]) -> Data:
    """The keys that fit the schema. What is wrong with the others is added to `problems`."""
    keys = stripped(value) if isinstance(value, dict) else {}
    faults = shape_problems(keys if isinstance(value, dict) else value, schema, where)
    problems += faults
    each = {**schema, "required": []}
    return {key: keys[key] for key in keys if not faults or not shape_problems({key: keys[key]}, each, where)}
