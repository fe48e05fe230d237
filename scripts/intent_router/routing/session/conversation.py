"""What is remembered of one conversation, in the user's cache. It never holds the words of a prompt."""

import json
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from intent_router.workspace.cache import cache_file, keep, recall
from intent_router.workspace.writes import holding

LOCK_WAIT_SECONDS = 4.0
CONVERSATION_CACHE = "conversations"


class Conversation:
    """Use it in `with`: a hook that is installed twice runs twice at once, and the second must see what the first said.

    With no session id, or no cache to write to, it starts empty every time.
    """

    def __init__(self, root: Path, session: str) -> None:
        self._place = f"{root} {session}" if session else ""
        self._held = ExitStack()
        self._locked = False
        self._state: dict[str, Any] = {}
        self.is_new = True

    def __enter__(self) -> "Conversation":
        if self._place:
            with suppress(OSError):
                lock = cache_file(CONVERSATION_CACHE, self._place).with_suffix(".lock")
                self._held.enter_context(holding(lock, LOCK_WAIT_SECONDS))
                self._locked = True
            self._state = json.loads(recall(CONVERSATION_CACHE, self._place) or "{}")
        self.is_new = not self._state
        self._state = {"started": time.time(), "told": {}, "reminded": []} | self._state
        return self

    def __exit__(self, *_: object) -> None:
        with self._held:
            if self._place:
                keep(CONVERSATION_CACHE, self._place, "", json.dumps(self._state).encode())

    @property
    def is_kept(self) -> bool:
        """Whether the next call will know what this one did."""
        return self._locked and not self.is_new

    @property
    def started(self) -> float:
        return float(self._state["started"])

    @property
    def last_route(self) -> Sequence[Any]:
        """The fields of a `Recent`, as they were saved; empty if there was none."""
        return self._state.get("recent") or ()

    @last_route.setter
    def last_route(self, fields: Sequence[Any]) -> None:
        self._state["recent"] = fields

    def is_news(self, topic: str, content: object = True) -> bool:
        """Whether the model has yet to be told this. From now on it counts as told."""
        news = self._state["told"].get(topic) != content
        self._state["told"][topic] = content
        return bool(news)

    def forget_what_was_told(self) -> None:
        """After a compaction the model has lost it."""
        self._state["told"] = {}

    def first_reminder(self, intent: str) -> bool:
        first = intent not in self._state["reminded"]
        self._state["reminded"] += [intent] * first
        return first

    def swap_last_event(self, event: tuple[str, str]) -> tuple[str, str, float]:
        """Note an event's mark and who heard it. Gives the same of the one before, with its age in seconds."""
        mark, listener, at = self._state.get("last_event", ("", "", 0.0))
        self._state["last_event"] = (*event, time.time())
        return mark, listener, time.time() - at
