"""Write a new agent for a domain that nobody covers."""

import json
import os
import re
from pathlib import Path

from intent_router.errors import BadInput, EnvironmentFailed, Problem, Refused
from intent_router.routing.inventory.loading import shown_path
from intent_router.routing.selection.domains import Gap
from intent_router.workspace.files import inside
from intent_router.workspace.harnesses import Harness, user_path
from intent_router.workspace.writes import write_atomically

MAX_DESCRIPTION_CHARACTERS = 1024
_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_BODY = """You are this project's {domain} expert.

1. Read the {domain} files that the task touches, and their neighbours, before you change or judge them.
2. Follow the project's conventions and the versions that it pins. Where it has none, follow common {domain} practice.
3. Run the project's own formatter, validator and tests for these files.
4. Report what you found or changed, with paths, and what you could not check.
"""


def default_name(domain: str) -> str:
    words = re.findall(r"[a-z0-9]+", domain.lower().replace("++", "pp").replace("#", "sharp"))
    return "-".join([*words, "expert"]) if words else domain


def agent_text(name: str, gap: Gap, description: str, harness: Harness) -> str:
    if len(name) > 64 or not _NAME.fullmatch(name):
        fix = "pass a NAME of up to 64 lower-case letters, digits and single hyphens"
        raise BadInput(Problem("bad_name", "name", f"{name[:80]!r} can't name an agent", fix))
    sentences = [description or f"Use for {gap.domain} work: to write, review, fix and explain {gap.domain}."]
    sentences += [f"Keywords: {', '.join(gap.keywords)}."] if gap.keywords else []
    sentences += [f"Files: {', '.join(gap.file_patterns)}."] if gap.file_patterns else []
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in " ".join(sentences)).split())
    if len(text) > MAX_DESCRIPTION_CHARACTERS:
        message = f"is over {MAX_DESCRIPTION_CHARACTERS} characters with its keywords and file patterns"
        raise BadInput(
            Problem("too_large", "description", message, "shorten it, and put the detail in the file's body")
        )
    body = _BODY.format(domain=" ".join(gap.domain.split()))
    if harness.agent_suffix == ".toml":  # A JSON string is TOML too.
        keys = {"name": name, "description": text, "developer_instructions": body}
        return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    mode = "mode: subagent\n" if harness.name == "opencode" else ""
    # A JSON string is YAML too. A name needs quotes only where YAML would take it for a number or a truth value.
    shown = name if "-" in name and name[0].isalpha() else json.dumps(name)
    front = f"name: {shown}\ndescription: {json.dumps(text, ensure_ascii=False)}\n{mode}"
    return f"---\n{front}---\n\n{body}"


def write_agent(root: Path, name: str, text: str, harness: Harness, for_user: bool) -> Path:
    """Never over an existing file."""
    if not for_user and inside(root, harness.agents[0]) is None:
        problem = Problem("outside_workspace", harness.agents[0], "is a link out of the workspace", "pass --user")
        raise EnvironmentFailed(problem)
    folder = user_path(harness.user_agents[0]) if for_user else root / harness.agents[0]
    path = Path(folder, name + harness.agent_suffix)
    if os.path.lexists(path):
        raise Refused(
            Problem("exists", shown_path(root, str(path)), "is there already", "edit it, or pass another NAME")
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text)
    return path
