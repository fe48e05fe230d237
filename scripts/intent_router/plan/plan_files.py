"""Plans in `.intent/`, each beside its contract."""

import json
import os
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.storage.store import PLAN_SUFFIX
from intent_router.errors import BadInput, Problem
from intent_router.formats.schemas import load_schema, shape_problems
from intent_router.plan import codec
from intent_router.plan.drafting import graph_rules
from intent_router.plan.model import Plan
from intent_router.workspace.files import read_saved
from intent_router.workspace.inputs import MEGABYTE
from intent_router.workspace.writes import write_atomically

MAX_PLAN_BYTES = 32 * MEGABYTE

_RESTORE = "restore it with git, or delete it and run `intent plan new`"


def path_of(intent: str) -> str:
    return f"{INTENT_DIR}/{intent}{PLAN_SUFFIX}"


def exists(root: Path, intent: str) -> bool:
    return os.path.lexists(root / path_of(intent))


def load(root: Path, intent: str) -> Plan:
    path = path_of(intent)
    if not exists(root, intent):
        raise BadInput(Problem("no_plan", intent, "has no plan", f"draft one with `intent plan new {intent} -`"))
    text = read_saved(root, path, MAX_PLAN_BYTES)
    try:
        data = json.loads(text)
        json.dumps(data, ensure_ascii=False).encode()  # What could not be written again.
    except (ValueError, RecursionError) as error:
        why = "has merge-conflict markers" if "\n<<<<<<<" in f"\n{text}" else f"is not valid JSON: {error}"
        raise BadInput(Problem("bad_plan", path, why, _RESTORE)) from error
    _require_sound(path, shape_problems(data, load_schema("plan"), "plan"))
    if data["intent"] != intent or sorted(task["id"] for task in data["dag"]["tasks"]) != sorted(data["tasks"]):
        message = "its `intent` is not its file's name, or its `dag` and `tasks` list different ids"
        raise BadInput(Problem("bad_plan", path, message, _RESTORE))
    plan = codec.from_data(data)
    _require_sound(path, list(graph_rules.graph_problems(plan)))
    return plan


def save(root: Path, plan: Plan, waived: tuple[str, ...]) -> None:
    """The caller holds the lock."""
    text = json.dumps(codec.to_data(plan, waived), ensure_ascii=False, indent=2) + "\n"
    if len(text.encode()) > MAX_PLAN_BYTES:
        raise BadInput(Problem("too_large", plan.intent, "the plan would be over 32 MB", "write shorter summaries"))
    write_atomically(root / path_of(plan.intent), text)


def _require_sound(path: str, faults: list[Problem]) -> None:
    if faults:
        raise BadInput(*(Problem("bad_plan", path, f"{fault.where}: {fault.message}", _RESTORE) for fault in faults))
