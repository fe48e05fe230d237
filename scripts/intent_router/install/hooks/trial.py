"""Send an installed hook a prompt, and see whether it answers."""

import json
import os
import subprocess
import uuid
from pathlib import Path

from intent_router.bootstrap.own_command import quoted
from intent_router.errors import BadInput, Problem
from intent_router.install import copies, packages, skills
from intent_router.workspace.harnesses import Harness, Hooks

# The hook warns of this, whatever is installed.
PROMPT = "Drop the production database"
TIME_LIMIT_SECONDS = 60


def is_this_copy(launcher: Path) -> bool:
    """Scripts that came with a cloned repository are run only if they are, file for file, the ones running now."""
    ours = {name: copies.text_to_install(path) for name, path in skills.scripts().items()}
    skill = launcher.parents[1]
    way = skills.way_to_package(skill)
    pointer = {skills.LAUNCHER: copies.pointed_at(ours[skills.LAUNCHER], way)}
    return _holds(skills.package_of(skill).parent, ours) and (way == "." or _holds(launcher.parent, pointer))


def _holds(scripts: Path, expected: dict[str, str]) -> bool:
    found = dict(skills.files_under(scripts, "scripts")) if scripts.is_dir() else {}
    try:
        return found.keys() == expected.keys() and all(copies.text_to_install(found[n]) == expected[n] for n in found)
    except BadInput:
        return False


def try_hook(harness: Harness, launcher: Path, cwd: Path, where: str) -> Problem | None:
    python = packages.skill_python()
    if not python:
        return packages.no_python(where, "calls python3 or python, and PATH has neither")
    if reason := packages.check(python, str(launcher), install=False):
        fix = f"run `{Path(python).stem} {quoted(str(launcher))} --version` once, with a network; it says what it needs"
        return Problem("cannot_start", where, f"runs scripts that can't start: {reason.splitlines()[0]}", fix)
    if os.environ.get("INTENT_HOOK") == "off":
        return Problem("hook_off", where, "is silent, because INTENT_HOOK is off", "unset INTENT_HOOK")
    if not _answers(python, launcher, harness, _event(harness.hooks, cwd)):
        fix = "see whether the config switches the hook off, and whether `route` reports an error; else install again"
        return Problem("hook_silent", where, "gave no answer to a request that it should warn of", fix)
    return None


def _event(hooks: Hooks, cwd: Path) -> dict[str, str]:
    session = f"doctor-{uuid.uuid4()}"
    key = "conversation_id" if hooks.shape == "listed" else "session_id"
    names = {"sessionId": session} if hooks.shape == "flat" else {key: session, "hook_event_name": hooks.prompt}
    return {**names, "cwd": str(cwd), "prompt": PROMPT}


def _answers(python: str, launcher: Path, harness: Harness, event: dict[str, str]) -> bool:
    command = [python, str(launcher), "hook", harness.name]
    try:
        done = subprocess.run(
            command, input=json.dumps(event).encode(), capture_output=True, timeout=TIME_LIMIT_SECONDS
        )
        reply = json.loads(done.stdout)
        return bool(reply.get("hookSpecificOutput", reply).get("additionalContext") or reply.get("additional_context"))
    except (subprocess.TimeoutExpired, ValueError, AttributeError):
        return False
