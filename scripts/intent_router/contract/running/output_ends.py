"""Keep the two ends of a command's output, however much of it there is."""

import os
import re
import threading
from typing import IO

from intent_router.workspace.secrets import redact

KEPT_BYTES = 1 << 19
SHOWN_START, SHOWN_END = 1000, 3000

_ESCAPE = re.compile(r"\x1b\[[0-?]{0,40}[ -/]?[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")
CUT = "\n[... output trimmed ...]\n"


class Capture(threading.Thread):
    """Drains a pipe, so that its writer never waits. A daemon, since a process that got away may never close it."""

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._pipe = pipe
        self._first = bytearray()
        self._last = bytearray()
        self._cut = False
        self.start()

    def run(self) -> None:
        with self._pipe:
            while chunk := os.read(self._pipe.fileno(), 1 << 16):
                if len(self._first) < KEPT_BYTES:
                    self._first += chunk
                    continue
                self._last += chunk
                if len(self._last) > 2 * KEPT_BYTES:
                    del self._last[:-KEPT_BYTES]
                    self._cut = True

    def text(self) -> str:
        """What was kept, without colours and control characters."""
        data = bytes(self._first) + (CUT.encode() if self._cut else b"") + bytes(self._last)
        return _ESCAPE.sub("", re.sub(r"\r\n?", "\n", data.decode("utf-8", "replace")))


def trimmed(text: str) -> str:
    """Short enough to show and to save. Secrets go first: one that is cut in two is no longer recognised."""
    text = text.strip("\n")
    margin = 2 * (SHOWN_START + SHOWN_END)
    text = redact(text if len(text) <= 2 * margin else text[:margin] + CUT + text[-margin:])
    if len(text) <= SHOWN_START + SHOWN_END:
        return text
    start, end = text[:SHOWN_START], text[-SHOWN_END:]
    return (start.rpartition("\n")[0] or start) + CUT + (end.partition("\n")[2] or end)
