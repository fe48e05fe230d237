"""Look through a project for its stacks and test runners. `stacks.project` keeps the result."""

import json
import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from intent_router.stacks.technologies import STACKS, TEST_RUNNERS, stack_of
from intent_router.workspace.files import read_text

# The hook may be the first to ask, in a folder of any size, so this is a bounded look and not a full listing.
MAX_DEPTH = 6
MAX_ENTRIES = 8_000
MAX_MANIFEST_DEPTH = 2
# What lies in these is not the project's own stack.
_FOREIGN = ("node_modules", "vendor", "third_party", "venv", "__pycache__", "dist", "build", "target", "Pods")
_SAMPLES = ("fixtures", "testdata", "examples", "example", "samples", "docs")


def detect(root: Path, settings: str) -> dict[str, Any]:
    """`stacks` come in the order in which their files were last edited; `watched` is what would change the result."""
    files = list(_walk(root))
    folders: dict[str, dict[str, str]] = {}
    for path in files:
        folder, _, name = path.rpartition("/")
        if folder.count("/") < MAX_MANIFEST_DEPTH:
            folders.setdefault(folder, {})[name.lower()] = path
    latest = _latest(root, files)
    stacks: list[tuple[str, str, str]] = []
    runners: dict[str, None] = {}
    for folder, names in folders.items():
        stacks += [(name, folder, file) for name, file in _stacks(root, names).items() if _is_new(name, folder, stacks)]
        runners |= {runner: None for runner, marks in TEST_RUNNERS.items() if _shown_by(root, names, marks)}
    if "vue" in latest and all(name != "vue" for name, _, _ in stacks):
        stacks.append(("vue", "", latest["vue"][1]))
    stacks.sort(key=lambda found: (bool(found[1]), -latest.get(found[0], (0, ""))[0]))
    manifests = {mark.partition("=")[0] for stack in STACKS.values() for mark in stack.manifests.split()}
    return {
        "stacks": stacks,
        "patterns": {name: path for name, (_, path) in sorted(latest.items(), key=lambda item: -item[1][0])},
        "tests": list(runners),
        "priority": _priority(root, settings),
        "watched": [path for names in folders.values() for name, path in names.items() if name in manifests],
    }


def _walk(root: Path) -> Iterator[str]:
    waiting, seen = deque([""]), 0
    while waiting and seen < MAX_ENTRIES:
        folder = waiting.popleft()
        try:
            entries = sorted(os.scandir(root / folder), key=lambda entry: entry.name)
        except OSError:
            continue
        seen += len(entries)
        for entry in entries:
            if entry.name.startswith(".") or entry.name in _FOREIGN or entry.name in _SAMPLES:
                continue
            if not entry.is_dir(follow_symlinks=False):
                yield folder + entry.name
            elif folder.count("/") < MAX_DEPTH:
                waiting.append(f"{folder}{entry.name}/")


def _latest(root: Path, files: list[str]) -> dict[str, tuple[int, str]]:
    endings = tuple(ending for stack in STACKS.values() for ending in stack.endings.split())
    latest: dict[str, tuple[int, str]] = {}
    for path in files:
        if path.lower().endswith(endings) and (name := stack_of(path)):
            try:
                edited = os.lstat(os.path.join(root, path)).st_mtime_ns
            except OSError:
                continue
            latest[name] = max(latest.get(name, (0, "")), (edited, path))
    return latest


def _stacks(root: Path, names: dict[str, str]) -> dict[str, str]:
    shown = {name: file for name, stack in STACKS.items() if (file := _shown_by(root, names, stack.manifests))}
    hidden = {hidden for name in shown for hidden in STACKS[name].hides.split()}
    return {name: file for name, file in shown.items() if name not in hidden}


def _is_new(name: str, folder: str, found: list[tuple[str, str, str]]) -> bool:
    """Not just a part of what a folder above already showed, as `android/` is of a Flutter app."""
    above = [known for known, place, _ in found if not place or folder.startswith(f"{place}/")]
    return not any(name == known or (name != "react" and name in STACKS[known].hides.split()) for known in above)


def _shown_by(root: Path, names: dict[str, str], marks: str) -> str:
    for mark in marks.split():
        name, _, text = mark.partition("=")
        path = (
            next((names[real] for real in names if real.endswith(name[1:])), "") if name[0] == "*" else names.get(name)
        )
        if path and (not text or text in _contents(root, path)):
            return path
    return ""


def _contents(root: Path, path: str) -> str | list[str]:
    """A manifest's text without white space. Of a package.json only the dependencies: a script may be called `next`."""
    text = (read_text(root, path) or "").lower()
    if not path.endswith("package.json"):
        return "".join(text.split())
    try:
        sections = [value for key, value in json.loads(text).items() if key.endswith("dependencies")]
        return [name for section in sections for name in section]
    except (ValueError, AttributeError, TypeError, RecursionError):
        return []


def _priority(root: Path, settings: str) -> list[str]:
    """The `priority` list of a `project-config.yaml`, at its top or under `agents`."""
    if not (text := read_text(root, settings)):
        return []
    from intent_router.formats import yaml_reader

    value = yaml_reader.parse(text, settings, {}).value
    for key in ("agents", "priority"):
        if isinstance(value, dict):
            value = value.get(key, value)
    return [name for name in value if isinstance(name, str)] if isinstance(value, list) else []
