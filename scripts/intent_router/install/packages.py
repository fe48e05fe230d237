"""The packages, for the Pythons that will run an installed skill. Later they may have no network."""

import os
import shutil
import subprocess
import sys

from intent_router.bootstrap import dependencies, newer_python
from intent_router.errors import Problem


def skill_python() -> str | None:
    """The one that the skills and the hook call."""
    names = ("python", "python3") if os.name == "nt" else ("python3", "python")
    return next(filter(None, map(shutil.which, names)), None)


def check(python: str, launcher: str, install: bool) -> str:
    """Why the launcher can't start, or nothing."""
    if _is_this_python(python) and dependencies.available():
        return ""
    env = {**os.environ, **({} if install else {"INTENT_AUTO_INSTALL": "off"})}
    done = subprocess.run([python, launcher, "--version"], env=env, stdin=subprocess.DEVNULL, capture_output=True)
    said = [line for line in done.stderr.decode(errors="replace").splitlines() if "intent: installing" not in line]
    return ("\n".join(said) or f"{python} exits with {done.returncode}") if done.returncode else ""


def prepare(launcher: str) -> tuple[list[str], list[Problem]]:
    """Install them now. Returns what the user should know, and why the hook would have no Python to run in."""
    python = skill_python()
    if not python:
        return [], [no_python("PATH", "has neither python3 nor python, which the skills and the hook call")]
    for each in [python] if _is_this_python(python) else [python, sys.executable]:
        reason = check(each, launcher, install=True)
        if reason and "the packages are missing" not in reason:
            return [], [no_python(each, f"can't run the skills and the hook: {reason.splitlines()[0]}")]
        if reason:
            return [f"The scripts can't run yet with {each}.\n{reason}"], []
    return [], []


def no_python(where: str, message: str) -> Problem:
    return Problem("no_python", where, message, f"put Python 3.10 or newer on PATH. {newer_python.HOW_TO_GET_ONE}")


def _is_this_python(python: str) -> bool:
    """A virtual environment's is a link to another Python, with other packages: hence the folder too."""
    return os.path.dirname(python) == os.path.dirname(sys.executable) and os.path.samefile(python, sys.executable)
