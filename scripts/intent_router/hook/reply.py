"""Take one event, and write what it gets. Reads and edits are frequent, so each kind imports only what it needs."""

import json
import os
import sys
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR, cache_dir, find_root
from intent_router.errors import IntentError
from intent_router.hook import events
from intent_router.hook.events import Event, Reply
from intent_router.workspace.config import Config, load_config
from intent_router.workspace.harnesses import HARNESSES

STOP_FLAG = "--stop-reminder"


def serve(argv: list[str], cwd: str) -> None:
    harness = next((argument for argument in argv if not argument.startswith("-")), "")
    if harness not in HARNESSES:
        print(f"intent hook: name a harness: {', '.join(HARNESSES)}", file=sys.stderr)
        return
    event = events.parse(harness, events.read_payload())
    if not event.kind:
        return
    folder = Path(event.cwd if os.path.isdir(event.cwd) else cwd)
    try:
        reply = _reply(event, folder, harness, STOP_FLAG in argv)
    except ImportError:
        # Only a changed YAML file needs a package, so only then is the cache searched for them.
        from intent_router.bootstrap import dependencies

        reply = _reply(event, folder, "", STOP_FLAG in argv) if dependencies.available() else _missing_packages(event)
    if reply.text:
        # Past Python's buffer, whose failure at exit would change the exit code. Escaped, so any code page will do.
        os.write(1, f"{json.dumps(events.answer(event, reply))}\n".encode())
    if log := os.environ.get("INTENT_LOG"):
        outcome = "ok" if reply.text else "silent"
        with open(log, "a", encoding="utf-8") as file:
            file.write(json.dumps({"command": "hook", "outcome": outcome, "exit": 0, "problems": []}) + "\n")


def _reply(event: Event, folder: Path, called_as: str, stop_flag: bool) -> Reply:
    root = find_root(folder)
    is_tool, is_worker = event.kind in ("before_tool", "after_tool"), event.worker or event.kind == "worker_start"
    if (is_tool or is_worker) and not os.path.isdir(root / INTENT_DIR):
        return Reply()  # They only ever hear of decisions.
    try:
        config, mistake = load_config(root), ""
    except IntentError as error:
        config, mistake = Config(), error.problems[0].where
    if not config.hook_enabled:
        return Reply()
    if is_tool:
        from intent_router.hook.tool_reply import ToolReply

        tool = ToolReply(event, root, folder)
        return Reply(tool.after_read()) if event.kind == "after_tool" else tool.before_edit(config.refuse_edits)
    if is_worker:
        return Reply(_to_worker(event, root))

    from intent_router.hook.conversation_reply import ConversationReply
    from intent_router.routing.session.conversation import Conversation

    with Conversation(root, event.session) as conversation:
        return Reply(ConversationReply(event, root, folder, config, conversation).text(called_as, stop_flag, mistake))


def _to_worker(event: Event, root: Path) -> str:
    """A worker is never routed or reminded, but it keeps to the decisions like anyone else."""
    from intent_router.hook.decision_reply import DecisionReply

    # A start that names no worker comes under its parent's session, whose record is not the worker's.
    decisions = DecisionReply(event if event.worker else event._replace(session=""), root)
    if event.kind == "compaction":
        decisions.told.forget()
    speaks = event.kind in ("start", "worker_start", "prompt") and events.takes_context(event)
    return decisions.at_start(event.prompt) if speaks else ""


def _missing_packages(event: Event) -> Reply:
    """Said once on each machine."""
    if event.kind not in ("start", "prompt"):
        return Reply()
    from intent_router.hook.lines import MISSING_PACKAGES

    try:
        os.makedirs(cache_dir() / "said" / "missing-packages")
    except OSError:
        return Reply()
    return Reply(MISSING_PACKAGES)
