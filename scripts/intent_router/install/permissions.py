"""Claude Code's permission rules for the commands that run nothing of the repository's.

A skill's `allowed-tools` lasts one turn, so without these, `answer` asks for approval just after the user has answered.
A rule must name the launcher by its absolute path, so a project's go in the settings file that is not shared.
"""

import os
import re

from intent_router.errors import Problem
from intent_router.install import skills
from intent_router.install.changes import Changes
from intent_router.install.destinations import Place
from intent_router.install.hooks import hooking, json_edits, settings_file
from intent_router.workspace.harnesses import DEFAULT_HARNESS

# Never `verify`, `check` or `plan`, which run the repository's commands, nor `decide`, which is a person's to approve.
COMMANDS = {
    "intent-router": ("probe", "emit", "answer", "show", "list", "why", "requirements"),
    "agent-detector": ("route", "project"),
    "intent-detection": ("route", "agents list"),
}
INBOX_RULE = "Edit(./.intent/inbox/**)"
_ALLOW = ("permissions", "allow")
_OURS = re.compile(
    "|".join(
        rf'\w+\(python3? ".*[/\\]{skill}/{re.escape(skills.LAUNCHER)}" ({"|".join(commands)}) \*\)'
        for skill, commands in COMMANDS.items()
    )
)


def file_name(place: Place) -> str:
    return ".claude/settings.local.json" if place.project else ".claude/settings.json"


def are_granted(place: Place) -> bool:
    return INBOX_RULE in hooking.text_at(place, file_name(place))


def update(changes: Changes, grant: bool) -> None:
    """Leave the rules of the skills that will be there, or none of ours."""
    place, name = changes.place, file_name(changes.place)
    wanted = _rules(changes) if grant else []
    if not (wanted or are_granted(place)):
        return
    old = changes.texts.get(name, hooking.text_at(place, name)) or ""
    try:
        new = _with_rules("{}\n" if settings_file.is_blank(old) else old, wanted)
        if new != old:
            hooking.check_writable(place, name)
            changes.texts[name] = new if settings_file.read(new) or place.path(name).is_symlink() else None
    except ValueError as error:
        fix = "\n".join(["add these to `permissions.allow`:", *wanted]) if wanted else "remove our rules from it"
        changes.problems.append(Problem("settings_left_alone", place.shown(name), f"is left alone: {error}", fix))


def _rules(changes: Changes) -> list[str]:
    calls = ["Bash(python3", *(["Bash(python", "PowerShell(python"] if os.name == "nt" else [])]
    rules = []
    for skill, commands in COMMANDS.items():
        name = f"{changes.place.skill_folders(DEFAULT_HARNESS)[0]}/{skill}"
        path = changes.place.path(name).absolute()
        if changes.texts.get(f"{name}/{skills.LAUNCHER}", skills.is_ours(path)):
            script = f"{path.as_posix()}/{skills.LAUNCHER}"
            rules += [f'{call} "{script}" {command} *)' for call in calls for command in commands]
    return [*rules, INBOX_RULE] if rules else []


def _with_rules(text: str, wanted: list[str]) -> str:
    text.encode()  # Raises for what was not UTF-8.
    section = settings_file.read(text).get("permissions", {})
    present = section.get("allow", []) if isinstance(section, dict) else None
    if not isinstance(present, list):
        raise ValueError("its `permissions.allow` is not a list")
    for at, rule in reversed(list(enumerate(present))):
        if rule not in wanted and (rule == INBOX_RULE or _OURS.fullmatch(str(rule))):
            text = json_edits.remove_and_prune(text, [*_ALLOW, at])
    for rule in wanted:
        if rule not in present:
            text = json_edits.append(json_edits.with_list(text, _ALLOW), _ALLOW, rule)
    return text
