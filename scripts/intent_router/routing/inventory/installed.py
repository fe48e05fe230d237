"""Find the files of installed agents and skills. The hook does this at every prompt, so it opens none of them."""

import json
import os
import stat
from collections.abc import Iterator
from typing import Any

from intent_router.bootstrap.folders import INTENT_DIR, config_dir
from intent_router.workspace.harnesses import DEFAULT_HARNESS, HARNESSES, user_path, user_skill_folders

# Kind, scope, plugin, path, and the size and times that change whenever the content does.
Found = tuple[str, str, str, str, int, int, int]

MAX_DEPTH = 4
TRIGGERS = "agent-triggers.yaml"
_BESIDE_SKILL = f".claude/skills/intent-detection/patterns/{TRIGGERS}"
_NEVER_ENTERED = ("node_modules", "marketplaces", "__pycache__")


def find_files(root: str, harness: str | None = None) -> list[Found]:
    """The project's, the user's, then the plugins': the order in which one name hides another."""
    found: list[Found] = []
    seen: set[str] = set()
    with_toml = (os.path.join(root, ".codex", "agents"), user_path(".codex/agents"))
    for kind, scope, plugin, place in _places(root, harness):
        if place not in seen:
            seen.add(place)
            endings: tuple[str, ...] = () if kind == "agent" and harness == "codex" else (".md", ".MD")
            found += _walk([place], (kind, scope, plugin), (*endings, ".toml") if place in with_toml else endings)
    return found


def trigger_file(root: str) -> tuple[str, int, int, int] | None:
    """The first trigger file that exists, with its size and times."""
    project = (f"{root}/{INTENT_DIR}/{TRIGGERS}", f"{root}/{_BESIDE_SKILL}")
    for path in (*project, f"{config_dir()}/{TRIGGERS}", user_path(_BESIDE_SKILL)):
        if status := _regular(path):
            return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


def _places(root: str, harness: str | None) -> Iterator[tuple[str, str, str, str]]:
    rows = [HARNESSES[harness]] if harness else list(HARNESSES.values())
    for row in rows:
        yield from (("agent", "project", "", os.path.join(root, *folder.split("/"))) for folder in row.agents)
        yield from (("skill", "project", "", os.path.join(root, *folder.split("/"))) for folder in row.skills)
    for row in rows:
        yield from (("agent", "user", "", user_path(folder)) for folder in row.user_agents)
        yield from (("skill", "user", "", user_path(folder)) for folder in user_skill_folders(row))
    for name, folder in _plugins(root) if DEFAULT_HARNESS in rows else ():
        manifest = _mapping(os.path.join(folder, ".claude-plugin", "plugin.json"))
        for kind in ("agent", "skill"):
            for below in (f"{kind}s", *_as_list(manifest.get(f"{kind}s"), str)):
                yield kind, "plugin", name, os.path.normpath(os.path.join(folder, below))


def _walk(paths: list[str], source: tuple[str, str, str], endings: tuple[str, ...], depth: int = 0) -> Iterator[Found]:
    """Each path is an agent's file, a skill's folder, or a folder of more."""
    kind, scope, plugin = source
    for path in paths:
        file = path if kind == "agent" else f"{path}{os.sep}SKILL.md"
        status = _regular(file) if file.endswith(endings) else None
        if status or (kind == "skill" and (status := _regular(file := f"{path}{os.sep}skill.md"))):
            yield kind, scope, plugin, file, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        elif depth < MAX_DEPTH:
            yield from _walk(_children(path), source, endings, depth + 1)


def _children(folder: str) -> list[str]:
    try:
        names = sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
    folder += os.sep
    return [folder + name for name in names if name[0] != "." and name not in _NEVER_ENTERED]


def _regular(path: str) -> os.stat_result | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _plugins(root: str) -> Iterator[tuple[str, str]]:
    """The name and folder of each Claude Code plugin that is installed for this project and not switched off."""
    home = user_path(".claude/plugins")
    record = _mapping(os.path.join(home, "installed_plugins.json")).get("plugins")
    if not isinstance(record, dict):
        yield from _unrecorded_plugins(home)
        return
    enabled: dict[str, Any] = {}
    for folder, name in ((user_path(".claude"), ""), (f"{root}/.claude", ""), (f"{root}/.claude", ".local")):
        for switches in _as_list(_mapping(f"{folder}/settings{name}.json").get("enabledPlugins"), dict):
            enabled |= switches
    for key, installs in record.items():
        for install in _as_list(installs, dict) if enabled.get(key, True) else ():
            if isinstance(install.get("installPath"), str) and install.get("projectPath", root) == root:
                yield key.partition("@")[0], install["installPath"]


def _unrecorded_plugins(folder: str, depth: int = 0) -> Iterator[tuple[str, str]]:
    if depth and any(os.path.isdir(os.path.join(folder, mark)) for mark in (".claude-plugin", "agents", "skills")):
        # At the greatest depth the path is cache/MARKETPLACE/PLUGIN/VERSION.
        yield os.path.basename(os.path.dirname(folder) if depth == MAX_DEPTH else folder), folder
    elif depth < MAX_DEPTH:
        for child in _children(folder):
            yield from _unrecorded_plugins(child, depth + 1)


def _mapping(path: str) -> dict[str, Any]:
    """A harness's own JSON file. If that is broken, the harness reports it."""
    if not _regular(path):
        return {}
    try:
        with open(path, "rb") as file:
            value = json.load(file)
    except (OSError, ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _as_list(value: Any, kind: type) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, kind)]
