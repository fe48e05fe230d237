"""Read every installed file into the bytes that `catalogue` caches."""

import marshal
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from intent_router.errors import IntentError, Problem
from intent_router.formats import front_matter
from intent_router.routing.inventory.entries import Entry, number_of
from intent_router.routing.inventory.index_building import Text, pack
from intent_router.routing.inventory.installed import Found
from intent_router.routing.inventory.triggers import action_phrases, resolved
from intent_router.stacks.technologies import SPELLINGS
from intent_router.workspace.inputs import read_file
from intent_router.workspace.settings import read_settings

# They speak of every kind of request, and must not be offered for one.
OWN_SKILLS = ("intent-router", "agent-detector", "intent-detection")
MAX_NAME_CHARACTERS = 100
_NOT_AGENTS = ("readme.md", "claude.md", "agents.md", "license.md", "changelog.md", "contributing.md")


def read_all(root: Path, files: Sequence[Found], trigger_path: str | None) -> bytes:
    entries: list[Entry] = []
    texts: list[Text | None] = []
    numbers: dict[str, int] = {}
    problems: list[Problem] = []
    for file in files:
        try:
            entry, page = read_entry(root, file)
        except IntentError as error:
            problems += error.problems if os.path.basename(file[3]).lower() not in _NOT_AGENTS else ()
            continue
        name, call = (f"{entry.kind} {spelling.casefold()}" for spelling in (entry.name, entry.call))
        if call in numbers:
            continue
        manual = page.fields.get("disable-model-invocation", "").lower() == "true"
        offered = not (name in numbers or manual or entry.name in OWN_SKILLS)
        numbers[call] = len(entries)
        numbers.setdefault(name, len(entries))
        entries.append(entry)
        texts.append(_text(entry.name, page) if offered else None)
    for number, entry in enumerate(entries):
        for alias in _other_names(entry) if entry.kind == "agent" else ():
            numbers.setdefault(f"agent {alias.casefold()}", number)
    index = pack(texts)
    packed = {
        "index_size": len(index),
        "entries": [marshal.dumps(tuple(entry)) for entry in entries],
        "offered": sum(map(bool, texts)),
        "numbers": numbers,
        "problems": list(map(tuple, problems)),
        **_triggers(root, trigger_path, numbers),
    }
    return marshal.dumps(packed) + index


def _other_names(agent: Entry) -> list[str]:
    # "Python Testing Expert" can't follow an @, but its file's name can.
    if " " in agent.name:
        return [Path(agent.path).stem.removesuffix(".agent")]
    # `unit-testing-test-automator` is a `*-test-automator`, but `django-backend-expert` is for Django alone.
    parts = agent.name.split("-")
    return [f"*-{'-'.join(parts[at:])}" for at in range(1, len(parts) - 1) if SPELLINGS.keys().isdisjoint(parts[:at])]


def read_entry(root: Path, file: Found) -> tuple[Entry, front_matter.Page]:
    kind, scope, plugin, path = file[:4]
    where = shown_path(root, path)
    parse = _codex_agent if path.endswith(".toml") else front_matter.parse
    page = parse(read_file(Path(path), where), where)
    # Claude Code loads an agent of the project or the user only if it has a name. Elsewhere the file's name serves.
    needs_name = kind == "agent" and not plugin and ".claude" in Path(path).parts
    by_place = Path(path).parent.name if kind == "skill" else Path(path).stem.removesuffix(".agent")
    name = page.fields.get("name", "" if needs_name else by_place)
    if not name or not (page.fields.get("description") or kind == "skill"):
        key = "description" if name else "name"
        raise front_matter.malformed(where, f"has no `{key}`", f"add `{key}: ...` to its front matter")
    if len(name) > MAX_NAME_CHARACTERS or not name.isprintable() or set(name) & set("[]{}<>`$\"'|;"):
        raise front_matter.malformed(where, "its `name` is not a name", "use up to 100 letters, digits and hyphens")
    return Entry(name, kind, scope, path, f"{plugin}:{name}" if plugin else name), page


def _codex_agent(text: str, where: str) -> front_matter.Page:
    from intent_router.probe.ecosystems.parsing import toml_table

    try:
        table = toml_table(text)
    except (ValueError, RecursionError, ImportError) as error:
        raise front_matter.malformed(where, f"can't be read as TOML: {error}", "repair it") from error
    fields = {key: " ".join(value.split()) for key, value in table.items() if isinstance(value, str)}
    return front_matter.Page(fields, str(table.get("developer_instructions", "")))


def shown_path(root: Path, path: str) -> str:
    return Path(path).relative_to(root).as_posix() if Path(path).is_relative_to(root) else path


def _text(name: str, page: front_matter.Page) -> Text:
    described = " ".join(page.fields.get(key, "") for key in ("description", "when_to_use")).replace("\\n", " ")
    # An example's words are as incidental as the body's.
    description, _, examples = described.partition("<example>")
    prose = " ".join(f"\n{page.body}".split("\n```")[::2])
    return Text(name, description, f"{examples} {prose}")


def _triggers(root: Path, path: str | None, numbers: dict[str, int]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    problems: Sequence[Problem] = ()
    try:
        settings = read_settings(Path(path), shown_path(root, path), "agent-triggers") if path else {}
    except IntentError as error:
        problems = error.problems
    triggers = dict(resolved(settings, partial(number_of, numbers)))
    return {
        "triggers": [tuple(trigger) for trigger in triggers.values() if trigger],
        "unused_triggers": [key for key, trigger in triggers.items() if not trigger],
        "actions": action_phrases(settings),
        "trigger_problems": list(map(tuple, problems)),
    }
