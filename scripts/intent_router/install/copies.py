"""The files of an installed skill. One skill in a place holds the package, and the others' launchers point to it."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from intent_router.bootstrap.folders import shipped
from intent_router.install import host_tools, skills


def whole() -> dict[str, str]:
    """All but the SKILL.md of a skill that works alone."""
    # From the top level, not through a skill's links: where git makes no links, those are text files.
    files = [*skills.scripts().items(), *_shipped("references", "schema")]
    return {**host_tools.SETTINGS, **{name: text_to_install(path) for name, path in files}}


def sharing(whole: dict[str, str], page: str, folder: Path, holder: Path) -> dict[str, str]:
    """Those that a skill in `folder` needs beside its SKILL.md, `page`, when `holder` has the package."""
    wanted = ["references/", "schema/"] if "references/" in page else ["schema/examples/"] if "schema/" in page else []
    files = {name: text for name, text in whole.items() if name.startswith((*wanted, *host_tools.SETTINGS))}
    scripts, shared = (os.path.realpath(each / "scripts") for each in (folder, holder))
    same_drive = Path(scripts).drive == Path(shared).drive
    way = Path(os.path.relpath(shared, scripts) if same_drive else shared).as_posix()
    return {**files, skills.LAUNCHER: pointed_at(whole[skills.LAUNCHER], way)}


def pointed_at(launcher: str, way: str) -> str:
    return skills.PACKAGE_LINE.sub(lambda _: f"PACKAGE_IN = {json.dumps(way)}", launcher)


def text_to_install(path: Path) -> str:
    return host_tools.marked(skills.text_of(path), path.suffix)


def _shipped(*names: str) -> Iterable[tuple[str, Path]]:
    return (file for name in names for file in skills.files_under(shipped(name), name))
