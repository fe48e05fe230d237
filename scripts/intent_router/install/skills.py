"""What a skill's folder holds. We may be running from a checkout, from a wheel, or from one copied skill."""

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
MAX_FILE_BYTES = 10 * MEGABYTE


def sources() -> dict[str, Path]:
    """The folder that holds each SKILL.md that we can install."""
    alone = shipped("SKILL.md")
    if alone.is_file():
        named = re.search(r"^name: *(\S+)", text_of(alone), re.MULTILINE)
        return {named[1]: alone.parent} if named and named[1] in SKILLS else {}
    return {name: shipped("skills") / name for name in SKILLS if (shipped("skills") / name / "SKILL.md").is_file()}


def contents(source: Path) -> dict[str, Path]:
    """Every file of a skill that works alone. SKILL.md is last, so that no harness loads half a copy."""
    # From the top level, not through the skill's links: where git makes no links, those are text files.
    files = scripts()
    for name in ("references", "schema"):
        files.update(files_under(shipped(name), name))
    return {**files, "SKILL.md": source / "SKILL.md"}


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


def own_command() -> str:
    """How the user starts this copy."""
    if (PACKAGE / "bundled").is_dir():
        return "intent"
    return f'{"python" if os.name == "nt" else "python3"} "{shipped(LAUNCHER)}"'


def is_ours(folder: Path) -> bool:
    """Whoever put it there."""
    return os.path.isfile(folder / "scripts" / "intent_router" / "__init__.py")


def lost_its_links(folder: Path) -> bool:
    """A copy of one of our skills that was made without following links, or from a checkout that has none."""
    scripts = folder / "scripts"
    if os.path.islink(scripts):
        return not scripts.exists() and os.readlink(scripts).replace(os.sep, "/") == "../../scripts"
    return os.path.isfile(scripts) and scripts.read_bytes().strip() == b"../../scripts"
