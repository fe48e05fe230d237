"""Decide what an install or an uninstall changes in each folder of skills, and in its harnesses' settings."""

import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from intent_router import __version__
from intent_router.errors import Problem
from intent_router.install import copies, permissions, skills
from intent_router.install.changes import Changes
from intent_router.install.destinations import Place
from intent_router.install.hooks import hooking
from intent_router.install.record import name_beside
from intent_router.workspace.harnesses import DEFAULT_HARNESS, HARNESSES, Harness


class Wishes(NamedTuple):
    harnesses: Sequence[Harness]
    skills: Sequence[str]
    hooks: bool
    # None leaves these as they are.
    stop_hook: bool | None = None
    permissions: bool | None = None


def by_folder(place: Place, harnesses: Sequence[Harness]) -> dict[str, list[Harness]]:
    """Harnesses that read the same folder share the skills in it."""
    shared: dict[str, list[Harness]] = {}
    for harness in harnesses:
        shared.setdefault(place.skill_folders(harness)[0], []).append(harness)
    return shared


def install(place: Place, wishes: Wishes) -> Iterator[Changes]:
    """Make each folder's changes before asking for the next: one folder may be a link to another.

    Skills that are installed already are upgraded too, asked for or not, since all of them run one package.
    """
    chosen = by_folder(place, wishes.harnesses)
    folders = _every_folder(place, chosen)
    names = [
        name
        for changes in folders
        for skill in skills.SKILLS
        if _is_installed(changes, name := f"{changes.folder}/{skill}")
        or (changes.folder in chosen and skill in wishes.skills)
    ]
    copier = _Copier(folders, names) if wishes.skills else None
    for changes in (Changes(place, each.folder) for each in folders):
        asked = chosen.get(changes.folder, [])
        if copier:
            copier.copy_into(changes)
        for row in HARNESSES.values() if wishes.hooks else ():
            if row in asked:
                hooking.register(changes, row, wishes.stop_hook)
            elif copier and row.name in changes.before.harnesses and hooking.is_registered(place, row):
                hooking.register(changes, row, None)
        if DEFAULT_HARNESS in asked and wishes.permissions is not None:
            permissions.update(changes, wishes.permissions)
        if changes.texts or (asked and changes.after.files):
            changes.after.version = __version__
            changes.after.harnesses = sorted({*changes.before.harnesses, *(row.name for row in asked)})
        yield changes


def uninstall(place: Place, wishes: Wishes) -> Iterator[Changes]:
    chosen = by_folder(place, wishes.harnesses)
    folders = _every_folder(place, chosen)
    leaving = [harness.name for harness in wishes.harnesses]
    others = {
        changes.folder: [name for name in changes.before.harnesses if name not in leaving and name in HARNESSES]
        for changes in folders
    }
    left = (each.folder for each in folders if each.folder in chosen or set(each.before.harnesses) & set(leaving))
    going = [f"{folder}/{skill}" for folder in left if not others[folder] for skill in wishes.skills]
    _move_package(folders, going)

    everything = set(wishes.skills) == set(skills.SKILLS)
    # If the package moves, it is written before it is removed.
    for changes in sorted(folders, key=lambda changes: not any(changes.texts.values())):
        folder, asked = changes.folder, chosen.get(changes.folder, [])
        if asked and others[folder] and wishes.skills:
            changes.notes.append(f"The skills stay in {place.shown(folder)} for {', '.join(others[folder])}.")
        for name in (name for name in going if name.startswith(f"{folder}/")):
            # SKILL.md goes first, so that no harness loads half a skill.
            recorded = sorted(changes.before.under(name), key=lambda file: not file.endswith("/SKILL.md"))
            changes.own(dict.fromkeys(recorded))
            if asked and not recorded and skills.is_ours(place.path(name)):
                changes.notes.append(f"{place.shown(name)} stays: remove it the way that it was put there.")

        for harness in asked if wishes.hooks else ():
            if everything or not wishes.skills or not hooking.launcher(place, harness, changes.texts):
                hooking.unregister(changes, harness)
            elif hooking.is_registered(place, harness):
                hooking.register(changes, harness, None)  # It may have run from a skill that is going.
        if DEFAULT_HARNESS in asked and wishes.skills and permissions.are_granted(place):
            permissions.update(changes, not everything)

        still_use_skills = changes.after.under(folder) and not everything
        if not (still_use_skills or hooking.any_left(changes, asked)):
            changes.after.harnesses = others[folder]
        yield changes


def _every_folder(place: Place, chosen: Collection[str]) -> list[Changes]:
    """`.agents` is first, and so gets the package: Codex's sandbox can't write there, and hooks run outside it."""
    records = {folder: place.path(name_beside(folder)).resolve() for folder in by_folder(place, [*HARNESSES.values()])}
    # Where `.claude` is a link to `.agents`, the other folder is the chosen one again.
    others = (folder for folder in records if records[folder] not in map(records.get, chosen))
    return [Changes(place, folder) for folder in sorted([*chosen, *others])]


def _is_installed(changes: Changes, name: str) -> bool:
    return bool(changes.before.under(name)) and os.path.isfile(changes.place.path(f"{name}/SKILL.md"))


def _move_package(folders: list[Changes], going: list[str]) -> None:
    """To a skill that stays, if the one that holds it is going."""
    place = folders[0].place
    staying = [
        name
        for changes in folders
        for skill in skills.SKILLS
        if _is_installed(changes, name := f"{changes.folder}/{skill}") and name not in going
    ]
    lost = {place.path(name).resolve() for name in going}
    if any(skills.package_of(place.path(name)).parents[1] in lost for name in staying):
        copier = _Copier(folders, staying)
        for changes in folders:
            copier.copy_into(changes)


class _Copier:
    """Writes these skills, each named with its folder, so that they share one package."""

    def __init__(self, folders: list[Changes], names: list[str]) -> None:
        self.names = {each.folder: [name for name in names if name.startswith(f"{each.folder}/")] for each in folders}
        # Read now: the copy that is running may be one that goes.
        self.whole = copies.whole()
        self.sources = skills.sources()
        self.pages = {skill: skills.text_of(folder / "SKILL.md") for skill, folder in self.sources.items()}
        ours = [each.place.path(name) for each in folders for name in self.names[each.folder] if _is_free(each, name)]
        self.holder = min(ours, key=lambda path: not _is_running(path), default=Path())

    def copy_into(self, changes: Changes) -> None:
        for name in self.names[changes.folder]:
            path, shown = changes.place.path(name), changes.place.shown(name)
            if _is_running(path):
                continue
            if _is_free(changes, name):
                self._copy(changes, name)
            elif skills.is_ours(path):
                changes.notes.append(f"{shown} was put there another way, and is left as it is. Update it that way.")
            else:
                changes.problems.append(
                    lost_links(shown) if skills.lost_its_links(path) else foreign_skill(path, shown)
                )

    def _copy(self, changes: Changes, name: str) -> None:
        path = changes.place.path(name)
        skill, launcher = name.rpartition("/")[2], path / skills.LAUNCHER
        keeps_its_page = skill not in self.sources or self.sources[skill] == path.resolve()
        page = skills.text_of(path / "SKILL.md") if keeps_its_page else self.pages[skill]
        # A launcher that the user edited stays, so we can't point it elsewhere.
        edited = launcher.is_file() and not changes.before.wrote(f"{name}/{skills.LAUNCHER}", launcher.read_bytes())
        alone = path == self.holder or (edited and skills.way_to_package(path) == ".")
        files = self.whole if alone else copies.sharing(self.whole, page, path, self.holder)
        wanted = {f"{name}/{file}": text for file, text in files.items()}
        outdated = [file for file in changes.before.under(name) if file not in wanted and file != f"{name}/SKILL.md"]
        # SKILL.md is last, so that no harness loads half a copy.
        changes.own({**wanted, **dict.fromkeys(outdated), **({} if keeps_its_page else {f"{name}/SKILL.md": page})})


def _is_running(skill: Path) -> bool:
    return Path(os.path.realpath(skill / "scripts" / "intent_router")) == skills.PACKAGE


def _is_free(changes: Changes, name: str) -> bool:
    """Whether we may write a skill there: it is one that we installed, or nobody's."""
    path = changes.place.path(name)
    if skills.is_ours(path):
        return bool(changes.before.under(name)) and not path.is_symlink()
    return not (skills.lost_its_links(path) or _is_taken(changes, name))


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
