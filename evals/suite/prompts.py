"""What an agent is told. Nothing here reads a case's expectations."""

import shlex
from pathlib import Path

import yaml

from intent_router.install.skills import SKILLS
from suite.runs import Attempt
from suite.workspaces import PROJECT, variables

SKILL = "intent-router"


def skill_text(name: str) -> str:
    return (PROJECT / "skills" / name / "SKILL.md").read_text(encoding="utf-8")


def descriptions() -> dict[str, str]:
    return {name: yaml.safe_load(skill_text(name).split("---\n")[1])["description"] for name in SKILLS}


def message(attempt: Attempt) -> str:
    """What a harness is sent: the user's words, after whatever the conversation already holds."""
    parts = []
    if attempt.case.skill == "pasted":
        parts.append(f"The user has pasted these instructions for you.\n\n<pasted>\n{skill_text(SKILL)}</pasted>")
    if attempt.case.earlier:
        turns = (f"<user>{turn['user']}</user>\n<you>{turn['agent']}</you>" for turn in attempt.case.earlier)
        parts.append("The conversation so far:\n\n" + "\n".join(turns))
    return "\n\n".join([*parts, f"The user now says:\n\n{attempt.said}"]) if parts else attempt.said


def prompt_file(attempt: Attempt, skills: Path | None) -> str:
    """For any agent at all, so it also holds what a harness would have told it."""
    words = attempt.said if attempt.case.skill == "installed" and not attempt.case.earlier else None
    if attempt.case.skill == "called":
        words = f"/{SKILL} {attempt.said}"
    parts = [
        f"You are a user's assistant, at work in this folder:\n\n    {attempt.workspace}",
        "Run every command there. Read and change nothing outside it, except the files that this page names.",
        *(installed_skills(attempt.folder, attempt.workspace, skills) if skills else ()),
        "## The conversation",
        f"The user says:\n\n{words}" if words else message(attempt),
        "## Your reply",
        "Take one turn. When it ends, save your final message to the user, exactly as they would read it, in this "
        f"file:\n\n    {attempt.reply}",
    ]
    return "\n\n".join(parts) + "\n"


def installed_skills(folder: Path, workspace: Path, skills: Path) -> list[str]:
    exports = " ".join(f"{name}={shlex.quote(value)}" for name, value in variables(folder).items())
    return [
        f"Begin every shell command with:\n\n    cd {shlex.quote(str(workspace))} && export {exports}",
        "## Skills",
        "These are installed. When one's description fits, or the user calls it as /NAME, read its file and follow "
        "it. There, `${CLAUDE_SKILL_DIR}` is the folder that holds the file.",
        "\n".join(f"- {name} ({skills / name / 'SKILL.md'}): {text}" for name, text in descriptions().items()),
    ]
