"""The packages, for the Pythons that will run an installed skill. Later they may have no network."""

import os
import shutil
import subprocess
import sys

from intent_router.bootstrap import dependencies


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


def prepare(launcher: str) -> list[str]:
    """Install them now. Returns what the user should know."""
    python = skill_python()
    notes = [] if python else ["There is no python3 or python on PATH, which the skills and the hook call."]
    for each in [python, sys.executable] if python and not _is_this_python(python) else [sys.executable]:
        if reason := check(each, launcher, install=True):
            return [*notes, f"The scripts can't run yet with {each}.\n{reason}"]
    return notes


def _is_this_python(python: str) -> bool:
    """A virtual environment's is a link to another Python, with other packages: hence the folder too."""
    return os.path.dirname(python) == os.path.dirname(sys.executable) and os.path.samefile(python, sys.executable)
