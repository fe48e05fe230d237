"""Set a workspace up for an agent, and see afterwards what it changed."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from intent_router.errors import EnvironmentFailed, Problem

PROJECT = Path(__file__).resolve().parents[2]
LAUNCHER = PROJECT / "scripts" / "intent.py"

# Git's own, the contracts, and what harnesses and package managers keep for themselves.
_NOT_WORK = (".git", ".intent", ".claude", ".agents", ".codex", ".gemini", ".opencode", "node_modules", "__pycache__")


def variables(folder: Path) -> dict[str, str]:
    """For one agent's commands. `folder` lies outside its workspace."""
    return {"INTENT_LOG": str(folder / "intent.log"), "INTENT_CACHE_DIR": str(folder / "cache")}


def install_skills(workspace: Path, harness: str = "claude-code") -> Path:
    """As a user would, but with no hook, and unseen by `git status`. Returns the folder that holds the skills."""
    _call([PROJECT / "install.py", "--project", workspace, "--harness", harness, "--no-hooks"], workspace)
    skills = next(workspace.glob(".*/skills/intent-router/SKILL.md")).parents[1]
    if (workspace / ".git").is_dir():
        exclude = workspace / ".git" / "info" / "exclude"
        exclude.parent.mkdir(exist_ok=True)
        with exclude.open("a", encoding="utf-8") as file:
            file.write(f"/{skills.parent.name}/\n")
    return skills


def intent(workspace: Path, *args: str, stdin: str = "") -> str:
    """The output of a command that must succeed. It stays out of the agent's log."""
    return _call([LAUNCHER, *args], workspace, stdin)


def snapshot(workspace: Path) -> dict[str, str]:
    """A digest of each file that counts as work."""
    digests = {}
    for folder, folders, names in os.walk(workspace):
        folders[:] = [name for name in folders if name not in _NOT_WORK]
        for file in filter(Path.is_file, (Path(folder, name) for name in names)):
            digests[file.relative_to(workspace).as_posix()] = hashlib.sha256(file.read_bytes()).hexdigest()[:16]
    return digests


def changed(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    return sorted(path for path in {*before, *after} if before.get(path) != after.get(path))


def _call(arguments: list[Path | str], workspace: Path, stdin: str = "") -> str:
    env = {name: value for name, value in os.environ.items() if name != "INTENT_LOG"}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=workspace, env=env, input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode:
        message = f"`{' '.join(command[1:])}` failed:\n{(done.stderr or done.stdout).strip()}"
        raise EnvironmentFailed(Problem("set_up_failed", str(workspace), message, "mend that, then run this again"))
    return done.stdout
