"""What is remembered of one conversation, in the user's cache. It never holds the words of a prompt."""

import json
import os
import time
from pathlib import Path
from typing import Any

from intent_router import __version__
from intent_router.routing.classify.detection import Recent
from intent_router.routing.classify.task_size import Effort
from intent_router.workspace.cache import cache_file, read_checked, write_checked

KEEP_SECONDS = 30 * 24 * 60 * 60
LOCK_WAIT_SECONDS = 4.0
_POLL_SECONDS = 0.005


class Conversation:
    """Use it in `with`: a hook that is installed twice runs twice at once, and the second must see what the first said.

    With no session id, or no cache to write to, it starts empty every time.
    """

    def __init__(self, root: Path, session: str) -> None:
        self._key = json.dumps([__version__, str(root), session])
        self._file = cache_file("conversations", self._key) if session else None
        self._locked = False
        self._state: dict[str, Any] = {}
        self.is_new = True

    def __enter__(self) -> "Conversation":
        if self._file:
            self._locked = _lock(f"{self._file}.lock")
            kept = json.loads(read_checked(self._file) or "{}")
            self.is_new = kept.get("key") != self._key
            self._state = {} if self.is_new else kept
        self._state = {"key": self._key, "started": time.time(), "told": {}, "reminded": []} | self._state
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            write_checked(self._file, json.dumps(self._state).encode())
            if self._locked:
                _remove(f"{self._file}.lock")

    @property
    def is_kept(self) -> bool:
        """Whether the next call will know what this one did."""
        return self._locked and not self.is_new

    @property
    def started(self) -> float:
        return float(self._state["started"])

    @property
    def recent(self) -> Recent:
        chosen, role, effort = self._state.get("recent") or Recent()
        return Recent(chosen, role, Effort(*effort) if effort else None)

    @recent.setter
    def recent(self, recent: Recent) -> None:
        self._state["recent"] = recent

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

    def prune(self) -> None:
        """Delete the files of conversations that are long over."""
        try:
            for entry in os.scandir(self._file.parent) if self._file else ():
                if time.time() - entry.stat().st_mtime > KEEP_SECONDS:
                    _remove(entry.path)
        except OSError:
            return


def _lock(path: str) -> bool:
    """`filelock` would take longer to import than the hook may run. A lock that outlasts the wait was abandoned."""
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        for _ in range(round(LOCK_WAIT_SECONDS / _POLL_SECONDS)):
            try:
                os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY))
                break
            except FileExistsError:
                time.sleep(_POLL_SECONDS)
    except OSError:
        return False
    return True


def _remove(path: str) -> None:
    try:
        os.unlink(path)
    except OSError:
        return
