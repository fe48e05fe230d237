"""Which decisions a conversation has been told of: an empty file for each, in the user's cache.

Tools run side by side, and a hook may be installed twice. Only one process can create a file, so nothing is said twice.
"""

import os
from contextlib import suppress

from intent_router.workspace.cache import cache_file

TOLD_CACHE = "told"
_STARTED, _COMPACTED = "started", "compacted"


class Told:
    """A worker has a context of its own, and so a record of its own."""

    def __init__(self, root: str, session: str, worker: str) -> None:
        self._folder = cache_file(TOLD_CACHE, ascii([root, session, worker])) if session else None

    def has(self, topic: str) -> bool:
        return bool(self._folder) and os.path.exists(f"{self._folder}/{topic}")

    def add(self, topic: str) -> bool:
        """Whether this call was the one to record it."""
        if self._folder is None:
            return False
        try:
            os.makedirs(self._folder, exist_ok=True)
            os.close(os.open(f"{self._folder}/{topic}", os.O_CREAT | os.O_EXCL | os.O_WRONLY))
        except OSError:
            return False
        return True

    def is_news(self, topic: str) -> bool:
        """From now on it counts as told. Where nothing can be recorded, all is news."""
        return self.add(topic) or not self.has(topic)

    def note_start(self) -> None:
        self.add(_STARTED)

    def began_before(self, file: str) -> bool:
        """Whether a file was written after the conversation's start, or its last compaction."""
        return self.has(_STARTED) and os.path.getmtime(f"{self._folder}/{_STARTED}") <= os.path.getmtime(file)

    def forget(self) -> None:
        if self._folder and os.path.isdir(self._folder):
            for file in self._folder.iterdir():
                with suppress(OSError):
                    file.unlink()
            self.add(_COMPACTED)

    @property
    def was_compacted(self) -> bool:
        return self.has(_COMPACTED)
