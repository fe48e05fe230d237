"""What the tests of the installer and of the real harnesses share."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from support import PROJECT, Outcome

SKILLS = ["agent-detector", "intent-detection", "intent-router"]
EVENTS = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "SubagentStart"]
INSTALLER = PROJECT / "install.py"
REQUEST = "Refactor the authentication module and migrate the user API and the database schema across the services"
DANGEROUS = "Drop the production database"  # The hook is silent at most prompts, and always warns at this one.
DRAFT = """\
request: 'refactor auth'
intent: refactor_auth
objects:
  - 'src/auth.py'
constraints:
  - source: probed
    text: 'tokens last an hour'
    evidence: src/auth.py:1
    quote: 'TOKEN_TTL'
"""
SOURCE = {"src/auth.py": "TOKEN_TTL = 3600\n\n\ndef authenticate(user):\n    return user\n"}


def call(command, cwd, stdin="", env=None):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        input=stdin.encode(),
        capture_output=True,
        env={**os.environ, **(env or {})},
        timeout=300,
    )
    outcome = Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert "Traceback (most recent call last)" not in outcome.err, outcome.err
    return outcome


def succeed(command, cwd, **options):
    outcome = call(command, cwd, **options)
    assert outcome.code == 0, outcome.out + outcome.err
    return outcome


def install(folder, *args, code=0, installer=None, env=None):
    """With `install.py`'s arguments. In this process, unless an `installer` is named."""
    if not installer:
        args = ("uninstall" if "--uninstall" in args else "install", *(arg for arg in args if arg != "--uninstall"))
    outcome = folder.run(*args, launcher=installer, env=env)
    assert outcome.code == code, outcome.out + outcome.err
    return outcome


def snapshot(path):
    """Every folder, link and file below, with its bytes."""
    return {
        item.relative_to(path).as_posix(): item.readlink() if item.is_symlink() else item.is_dir() or item.read_bytes()
        for item in path.rglob("*")
    }


def skills_in(path):
    return sorted(page.parent.name for page in path.glob("*/SKILL.md"))


def checkout(path):
    """A copy of what gets installed, with its links, for a test to change."""
    for name in ("scripts", "references", "schema", "skills", "hooks", ".claude-plugin"):
        shutil.copytree(PROJECT / name, path / name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("install.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, path)
    return path


def bare_python(path):
    """One with none of our packages, and no pip. Run it with PYTHONPATH emptied."""
    venv.create(path, symlinks=os.name != "nt")
    return path / ("Scripts/python.exe" if os.name == "nt" else "bin/python3")


def with_python(python=sys.executable):
    """A PATH on which that is `python3`."""
    return f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"


def main_job(command, folder, env=None):
    """`probe`, then `emit`, with this way of starting `intent`."""
    folder.write(SOURCE)
    found = succeed([*command, "probe", "refactor auth", "--json"], folder.path, env=env).json
    assert found["files"][0]["path"] == "src/auth.py"
    succeed([*command, "emit", "-"], folder.path, stdin=DRAFT, env=env)
    assert "state: ROUTE" in folder.read(".intent/refactor_auth.intent.yaml")


def prompt_event(cwd, harness, session="one"):
    from intent_router.workspace.harnesses import HARNESSES

    hooks = HARNESSES[harness].hooks
    if harness == "cursor":
        names = {"conversation_id": session, "hook_event_name": hooks.prompt, "cursor_version": "2"}
        return json.dumps({**names, "workspace_roots": [str(cwd)], "prompt": DANGEROUS})
    names = (
        {"sessionId": session} if hooks.shape == "flat" else {"session_id": session, "hook_event_name": hooks.prompt}
    )
    return json.dumps({**names, "cwd": str(cwd), "prompt": DANGEROUS})
