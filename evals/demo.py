"""A ticket's gaps asked in one round, and a later edit stopped by an answer: `python3 evals/demo.py [FOLDER]`.

It needs no model and no key. The texts below stand in for the agent and the user; the rest is the real command.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from fixtures.build import build

LAUNCHER = Path(__file__).resolve().parents[1] / "scripts" / "intent.py"
TICKET = """\
# Expire sessions sooner
- [ ] Tokens expire after the agreed time
- [ ] Existing tokens are handled appropriately
"""
DRAFT = """\
intent: short_sessions
ticket: TICKET.md
objects: [src/auth/tokens.ts]
unknown:
  - field: lifetime
    about: 'the agreed time'
    question:
      text: 'How long does a token last?'
      options: ['30 minutes', '10 minutes']
  - field: old_tokens
    about: 'handled appropriately'
    question:
      text: 'What happens to tokens issued before the change?'
      options: ['they run out as they are', 'everyone is logged out']
"""
TOKENS = "src/auth/tokens.ts"
OLD, NEW = "config.tokenLifetimeSeconds * 1000", "10 * 60 * 1000"


def intent(workspace: Path, *args: str, stdin: str = "", shown: bool = True) -> str:
    env = {**os.environ, "INTENT_COMMAND": "intent"}
    command = [sys.executable, str(LAUNCHER), *args]
    done = subprocess.run(command, cwd=workspace, env=env, input=stdin, stdout=subprocess.PIPE, encoding="utf-8")
    if shown or done.returncode:
        print(f"\n$ intent {shlex.join(args)}\n{done.stdout}", end="", flush=True)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def first_conversation(workspace: Path) -> None:
    (workspace / "TICKET.md").write_text(TICKET, encoding="utf-8")
    print(f"$ cat TICKET.md\n{TICKET}", end="")
    intent(workspace, "emit", "-", stdin=DRAFT)
    intent(workspace, "answer", "short_sessions", "--reply", "1=B", "--accept", "--because", "the auditors require it")
    code = (workspace / TOKENS).read_text(encoding="utf-8").replace(OLD, NEW)
    (workspace / TOKENS).write_text(code, encoding="utf-8")
    pointer = f"{TOKENS}:{len(code[: code.index(NEW)].splitlines())}"
    verdict = {"constraint": ["c1", "c2", "c3", "c4"], "verdict": "met", "pointer": pointer, "quote": NEW}
    intent(workspace, "verify", "short_sessions", "-", stdin=json.dumps({"results": [verdict]}))


def later_conversation(workspace: Path) -> None:
    """Send the hook what Claude Code sends it before an edit."""
    print('\n# Weeks later, a fresh agent is told "people get logged out too often", and starts to edit that line.')
    event = {
        "hook_event_name": "PreToolUse",
        "session_id": f"later, in {workspace}",
        "cwd": str(workspace),
        "tool_name": "Edit",
        "tool_input": {"file_path": str(workspace / TOKENS), "old_string": NEW, "new_string": OLD},
    }
    reply = json.loads(intent(workspace, "hook", "claude-code", stdin=json.dumps(event), shown=False))
    print(reply["hookSpecificOutput"]["permissionDecisionReason"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="where to build the project; a temporary one by default")
    folder = parser.parse_args().folder or Path(tempfile.mkdtemp(prefix="intent-demo-"), "user-api")
    try:
        workspace = build("user-api", folder)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Can't build the project in {folder}; it needs git and an empty folder: {error}")
    first_conversation(workspace)
    later_conversation(workspace)
    print(f"\nThe contract: {workspace / '.intent' / 'short_sessions.intent.yaml'}")


if __name__ == "__main__":
    main()
