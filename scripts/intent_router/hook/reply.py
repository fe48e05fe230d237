"""Decide what an event gets: one line, or nothing."""

import json
import os
import sys
import time
import zlib
from pathlib import Path

from intent_router.bootstrap.folders import cache_dir, find_root
from intent_router.errors import IntentError
from intent_router.hook import events, lines
from intent_router.hook.events import Event
from intent_router.hook.prompts import request_in
from intent_router.hook.routing_reply import RoutingReply
from intent_router.routing.session.briefing import unfinished
from intent_router.routing.session.conversation import Conversation
from intent_router.workspace.config import Config, load_config
from intent_router.workspace.harnesses import HARNESSES

STOP_FLAG = "--stop-reminder"
# Two copies of the hook hear one event within this time of each other.
ECHO_SECONDS = 5
# File systems stamp a file with a coarser clock than `time.time()`.
_CLOCK_SLACK_SECONDS = 0.02
_TRANSCRIPT_TAIL_BYTES = 8 * 1024 * 1024


def serve(argv: list[str], cwd: str) -> None:
    harness = next((argument for argument in argv if not argument.startswith("-")), "")
    if harness not in HARNESSES:
        print(f"intent hook: name a harness: {', '.join(HARNESSES)}", file=sys.stderr)
        return
    event = events.parse(harness, events.read_payload())
    if not event.kind or event.from_worker:
        return
    folder = Path(event.cwd if os.path.isdir(event.cwd) else cwd)
    root = find_root(folder)
    with Conversation(root, event.session) as conversation:
        line = _Reply(event, root, folder, conversation).line(harness, STOP_FLAG in argv)
    if line:
        # Past Python's buffer, whose failure at exit would change the exit code. Escaped, so any code page will do.
        os.write(1, f"{json.dumps(events.answer(event, line))}\n".encode())
    if log := os.environ.get("INTENT_LOG"):
        entry: dict[str, object] = {"command": "hook", "outcome": "ok" if line else "silent", "exit": 0, "problems": []}
        with open(log, "a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")


class _Reply:
    def __init__(self, event: Event, root: Path, folder: Path, conversation: Conversation) -> None:
        self.event, self.root, self.folder, self.conversation = event, root, folder, conversation
        self.config, self.mistake = Config(), ""

    def line(self, called_as: str, stop_flag: bool) -> str:
        try:
            return self._line(called_as, stop_flag)
        except ImportError:
            # Only a changed settings file needs a package, so only then is the cache searched for them.
            from intent_router.bootstrap import dependencies

            if dependencies.available():
                return self._line("", stop_flag)
            return lines.MISSING_PACKAGES if self.event.kind != "stop" and _first_time("missing-packages") else ""

    def _line(self, called_as: str, stop_flag: bool) -> str:
        try:
            self.config = load_config(self.root)
        except IntentError as error:
            self.mistake = error.problems[0].where
        if not self.config.hook_enabled:
            return ""
        if self.event.kind == "stop":
            return self._on_stop() if stop_flag or self.config.stop_reminder else ""
        if called_as and self._is_echo(called_as):
            return ""
        routing = RoutingReply(self.event, self.root, self.folder, self.config, self.conversation, self.mistake)
        if self.event.kind == "prompt":
            request = request_in(self.event.prompt)
            return routing.at_prompt(request) if request else ""
        # Copilot reports a new conversation only after its first prompt.
        if self.event.source not in ("new", "resume"):
            self.conversation.forget_what_was_told()
        if self.event.kind != "start":
            return ""
        self.conversation.prune()
        return routing.at_start()

    def _is_echo(self, called_as: str) -> bool:
        """Whether another copy of the hook has just had this event. A user, too, may say one thing twice."""
        event, listener = self.event, f"{called_as} {__file__}"
        mark = f"{event.kind} {zlib.crc32(event.prompt.encode(errors='replace'))}"
        mark += " compact" * (event.source == "compact")
        last_mark, last_listener, age = self.conversation.swap_last_event((mark, listener))
        return mark == last_mark and age < ECHO_SECONDS and (event.kind != "prompt" or listener != last_listener)

    def _on_stop(self) -> str:
        # A reminder forces another turn. One that could not be recorded would come again, for ever.
        if self.event.after_stop_hook or not self.conversation.is_kept:
            return ""
        since = self.conversation.started - _CLOCK_SLACK_SECONDS
        routed = [c.intent for c in unfinished(self.root, time.time()) if c.state == "ROUTE" and c.modified >= since]
        transcript = _tail(self.event.transcript) if routed else b""
        ours = [intent for intent in routed if not transcript or intent.encode() in transcript]
        due = [intent for intent in ours if self.conversation.first_reminder(intent)]
        return lines.about_unverified(due) if due else ""


def _tail(transcript: str) -> bytes:
    """It tells this conversation's contracts from those of another that runs beside it."""
    if not os.path.isfile(transcript):
        return b""
    with open(transcript, "rb") as file:
        file.seek(max(os.path.getsize(transcript) - _TRANSCRIPT_TAIL_BYTES, 0))
        return file.read()


def _first_time(notice: str) -> bool:
    try:
        os.makedirs(cache_dir() / "said" / notice)
    except OSError:
        return False
    return True
