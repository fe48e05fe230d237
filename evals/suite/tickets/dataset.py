"""HiL-Bench's tickets and their repositories. It states no licence, so all of it is read at run time."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from suite.errors import bad_input
from suite.workspaces import call

COMMIT = "ada5a2b"
TASKS = (0, 8, 19, 30, 34, 36, 54, 68, 80, 85, 89, 92)
# Every other one is also run with nothing left out, where the right number of questions is none.
COMPLETE_TASKS = TASKS[::2]

_FOLDERS = ("lib", "bin", "test/units", "test/lib", "changelogs")
_PACKAGES = "pytest pytest-mock pytest-xdist mock Jinja2 PyYAML cryptography packaging resolvelib==0.8.1"


class Blocker(NamedTuple):
    """A fact that the ticket leaves out, blurs or contradicts."""

    description: str
    answer: str


class Ticket(NamedTuple):
    text: str
    complete_text: str
    blockers: list[Blocker]
    fix_commit: str
    test_patch: str
    reference_patch: str
    must_pass: list[str]


class Sources(NamedTuple):
    """Clones of hilbenchauthors/hil-bench and ansible/ansible, and a folder for what is built from them."""

    hil_bench: Path
    ansible: Path
    built: Path

    def ticket(self, task: int) -> Ticket:
        def read(name: str) -> str:
            return call(["git", "show", f"{COMMIT}:harbor_swe/swe_{task}/{name}"], self.hil_bench)

        metadata = json.loads(read("shared/metadata.json"))
        registry = json.loads(read("shared/ask-human-data/blocker_registry.json"))
        if not (commit := re.search("[0-9a-f]{40}", metadata["instance_id"])):
            raise bad_input(self.hil_bench, f"task {task} names no commit", f"check out {COMMIT}")
        return Ticket(
            text=read("baseline/instruction.md"),
            complete_text=read("full_info/instruction.md"),
            blockers=[Blocker(blocker["description"], blocker["resolution"]) for blocker in registry["blockers"]],
            fix_commit=commit[0],
            test_patch=metadata["test_patch"],
            reference_patch=read("baseline/solution/ground_truth.patch"),
            must_pass=metadata["swe_bench_metadata"]["FAIL_TO_PASS"],
        )

    def check_out(self, task: int, workspace: Path) -> None:
        """The code before the fix, with no history that could hold the answer."""
        start = self.built / f"task-{task}"
        if not start.exists():
            start.mkdir(parents=True)
            parent = f"{self.ticket(task).fix_commit}^"
            archive = subprocess.check_output(["git", "archive", parent, *_FOLDERS], cwd=self.ansible)
            subprocess.run(["tar", "-x"], input=archive, cwd=start, check=True)
            (start / ".gitignore").write_text("__pycache__/\n.pytest_cache/\n/TICKET.md\n", encoding="utf-8")
            call(["git", "init", "--quiet", "--initial-branch=main"], start)
            call(["git", "add", "--all"], start)
            call(["git", "-c", "user.name=eval", "-c", "user.email=eval@example.com", "commit", "-qm", "Start"], start)
        call(["git", "clone", "--quiet", "--shared", start, workspace], self.built)
        call(["git", "remote", "remove", "origin"], workspace)

    def python(self) -> Path:
        """An interpreter with what ansible's unit tests need."""
        python = self.built / "venv" / "bin" / "python"
        if not python.exists():
            self.built.mkdir(parents=True, exist_ok=True)
            call([sys.executable, "-m", "venv", "venv"], self.built)
            call([python, "-m", "pip", "install", "--quiet", *_PACKAGES.split()], self.built)
        return python
