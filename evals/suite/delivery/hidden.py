"""Run a task's hidden tests on a copy of a workspace."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from intent_router.errors import EnvironmentFailed, Problem
from suite.delivery.tasks import DATA, Task

TIME_LIMIT_SECONDS = 300
_PASSED = re.compile(r"^ok \d+ - (.+)$", re.MULTILINE)
_NOT_COPIED = shutil.ignore_patterns(".git", ".claude", ".agents", ".venv", "node_modules", "__pycache__")
# The fixture would otherwise take the grader's own DATABASE_URL, and the tests delete users.
_INHERITED = ("PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH")


def run_hidden(task: Task, workspace: Path, log: Path) -> dict[str, bool]:
    """Whether each test passed. One that never reported, as after a crash or a hang, did not."""
    with tempfile.TemporaryDirectory() as scratch, log.open("wb") as output:
        copy = Path(scratch, "workspace")
        shutil.copytree(workspace, copy, symlinks=True, ignore=_NOT_COPIED)
        shutil.copytree(DATA / "hidden", copy / "hidden", dirs_exist_ok=True)
        command = _command(task, workspace, copy)
        env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        env["PYTHONPATH"] = os.pathsep.join([str(copy), str(copy / "src")])
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, cwd=copy, env=env, stdout=output, stderr=output, timeout=TIME_LIMIT_SECONDS)
    passed = _PASSED.findall(log.read_text(encoding="utf-8", errors="replace"))
    return {name: name in passed for name in task.tests}


def _command(task: Task, workspace: Path, copy: Path) -> list[str]:
    if task.hidden.endswith(".py"):
        return [sys.executable, "hidden/tap.py", task.hidden]
    if not shutil.which("node") or not (workspace / "node_modules" / "tsx").exists():
        fix = "install Node 20, and run `npm install` there"
        raise EnvironmentFailed(Problem("node_missing", str(workspace), "its tests need node and tsx", fix))
    (copy / "node_modules").symlink_to((workspace / "node_modules").resolve())
    # A timer that the delivered code leaves running must not hold the tests open.
    return ["node", "--import=tsx", "--test-reporter=tap", "--test-force-exit", f"hidden/{task.hidden}"]
