"""What a skill's folder holds. We may be running from a checkout, from a wheel, or from one copied skill."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from intent_router.bootstrap.folders import shipped
from intent_router.workspace.inputs import MEGABYTE, read_file

SKILLS = ("intent-router", "agent-detector", "intent-detection")
PLUGIN_NAME = "intent-router"
LAUNCHER = "scripts/intent.py"
PACKAGE = Path(__file__).resolve().parents[1]
PACKAGE_LINE = re.compile(r'^PACKAGE_IN = ("[^"\n]*")', re.MULTILINE)
MAX_FILE_BYTES = 10 * MEGABYTE


def sources() -> dict[str, Path]:
    """The folder that holds each SKILL.md that we can install."""
    alone = shipped("SKILL.md")
    if alone.is_file():
        named = re.search(r"^name: *(\S+)", text_of(alone), re.MULTILINE)
        beside = {name: alone.parent.with_name(name) for name in SKILLS}
        found = {name: folder for name, folder in beside.items() if package_of(folder) == PACKAGE}
        return {**found, named[1]: alone.parent} if named and named[1] in SKILLS else {}
    return {name: shipped("skills") / name for name in SKILLS if (shipped("skills") / name / "SKILL.md").is_file()}


def scripts() -> dict[str, Path]:
    return {LAUNCHER: shipped(LAUNCHER), **dict(files_under(PACKAGE, "scripts/intent_router"))}


def files_under(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__pycache__" or path == PACKAGE / "bundled":
            continue
        if path.is_dir():
            yield from files_under(path, f"{prefix}/{path.name}")
        else:
            yield f"{prefix}/{path.name}", path


def text_of(path: Path) -> str:
    """The same from a checkout on Windows as from any other."""
    return read_file(path, str(path), MAX_FILE_BYTES).replace("\r\n", "\n")


def way_to_package(folder: Path) -> str:
    """From a skill's `scripts` to the folder that holds its package, as its launcher has it."""
    try:
        line = PACKAGE_LINE.search((folder / LAUNCHER).read_text(encoding="utf-8"))
        return str(json.loads(line[1])) if line else "."
    except (OSError, ValueError):
        return "."


def package_of(folder: Path) -> Path:
    return Path(os.path.realpath(folder / "scripts" / way_to_package(folder) / "intent_router"))


def is_ours(folder: Path) -> bool:
    """Whoever put it there."""
    return os.path.isfile(folder / "scripts" / "intent_router" / "__init__.py") or way_to_package(folder) != "."


def lost_its_links(folder: Path) -> bool:
    """A copy of one of our skills that was made without following links, or from a checkout that has none."""
    scripts = folder / "scripts"
    if os.path.islink(scripts):
        return not scripts.exists() and os.readlink(scripts).replace(os.sep, "/") == "../../scripts"
    return os.path.isfile(scripts) and scripts.read_bytes().strip() == b"../../scripts"
