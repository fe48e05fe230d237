"""What one harness finds of ours, in a project and in the user's home, and what stands in its way."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from intent_router.bootstrap.own_command import own_command, quoted
from intent_router.errors import Problem
from intent_router.install import approvals, planning, record, skills
from intent_router.install.destinations import USER, Place
from intent_router.install.hooks import hooking, settings_file, shell_commands, trial
from intent_router.routing.inventory import installed
from intent_router.workspace.harnesses import Harness, Hooks


class Skill(NamedTuple):
    name: str
    scope: str
    path: str
    version: str


class Hook(NamedTuple):
    scope: str
    file: str
    answers: bool


@dataclass
class Checkup:
    harness: Harness
    program: str | None
    skills: list[Skill] = field(default_factory=list)
    hooks: list[Hook] = field(default_factory=list)
    approvals: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def examine(here: Place, harness: Harness) -> Checkup:
    checkup = Checkup(harness, shutil.which(harness.program))
    for place in dict.fromkeys([here, USER]):
        for folder in place.skill_folders(harness):
            _examine_skills(checkup, place, folder)
        _examine_hook(checkup, harness.hooks, place, here.root)
    _examine_plugin(checkup, here.root)
    checkup.problems += _switched_off(harness.hooks, here) if checkup.hooks else ()
    waiting = (hook for hook in checkup.hooks if hook.scope == "project" or harness.hooks.approves_users_hooks)
    if harness.hooks.approval and any(waiting) and not approvals.is_granted(harness, here.root):
        checkup.approvals.append(harness.hooks.approval)
    return checkup


def command(place: Place, *words: str) -> str:
    where = f"--project {quoted(str(place.project))}" if place.project else "--user"
    return " ".join([own_command(), *words, where])


def install_command(place: Place, harness: Harness, *options: str) -> str:
    return f"`{command(place, 'install', *options, '--harness', harness.name)}`"


def _examine_skills(checkup: Checkup, place: Place, folder: str) -> None:
    written = record.load(place, folder)
    for skill in skills.SKILLS:
        name = f"{folder}/{skill}"
        path, shown = place.path(name), place.shown(name)
        if missing := [file for file in written.under(name) if not place.path(file).exists()]:
            message = f"lacks {len(missing)} of its files, such as {missing[0].removeprefix(f'{name}/')}"
            fix = f"run {install_command(place, checkup.harness)}"
            checkup.problems.append(Problem("incomplete", shown, message, fix))
        elif os.path.isfile(path / "SKILL.md"):
            _examine_skill(checkup, place.scope, path, shown)


def _examine_skill(checkup: Checkup, scope: str, path: Path, shown: str) -> None:
    package = skills.package_of(path) / "__init__.py"
    if package.is_file():
        version = re.search(rb'__version__ = "([\w.]{1,30})"', package.read_bytes())
        checkup.skills.append(Skill(path.name, scope, shown, version[1].decode() if version else "unknown"))
    elif skills.is_ours(path):
        fix = f"run {install_command(USER if scope == USER.scope else Place(path.parents[2]), checkup.harness)}"
        checkup.problems.append(Problem("incomplete", shown, f"runs {package.parent}, which is not there", fix))
    elif skills.lost_its_links(path):
        checkup.problems.append(planning.lost_links(shown))
    else:
        checkup.problems.append(planning.foreign_skill(path, shown))


def _examine_hook(checkup: Checkup, hooks: Hooks, place: Place, cwd: Path) -> None:
    harness, where = checkup.harness, place.shown(place.hook_file(hooks))
    text = hooking.current_text(place, hooks)
    broken = hooks.shape != "plugin" and _broken(text, where)
    if broken and (checkup.skills or shell_commands.is_ours(text)):
        checkup.problems.append(broken)
    if not shell_commands.is_ours(text):
        return
    name = hooking.registered_launcher(place, harness)
    fix = f"run {install_command(place, harness)}"
    problem: Problem | None
    if not name:
        problem = Problem("hook_changed", where, "holds a hook that is not as we write it, so it was not run", fix)
    elif not place.path(name).is_file():
        problem = Problem("hook_lost", where, f"runs {place.shown(name)}, which is not there", fix)
    elif place.project and not trial.is_this_copy(place.path(name)):
        message = f"runs {name}, whose scripts differ from these, so it was not run"
        problem = Problem("other_copy", where, message, f"{fix} to upgrade; if you trust it, run its own `doctor`")
    else:
        problem = trial.try_hook(harness, place.path(name), cwd, where)
    checkup.hooks.append(Hook(place.scope, where, not (problem or broken)))
    checkup.problems += [problem] if problem else []


def _examine_plugin(checkup: Checkup, cwd: Path) -> None:
    found = installed.find_files(str(cwd), checkup.harness.name)
    folders = [
        Path(path).parent for kind, _, plugin, path, *_ in found if (kind, plugin) == ("skill", skills.PLUGIN_NAME)
    ]
    for folder in dict.fromkeys(folders):
        _examine_skill(checkup, "plugin", folder, str(folder))
    for root in {folder.parents[1] for folder in folders}:
        where = str(root / "hooks" / "hooks.json")
        problem = trial.try_hook(checkup.harness, root / skills.LAUNCHER, cwd, where)
        checkup.hooks.append(Hook("plugin", where, not problem))
        checkup.problems += [problem] if problem else []


def _broken(text: str, where: str) -> Problem | None:
    try:
        settings_file.read(text)
    except ValueError as error:
        # Some harnesses allow comments.
        if not (isinstance(error, json.JSONDecodeError) and error.doc.startswith(("//", "/*"), error.pos)):
            return Problem("broken_settings", where, f"can't be read as settings: {error}", "repair its JSON")
    return None


def _switched_off(hooks: Hooks, here: Place) -> Iterator[Problem]:
    for place in dict.fromkeys([here, USER]):
        shared = place.hook_file(hooks)
        for name in (shared, shared.replace(".json", ".local.json")):
            if place.path(name).is_file() and re.search(rb'"disableAllHooks":\s*true', place.path(name).read_bytes()):
                yield Problem("hooks_disabled", place.shown(name), "switches every hook off", "remove disableAllHooks")
