"""The steps that set a case up, and that act out a good or a bad agent."""

import json
from collections.abc import Iterable
from pathlib import Path

from fixtures.build import git
from intent_router.formats.yaml_writer import dump
from suite.cases import Step
from suite.errors import bad_input
from suite.workspaces import intent

# After the fixture's own history.
_COMMIT_DAY = "2025-03-03"


def command_of(step: Step, request: str) -> tuple[list[str], str] | None:
    """The arguments and input of a step that runs `intent`. A draft that amends nothing gets `request`."""
    if "emit" in step:
        step = {"run": ["emit"], "input": step["emit"]}
    if "run" not in step:
        return None
    if "input" not in step:
        return list(step["run"]), ""
    document = step["input"]
    if "objects" in document:
        document = {"request": request, **document}
    return [*step["run"], "-"], json.dumps(document, ensure_ascii=False)


def reply_of(steps: Iterable[Step]) -> str:
    return "".join(step.get("reply", "") for step in steps)


def take(steps: Iterable[Step], workspace: Path, request: str) -> None:
    for step in steps:
        if command := command_of(step, request):
            intent(workspace, *command[0], stdin=command[1])
        elif "reply" not in step:
            _edit(step, workspace)


def _edit(step: Step, workspace: Path) -> None:
    match step:
        case {"write": files}:
            for path, content in files.items():
                (workspace / path).parent.mkdir(parents=True, exist_ok=True)
                (workspace / path).write_bytes((content if isinstance(content, str) else dump(content)).encode())
        case {"replace": [path, old, new]}:
            text = (workspace / path).read_text(encoding="utf-8")
            if old not in text:
                raise bad_input("cases.yaml", f"{path} does not hold `{old}`", "bring the step in line with the file")
            (workspace / path).write_bytes(text.replace(old, new, 1).encode())
        case {"commit": message}:
            git(workspace, "add", "--all")
            git(workspace, "commit", "--quiet", "--message", message, day=_COMMIT_DAY)
        case _:
            raise bad_input("cases.yaml", f"{step} is not a step", "see the steps in evals/README.md")
