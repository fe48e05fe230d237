"""Small results kept in the user's cache. One that is missing, corrupt or unwritable costs time, never a result."""

import json
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from intent_router import __version__
from intent_router.bootstrap.folders import cache_dir


def remembered(kind: str, place: str, key: str, compute: Callable[[], Any]) -> Any:
    """What `compute` gives, as JSON would return it. Each kind and place keeps its last `key` only."""
    path = cache_file(kind, place)
    head = json.dumps([__version__, place, key]).encode()
    kept = read_checked(path)
    if kept.startswith(head):
        return json.loads(kept[len(head) :])
    value = json.dumps(compute()).encode()
    write_checked(path, head + value)
    return json.loads(value)


def cache_file(kind: str, place: str) -> Path:
    return cache_dir() / kind / f"{zlib.crc32(os.fsencode(place)):08x}"


def read_checked(path: Path) -> bytes:
    """What `write_checked` wrote; nothing if the file is missing or damaged."""
    try:
        data = path.read_bytes()
    except OSError:
        return b""
    content = data[4:]
    return content if data[:4] == _checksum(content) else b""


def write_checked(path: Path, content: bytes) -> None:
    # In place: a reader that meets a half-written file sees a wrong checksum, and computes the value itself.
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_checksum(content) + content)
    except OSError:
        return


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4, "big")
