"""The packages, for the Pythons that will run an installed skill. Later they may have no network."""

import os
import shutil
import subprocess
import sys


def skill_python() -> str | None:
    """The one that the skills and the hook call."""
    names = ("python", "python3") if os.name == "nt" else ("python3", "python")
    return next(filter(None, map(shutil.which, names)), None)


def check(python: str, launcher: str, install: bool) -> str:
    """Why the launcher can't start, or nothing."""
    env = {**os.environ, **({} if install else {"INTENT_AUTO_INSTALL": "off"})}
    done = subprocess.run([python, launcher, "--version"], env=env, stdin=subprocess.DEVNULL, capture_output=True)
    said = [line for line in done.stderr.decode(errors="replace").splitlines() if "intent: installing" not in line]
    return ("\n".join(said) or f"{python} exits with {done.returncode}") if done.returncode else ""


def prepare(launcher: str) -> list[str]:
    """Install them now. Returns what the user should know."""
    python = skill_python()
    notes = [] if python else ["There is no python3 or python on PATH, which the skills and the hook call."]
    for each in dict.fromkeys([python or sys.executable, sys.executable]):
        if reason := check(each, launcher, install=True):
            return [*notes, f"The scripts can't run yet with {each}.\n{reason}"]
    return notes
