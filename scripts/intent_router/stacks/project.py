"""What a project is built with: found once, and again when a manifest changes, after a day, or on request."""

import json
import os
import time
from pathlib import Path
from typing import Any, NamedTuple

from intent_router.workspace.cache import keep, recall, stamp

MAX_AGE_SECONDS = 24 * 60 * 60
CONTEXTS = ".claude/project-contexts"


class Project(NamedTuple):
    # Each stack's name, its folder, and the file that shows it.
    stacks: list[tuple[str, str, str]]
    # Each stack whose kind of file is here, with the one edited last.
    patterns: dict[str, str]
    tests: list[str]
    priority: list[str]
    detected_at: float
    cached: bool

    def near(self, places: list[str]) -> list[tuple[str, str, str]]:
        """In a repository of several parts, the stacks of those that hold these paths; else all."""
        inner = [found for found in self.stacks if found[1] and any(f"{p}/".startswith(f"{found[1]}/") for p in places)]
        return inner or self.stacks


def context_file(root: Path, name: str) -> str:
    return f"{CONTEXTS}/{root.name}/{name}"


def load_project(root: Path, refresh: bool = False) -> Project:
    settings = context_file(root, "project-config.yaml")
    kept: dict[str, Any] = {} if refresh else json.loads(recall("project", str(root)) or "{}")
    cached = bool(kept) and 0 <= time.time() - kept["detected_at"] < MAX_AGE_SECONDS
    cached = cached and kept["key"] == _key(root, [settings, *kept["watched"]])
    if not cached:
        from intent_router.stacks.detection import detect

        kept = detect(root, settings)
        kept |= {"detected_at": time.time(), "key": _key(root, [settings, *kept["watched"]])}
        keep("project", str(root), "", json.dumps(kept).encode())
    stacks = [(name, folder, shown_by) for name, folder, shown_by in kept["stacks"]]
    return Project(stacks, kept["patterns"], kept["tests"], kept["priority"], kept["detected_at"], cached)


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []


def _key(root: Path, watched: list[str]) -> str:
    """The names at the top tell of a new manifest."""
    return ascii([names_in(root), *(stamp(root, path) for path in watched)])
