"""Register the hook with a harness, or take it out."""

import json
import os
import stat
from collections.abc import Mapping, Sequence

from intent_router.bootstrap.folders import shipped
from intent_router.errors import Problem
from intent_router.hook.reply import STOP_FLAG
from intent_router.install import skills
from intent_router.install.changes import Changes
from intent_router.install.destinations import USER, Place
from intent_router.install.hooks import registration, settings_file, shell_commands
from intent_router.install.hooks.registration import Entry
from intent_router.workspace.harnesses import DEFAULT_HARNESS, HARNESSES, Harness, Hooks


def launchers(place: Place, harness: Harness) -> list[str]:
    """Every launcher that the hook could run, the harness's own folders first: a skill may come from another tool."""
    folders = dict.fromkeys(folder for row in (harness, *HARNESSES.values()) for folder in place.skill_folders(row))
    return [f"{folder}/{skill}/{skills.LAUNCHER}" for folder in folders for skill in skills.SKILLS]


def launcher(place: Place, harness: Harness, pending: Mapping[str, str | None]) -> str | None:
    """The first that is there once the pending changes are made."""
    for name in launchers(place, harness):
        path = place.path(name)
        if pending.get(name) or (name not in pending and path.is_file() and skills.is_ours(path.parents[1])):
            return name
    return None


def runs_from_users_skill() -> bool:
    running = os.path.realpath(shipped(skills.LAUNCHER))
    users = (os.path.realpath(USER.path(name)) for name in launchers(USER, DEFAULT_HARNESS))
    return shipped("SKILL.md").is_file() and running in users


def current_text(place: Place, hooks: Hooks) -> str:
    return text_at(place, place.hook_file(hooks))


def text_at(place: Place, name: str) -> str:
    """With its BOM and line endings. Bytes that are not UTF-8 are kept apart, for `_merged` to refuse."""
    path = place.path(name)
    return path.read_bytes().decode("utf-8", "surrogateescape") if os.path.isfile(path) else ""


def is_registered(place: Place, harness: Harness) -> bool:
    return shell_commands.is_ours(current_text(place, harness.hooks))


def registered_launcher(place: Place, harness: Harness) -> str | None:
    """The one that answers prompts, if the hook is as we write it."""
    hooks = harness.hooks
    text = current_text(place, hooks).replace("\r\n", "\n")
    for name in launchers(place, harness):
        if hooks.shape == "plugin":
            found = text == registration.own_file(place, harness, name, stop=False)
        else:
            command = registration.entries(place, harness, name, stop=False)[hooks.prompt][hooks.command_key]
            found = f'"{hooks.prompt}"' in text and _holds(text, command)
        if found:
            return name
    return None


def _holds(text: str, command: str) -> bool:
    """Without parsing, which comments would prevent."""
    return any(json.dumps(command, ensure_ascii=escaped) in text for escaped in (False, True))


def any_left(changes: Changes, harnesses: Sequence[Harness]) -> bool:
    texts = (
        changes.texts.get(changes.place.hook_file(row.hooks), current_text(changes.place, row.hooks))
        for row in harnesses
    )
    return any(map(shell_commands.is_ours, texts))


def register(changes: Changes, harness: Harness, stop: bool | None) -> None:
    place, hooks = changes.place, harness.hooks
    name, script = place.hook_file(hooks), launcher(place, harness, changes.texts)
    if not script:
        if not changes.problems:
            fix = "install the skills too, or find them with --project DIR or --user. The plugin has its own hook"
            changes.problems.append(Problem("no_skill", place.shown(changes.folder), "has no skill of ours", fix))
        return
    if stop is None:
        stop = STOP_FLAG in current_text(place, hooks)
    if not hooks.file_is_ours:
        _merge(changes, hooks, registration.entries(place, harness, script, stop))
        return
    changes.own({name: registration.own_file(place, harness, script, stop)})
    if name in changes.kept and not is_registered(place, harness):
        fix = "rename it, and install again"
        changes.problems.append(Problem("foreign_hook", place.shown(name), "is not ours; it is left as it is", fix))
        changes.kept.remove(name)


def unregister(changes: Changes, harness: Harness) -> None:
    name = changes.place.hook_file(harness.hooks)
    if not harness.hooks.file_is_ours and is_registered(changes.place, harness):
        _merge(changes, harness.hooks, {})
    elif name in changes.before.files:
        changes.own({name: None})


def _merge(changes: Changes, hooks: Hooks, wanted: Mapping[str, Entry]) -> None:
    place, name = changes.place, changes.place.hook_file(hooks)
    old = current_text(place, hooks)
    try:
        new = _merged(changes, name, old, wanted, hooks.shape == "nested")
        if new != old:
            check_writable(place, name)
            changes.texts[name] = new
    except ValueError as error:
        added_by_hand = wanted and all(
            f'"{event}"' in old and _holds(old, wanted[event]["command"]) for event in wanted
        )
        if not added_by_hand:
            changes.problems.append(_left_alone(place.shown(name), error, wanted, hooks.shape == "nested"))


def _merged(changes: Changes, name: str, old: str, wanted: Mapping[str, Entry], nested: bool) -> str | None:
    old.encode()  # Raises for what was not UTF-8.
    path, was_empty = changes.place.path(name), changes.after.was_empty
    if not shell_commands.is_ours(old):
        for key in [key for key in was_empty if key.partition("#")[0] == name]:
            del was_empty[key]
        was_empty.update({f"{name}#{key}": "" for key in settings_file.empty_keys(old)})
        if path.is_file() and _is_empty(old):
            was_empty[name] = old
    keep = [key.partition("#")[2] for key in was_empty if key.startswith(f"{name}#")]
    new = settings_file.with_entries(old, wanted, keep, nested)
    if not _is_empty(new):
        return new
    if name in was_empty and _is_empty(was_empty[name]):
        return was_empty[name]
    return new if path.is_symlink() else None


def _is_empty(text: str) -> bool:
    return settings_file.read(text) in ({}, {"version": 1})


def check_writable(place: Place, name: str) -> None:
    path = place.path(name)
    if path.is_symlink() and not path.exists():
        raise ValueError("it is a link to nothing")
    if path.exists() and not (path.is_file() and path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise ValueError("it is not a file that can be written")
    if place.project and os.path.realpath(path) == os.path.realpath(USER.path(name)):
        raise ValueError("it leads to your settings for all projects (use --user for those)")


def _left_alone(shown: str, error: ValueError, wanted: Mapping[str, Entry], nested: bool) -> Problem:
    reason = str(error)
    if isinstance(error, json.JSONDecodeError):
        reason = f"it has comments or is not valid JSON (line {error.lineno}: {error.msg})"
    elif isinstance(error, UnicodeError):
        reason = "it is not UTF-8"
    lines = settings_file.with_entries("", wanted, (), nested).rstrip()
    fix = f"add these lines to it:\n{lines}" if wanted else f"remove the hooks that run {skills.LAUNCHER} from it"
    return Problem("settings_left_alone", shown, f"is left alone, because {reason}", fix)
