"""Decide what an install or an uninstall changes in one folder of skills, and in its harnesses' hooks."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from intent_router import __version__
from intent_router.errors import Problem
from intent_router.install import skills
from intent_router.install.changes import Changes
from intent_router.install.destinations import Place
from intent_router.install.hooks import hooking
from intent_router.workspace.harnesses import HARNESSES, Harness


class Wishes(NamedTuple):
    harnesses: Sequence[Harness]
    skills: Sequence[str]
    hooks: bool
    stop_hook: bool | None = None  # None leaves it as it is.


def by_folder(place: Place, harnesses: Sequence[Harness]) -> dict[str, list[Harness]]:
    """Harnesses that read the same folder share one copy of the skills."""
    shared: dict[str, list[Harness]] = {}
    for harness in harnesses:
        shared.setdefault(place.skill_folders(harness)[0], []).append(harness)
    return shared


def install(place: Place, folder: str, wishes: Wishes) -> Changes:
    changes = Changes(place, folder)
    sources = skills.sources()
    for name in wishes.skills:
        _add_skill(changes, f"{folder}/{name}", sources[name])
    if wishes.hooks:
        for harness in wishes.harnesses:
            hooking.register(changes, harness, wishes.stop_hook)
    if changes.texts or changes.after.files:
        changes.after.version = __version__
        changes.after.harnesses = sorted({*changes.before.harnesses, *(row.name for row in wishes.harnesses)})
    return changes


def uninstall(place: Place, folder: str, wishes: Wishes) -> Changes:
    changes = Changes(place, folder)
    leaving = [harness.name for harness in wishes.harnesses]
    others = [name for name in changes.before.harnesses if name not in leaving and name in HARNESSES]
    if others and wishes.skills:
        changes.notes.append(f"The skills stay in {place.shown(folder)} for {', '.join(others)}.")
    for name in () if others else wishes.skills:
        # SKILL.md goes first, so that no harness loads half a skill.
        recorded = sorted(changes.before.under(f"{folder}/{name}"), key=lambda file: not file.endswith("/SKILL.md"))
        changes.own(dict.fromkeys(recorded))
        if not recorded and skills.is_ours(place.path(f"{folder}/{name}")):
            changes.notes.append(f"{place.shown(f'{folder}/{name}')} stays: remove it the way that it was put there.")

    everything = set(wishes.skills) == set(skills.SKILLS)
    for harness in wishes.harnesses if wishes.hooks else ():
        if everything or not wishes.skills or not hooking.launcher(place, harness, changes.texts):
            hooking.unregister(changes, harness)
        elif hooking.is_registered(place, harness):
            hooking.register(changes, harness, None)  # It may have run from a skill that is going.

    still_use_skills = changes.after.under(folder) and not everything
    if not (still_use_skills or hooking.any_left(changes, wishes.harnesses)):
        changes.after.harnesses = others
    return changes


def _add_skill(changes: Changes, name: str, source: Path) -> None:
    path, shown = changes.place.path(name), changes.place.shown(name)
    recorded = changes.before.under(name) if not path.is_symlink() else []
    if os.path.realpath(path) == os.path.realpath(source):
        return
    if skills.is_ours(path) and not recorded:
        changes.notes.append(f"{shown} was put there another way, and is left as it is. Update it that way.")
    elif skills.lost_its_links(path):
        changes.problems.append(lost_links(shown))
    elif not skills.is_ours(path) and _is_taken(changes, name):
        changes.problems.append(foreign_skill(path, shown))
    else:
        wanted = {f"{name}/{file}": skills.text_of(at) for file, at in skills.contents(source).items()}
        changes.own({**dict.fromkeys(file for file in recorded if file not in wanted), **wanted})


def _is_taken(changes: Changes, name: str) -> bool:
    path = changes.place.path(name)
    if path.is_symlink() or path.is_file():
        return True
    page = path / "SKILL.md"
    return page.is_file() and not changes.before.wrote(f"{name}/SKILL.md", page.read_bytes())


def foreign_skill(path: Path, shown: str) -> Problem:
    triggers = next(path.glob("**/agent-triggers.yaml"), None)
    old = f"{shown}/{triggers.relative_to(path).as_posix()}" if triggers else "its agent-triggers.yaml, if it has one,"
    fix = (
        f"to switch, copy {old} to .intent/agent-triggers.yaml to keep your triggers, "
        "move the folder out of the skills folder, and install again"
    )
    return Problem("foreign_skill", shown, "is a skill of the same name that is not ours; it is left as it is", fix)


def lost_links(shown: str) -> Problem:
    fix = "delete the folder, and run `python install.py` from a checkout, which needs no links"
    return Problem("lost_links", shown, "has no scripts: it was copied without following its links", fix)
