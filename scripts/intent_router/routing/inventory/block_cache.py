"""A cache file of numbered blocks, each read and checked only when it is asked for."""

import os
import zlib
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path

_SLOT = 12  # A block's start, size and checksum.
_MAX_BLOCK = 1 << 26  # A damaged size must not ask for gigabytes.


class Shelf:
    """`build` makes the blocks anew when the file is missing, has another key, or turns out to be damaged."""

    def __init__(self, path: Path, key: bytes, build: Callable[[], Sequence[bytes]]) -> None:
        self._path, self._key, self._build = path, key, build
        self._built: Sequence[bytes] = ()
        try:
            # Kept open: a writer replaces the file whole, and this reader goes on with the old one.
            self._file = open(path, "rb", buffering=0)  # noqa: SIM115
            current = self._file.read(len(key)) == key
        except OSError:
            current = False
        if not current:
            self._renew()

    def __del__(self) -> None:
        self._close()

    def block(self, number: int) -> bytes:
        if not self._built:
            self._file.seek(len(self._key) + _SLOT * number)
            slot = self._file.read(_SLOT)
            self._file.seek(int.from_bytes(slot[:4], "big"))
            data = self._file.read(min(int.from_bytes(slot[4:8], "big"), _MAX_BLOCK))
            if slot[8:] == _checksum(number, data):
                return data
            self._renew()
        return self._built[number]

    def _close(self) -> None:
        if file := getattr(self, "_file", None):
            file.close()

    def _renew(self) -> None:
        self._close()
        blocks = self._built = self._build()
        starts = accumulate(map(len, blocks), initial=len(self._key) + _SLOT * len(blocks))
        slots = [
            start.to_bytes(4, "big") + len(block).to_bytes(4, "big") + _checksum(number, block)
            for number, (start, block) in enumerate(zip(starts, blocks, strict=False))
        ]
        scratch = f"{self._path}.{os.getpid()}.tmp"
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            Path(scratch).write_bytes(b"".join([self._key, *slots, *blocks]))
            os.replace(scratch, self._path)
        except OSError:
            if os.path.exists(scratch):
                os.unlink(scratch)


def _checksum(number: int, data: bytes) -> bytes:
    # With the number, so that a stretch of zeros is not a valid empty block.
    return zlib.crc32(data, number + 1).to_bytes(4, "big")
