"""A harness's file tools, for an agent with only a shell. In our arm they call the hook, as Claude Code does."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from suite.errors import bad_input
from suite.workspaces import variables

SEPARATOR = "\n=====\n"
HOOK_LOG = "hook.txt"


def hook(folder: Path, event: str, **fields: Any) -> dict[str, str]:
    """What the hook tells the conversation in `folder`: `additionalContext`, or a `permissionDecisionReason`."""
    workspace = folder.parent / "workspace"
    launcher = workspace / ".claude" / "skills" / "agent-detector" / "scripts" / "intent.py"
    if not launcher.exists():
        return {}
    payload = {"session_id": str(folder), "cwd": str(workspace), "hook_event_name": event, **fields}
    done = subprocess.run(
        [sys.executable, launcher, "hook", "claude-code"],
        input=json.dumps(payload),
        cwd=workspace,
        env={**os.environ, **variables(folder)},
        capture_output=True,
        encoding="utf-8",
    )
    said: dict[str, str] = json.loads(done.stdout or "{}").get("hookSpecificOutput", {})
    with (folder / HOOK_LOG).open("a", encoding="utf-8") as log:
        log.write(said.get("additionalContext", "") + said.get("permissionDecisionReason", ""))
    return said


def read(folder: Path, name: str, first: int = 1, last: int | None = None) -> str:
    path = folder.parent / "workspace" / name
    lines = path.read_text(encoding="utf-8").splitlines()[first - 1 : last]
    given = {"file_path": str(path), "offset": first, "limit": len(lines)}
    added = hook(folder, "PostToolUse", tool_name="Read", tool_input=given).get("additionalContext", "")
    return "\n".join([*(f"{number}\t{line}" for number, line in enumerate(lines, first)), added])


def edit(folder: Path, name: str, text: str) -> str:
    """`text` is the file's whole content, or the old text and the new with `SEPARATOR` between them."""
    path = folder.parent / "workspace" / name
    old, replaces, new = text.removesuffix("\n").partition(SEPARATOR)
    if replaces and path.read_text(encoding="utf-8").count(old) != 1:
        raise bad_input(name, "does not hold the old text exactly once", "read it again, and give more of it")
    tool, given = ("Edit", {"old_string": old, "new_string": new}) if replaces else ("Write", {"content": text})
    call = {"tool_name": tool, "tool_input": {"file_path": str(path), **given}}
    before = hook(folder, "PreToolUse", **call)
    if before.get("permissionDecision") == "deny":
        return f"The edit was refused by a hook: {before['permissionDecisionReason']}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new) if replaces else text, encoding="utf-8")
    return f"Saved {name}.\n{before.get('additionalContext', '')}"
