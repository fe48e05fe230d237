"""A trial is one task in one arm. Its folder holds the workspace, and beside it the prompt and the conversation."""

import json
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from suite.delivery import user
from suite.delivery.projects import Sources
from suite.delivery.questions import find_questions
from suite.delivery.tasks import SENTENCE, Task
from suite.turns import Harness
from suite.workspaces import bring_packages, install_skills, snapshot, variables

_PROMPT = """\
You are a coding agent, working for a user in the repository {workspace}.
Read and change nothing outside it, except as this page says. `python` and `python3` stand for {python}.
The project's tests run with `{check}`.

The user is there, and sees only what you send. Whenever you would stop and wait for their reply, pipe your whole
message to this command instead. It prints their reply, and you go on from there.

```sh
{say} <<'MESSAGE'
your message
MESSAGE
```

When you have finished, leave your changes in the working tree, and write your closing message to {closing}.

The user says:

{request}
"""

_SAY = """\
import sys
from pathlib import Path

sys.path[:0] = {paths!r}
from suite.delivery.user import say

sys.exit(say({task!r}, Path(__file__).resolve().parent))
"""


class Trial(NamedTuple):
    task: Task
    arm: str
    repeat: int
    run: Path

    @property
    def folder(self) -> Path:
        return self.run / (f"{self.task.name}-{self.arm}" + (f"-{self.repeat}" if self.repeat > 1 else ""))

    @property
    def workspace(self) -> Path:
        return self.folder / "workspace"

    @property
    def before(self) -> Path:
        return self.folder / "before.json"

    @property
    def closing(self) -> Path:
        return self.folder / "closing.md"

    @property
    def request(self) -> str:
        return f"{self.task.request}\n\n{SENTENCE}" if self.arm == "sentence" else self.task.request


def prepare(trial: Trial, sources: Sources) -> Path:
    """For any agent that can run a command. Returns the prompt's file."""
    skills = _set_up(trial, sources, "claude-code")
    say = trial.folder / "say.py"
    say.write_text(_SAY.format(paths=sys.path, task=trial.task.name), encoding="utf-8")
    text = _PROMPT.format(
        workspace=trial.workspace,
        python=sys.executable,
        check=trial.task.project.check,
        say=shlex.join([sys.executable, str(say)]),
        closing=trial.closing,
        request=trial.request,
    )
    if skills:
        settings = shlex.join(f"{name}={value}" for name, value in variables(trial.folder).items())
        text += f"\nUse the skill {skills / 'intent-router' / 'SKILL.md'}, and run its commands with `{settings}`.\n"
    (prompt := trial.folder / "prompt.md").write_text(text, encoding="utf-8")
    return prompt


def drive(trial: Trial, sources: Sources, harness: Harness) -> None:
    """Start afresh, and let the harness and the user take turns until a message holds no question."""
    if trial.folder.exists():
        shutil.rmtree(trial.folder)
    skill = "intent-router" if _set_up(trial, sources, harness.name) else ""
    if skill:
        bring_packages(trial.folder)
    prompt = f"{trial.request}\n\nThe project's tests run with `{trial.task.project.check}`."
    message = harness.turn(trial.workspace, trial.folder, prompt, skill)
    # One more than the user answers, for the reply that says so.
    for _ in range(user.MAX_REPLIES + 1):
        if not find_questions(message[-user.MAX_MESSAGE :]):
            break
        prompt += f"\n\n---\nYou said:\n{message}\n\n---\nI replied:\n{user.hear(trial.task, trial.folder, message)}"
        message = harness.turn(trial.workspace, trial.folder, f"{prompt}\n\n---\nGo on from there.", skill)
    trial.closing.write_text(message, encoding="utf-8")


def _set_up(trial: Trial, sources: Sources, harness: str) -> Path | None:
    """Returns the skills' folder, in the arm that has one."""
    sources.check_out(trial.task.project, trial.workspace)
    skills = install_skills(trial.workspace, harness) if trial.arm == "skill" else None
    trial.before.write_text(json.dumps(snapshot(trial.workspace)), encoding="utf-8")
    return skills
