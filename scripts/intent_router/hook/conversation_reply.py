"""Answer the events of the user's own conversation: its start, a prompt, a compaction and a stop."""

import os
import zlib
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.hook import events
from intent_router.hook.events import Event
from intent_router.hook.prompts import request_in
from intent_router.hook.routing_reply import RoutingReply
from intent_router.hook.told import TOLD_CACHE, Told
from intent_router.routing.session.conversation import CONVERSATION_CACHE, Conversation
from intent_router.workspace.cache import prune
from intent_router.workspace.config import Config

# Two copies of the hook hear one event within this time of each other.
ECHO_SECONDS = 5


class ConversationReply:
    def __init__(self, event: Event, root: Path, folder: Path, config: Config, conversation: Conversation) -> None:
        self.event, self.root, self.folder = event, root, folder
        self.config, self.conversation = config, conversation

    def text(self, called_as: str, stop_flag: bool, mistake: str) -> str:
        """`mistake` names the settings file that could not be read, if there is one."""
        event = self.event
        if event.kind == "stop":
            from intent_router.hook.unfinished_work import stop_reminder

            return stop_reminder(self.root, self.conversation, event) if stop_flag or self.config.stop_reminder else ""
        if called_as and self._is_echo(called_as):
            return ""
        told = Told(str(self.root), event.session, worker="")
        # Copilot reports a new conversation only after its first prompt.
        if event.kind != "prompt" and event.source not in ("new", "resume"):
            self.conversation.forget_what_was_told()
            told.forget()
        if event.kind == "compaction":
            return ""
        request = request_in(event.prompt)
        told.note_start()
        decided = self._decisions(request)
        routing = RoutingReply(event, self.root, self.folder, self.config, self.conversation, mistake)
        if event.kind == "start":
            prune(CONVERSATION_CACHE, TOLD_CACHE)
        routed = routing.at_start() if event.kind == "start" else routing.at_prompt(request) if request else ""
        return "\n".join(filter(None, [routed, decided]))

    def _decisions(self, request: str) -> str:
        # A decision that might not arrive must not count as told.
        if not events.takes_context(self.event) or not os.path.isdir(self.root / INTENT_DIR):
            return ""
        from intent_router.hook.decision_reply import DecisionReply

        return DecisionReply(self.event, self.root).at_start(request)

    def _is_echo(self, called_as: str) -> bool:
        """Whether another copy of the hook has just had this event. A user, too, may say one thing twice."""
        event, listener = self.event, f"{called_as} {__file__}"
        mark = f"{event.kind} {zlib.crc32(event.prompt.encode(errors='replace'))}"
        mark += " compact" * (event.source == "compact")
        last_mark, last_listener, age = self.conversation.swap_last_event((mark, listener))
        return mark == last_mark and age < ECHO_SECONDS and (event.kind != "prompt" or listener != last_listener)
