"""Set a workspace up for an agent, and see afterwards what it changed."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from intent_router.cli import arguments
from intent_router.errors import EnvironmentFailed, Problem

PROJECT = Path(__file__).resolve().parents[2]
LAUNCHER = PROJECT / "scripts" / "intent.py"
LOG = "intent.log"
_CHARACTERS = "characters.jsonl"

# Git's own, the contracts, and what harnesses and package managers keep for themselves.
_NOT_WORK = (".git", ".intent", ".claude", ".agents", ".codex", ".gemini", ".opencode", "node_modules", "__pycache__")


def variables(folder: Path) -> dict[str, str]:
    """For one agent's commands. `folder` lies outside its workspace. Its siblings share the cache, and its packages."""
    return {"INTENT_LOG": str(folder / LOG), "INTENT_CACHE_DIR": str(folder.parent / ".cache")}


def bring_packages(folder: Path) -> None:
    """Let the agents' `python3` find the packages. Inside a harness's sandbox, it could not install them."""
    cache = {"INTENT_CACHE_DIR": variables(folder)["INTENT_CACHE_DIR"]}
    call([shutil.which("python3") or sys.executable, LAUNCHER, "list"], folder, cache)


def install_skills(workspace: Path, harness: str = "claude-code") -> Path:
    """As a user would, but with no hook, and unseen by `git status`. Returns the folder that holds the skills."""
    installer: list[Path | str] = [sys.executable, PROJECT / "install.py", "--project", workspace]
    call([*installer, "--harness", harness, "--no-hooks"], workspace)
    skills = next(workspace.glob(".*/skills/intent-router/SKILL.md")).parents[1]
    if (workspace / ".git").is_dir():
        exclude = workspace / ".git" / "info" / "exclude"
        exclude.parent.mkdir(exist_ok=True)
        with exclude.open("a", encoding="utf-8") as file:
            file.write(f"/{skills.parent.name}/\n")
    return skills


def count_characters(skill: Path, folder: Path) -> None:
    """From now on, log what passes through the skill's launcher."""
    launcher, log = skill / "scripts" / "intent.py", folder / _CHARACTERS
    real = launcher.rename(launcher.with_name("counted.py"))
    stand_in = Path(__file__).with_name("counting.py").read_text(encoding="utf-8")
    launcher.write_text(f"{stand_in}\n\nsys.exit(main({str(real)!r}, {str(log)!r}))\n", encoding="utf-8")


def characters(folder: Path) -> tuple[int, int]:
    """What the agent read from the skill's commands, and wrote for them."""
    log = folder / _CHARACTERS
    calls = list(map(json.loads, log.read_text(encoding="utf-8").splitlines())) if log.exists() else []
    return sum(read for read, _ in calls), sum(written for _, written in calls)


def intent(workspace: Path, *args: str, stdin: str = "") -> str:
    """A command's text, or its IntentError. It runs in this process, which is quick and stays out of the log."""
    with tempfile.TemporaryDirectory() as scratch:
        (document := Path(scratch, "input")).write_text(stdin, encoding="utf-8")
        rest = [str(document) if argument == "-" else argument for argument in args[1:]]
        command, parsed = arguments.parse(args[0], ["-C", str(workspace), *rest])
        return command.run(parsed).text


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


def call(words: list[Path | str], folder: Path, extra: Mapping[str, str] = {}) -> str:
    """A set-up command's output."""
    env = {name: value for name, value in os.environ.items() if name != "INTENT_LOG"} | dict(extra)
    command = list(map(str, words))
    done = subprocess.run(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    if done.returncode:
        message = f"`{' '.join(command)}` failed:\n{(done.stderr or done.stdout).strip()}"
        raise EnvironmentFailed(Problem("set_up_failed", str(folder), message, "mend that, then run this again"))
    return done.stdout
