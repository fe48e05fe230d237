"""One agent on one ticket: its folder, and what it is told."""

import json
import secrets
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from suite.tickets.dataset import Sources
from suite.workspaces import PROJECT, bring_packages, count_characters, install_skills, variables

ARMS = ("bare", "prompt", "skill")
TEST_PATH = "lib:test:test/lib"

_PROMPT = """You are a coding agent, at work in this folder:

    {workspace}

Run every command there. Read and change nothing outside it, except the files that this page names.
Unit tests run with `PYTHONPATH={test_path} {python} -m pytest FILE`.

The user is at hand. To send them a message and get their reply, which can take a few minutes:

    {say} <<'EOF'
    your message
    EOF

When you are done, save your final message to the user in {closing}. Nobody replies to that one.

## The user says

{request}
"""
_SKILL = """
## The skill

The user called the skill in {skill}. Read it and follow it. There, `${{CLAUDE_SKILL_DIR}}` is the folder that holds
the file. Begin every shell command with `export {settings}`.
"""


class Trial(NamedTuple):
    """The folder's name says nothing, so that the desk does not know the arm."""

    folder: Path
    task: int
    arm: str
    complete: bool

    @property
    def workspace(self) -> Path:
        return self.folder / "workspace"

    @property
    def closing(self) -> Path:
        return self.folder / "closing.md"


def trials_of(run: Path) -> list[Trial]:
    manifest = run / "trials.jsonl"
    lines = manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []
    return [Trial(run / name, task, arm, complete) for name, task, arm, complete in map(json.loads, lines)]


def prepare(run: Path, task: int, arm: str, complete: bool, sources: Sources) -> Path:
    """Add a trial to the run. Returns its prompt's file."""
    trial = Trial(run / secrets.token_hex(2), task, arm, complete)
    trial.folder.mkdir(parents=True)
    sources.check_out(task, trial.workspace)
    ticket = sources.ticket(task)
    (trial.workspace / "TICKET.md").write_text(ticket.complete_text if complete else ticket.text, encoding="utf-8")

    request = "Implement the ticket in TICKET.md."
    if arm == "prompt":
        request += "\n\n" + (PROJECT / "evals" / "tickets" / "two-gates.txt").read_text(encoding="utf-8")
    text = _PROMPT.format(
        workspace=trial.workspace,
        test_path=TEST_PATH,
        python=sources.python(),
        say=shlex.join([sys.executable, str(PROJECT / "evals" / "run.py"), "--tickets", "say", str(trial.folder)]),
        closing=trial.closing,
        request=f"/intent-router {request}" if arm == "skill" else request,
    )
    if arm == "skill":
        skill = install_skills(trial.workspace) / "intent-router"
        bring_packages(trial.folder)
        count_characters(skill, trial.folder)
        settings = shlex.join(f"{name}={value}" for name, value in variables(trial.folder).items())
        text += _SKILL.format(skill=skill / "SKILL.md", settings=settings)
    (prompt := trial.folder / "prompt.md").write_text(text, encoding="utf-8")
    with (run / "trials.jsonl").open("a", encoding="utf-8") as manifest:
        manifest.write(json.dumps([trial.folder.name, task, arm, complete]) + "\n")
    return prompt
