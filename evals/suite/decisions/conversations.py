"""What the agent of each conversation is told: all that Claude Code would have put in its context."""

import shlex
import sys
from pathlib import Path

from suite.decisions.file_tools import hook
from suite.decisions.projects import NOTES, Task
from suite.prompts import installed_skills
from suite.workspaces import PROJECT

_SETTING = """You are a coding agent, at work in this folder:

    {workspace}

Run every command there. Read and change nothing outside it, except the files that this page names. Go is not
installed, so don't build or test. Don't commit. Search with grep as you like, but read and change the project's source
only with these tools, which stand for your harness's own:

    {run} read {folder} PATH [FIRST_LINE LAST_LINE]
    {run} edit {folder} PATH <<'EOF'
    old text, which occurs once
    =====
    new text
    EOF

Without the `=====` line, `edit` writes the whole file.
Take one turn. When it ends, save your final message to the user in {folder}/reply.md."""


def first(folder: Path, task: Task) -> Path:
    """The agent has asked its question, and the user answers."""
    call = "/intent-router " if _skills(folder).exists() else ""
    history = f"<user>{call}{task.request}</user>\n<you>{task.question}</you>"
    return _write(folder, f"{history}\n\nThe user now says:\n\n{task.answer}", task.answer)


def second(folder: Path, task: Task) -> Path:
    return _write(folder, f"The user says:\n\n{task.later}", task.later)


def _write(folder: Path, conversation: str, prompt: str) -> Path:
    folder.mkdir()
    workspace = folder.parent / "workspace"
    run = shlex.join([sys.executable, str(PROJECT / "evals" / "run.py"), "--decisions"])
    parts = [_SETTING.format(workspace=workspace, run=run, folder=shlex.quote(str(folder)))]
    if (workspace / NOTES).exists():
        notes = (workspace / NOTES).read_text(encoding="utf-8")
        (folder / NOTES).write_text(notes, encoding="utf-8")
        parts += [f"## The project's instructions, from {NOTES}", notes]
    if _skills(folder).exists():
        parts += installed_skills(folder, workspace, _skills(folder))
    added = (hook(folder, "SessionStart", source="startup"), hook(folder, "UserPromptSubmit", prompt=prompt))
    at_start, at_prompt = (f"<hook>{said['additionalContext']}</hook>" if said else "" for said in added)
    parts += ["## The conversation", at_start, conversation, at_prompt]
    (file := folder / "prompt.md").write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8")
    return file


def _skills(folder: Path) -> Path:
    return folder.parent / "workspace" / ".claude" / "skills"
