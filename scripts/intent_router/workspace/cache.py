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
    """What `compute` gives, as JSON would return it. It runs again only when the key changes."""
    kept = recall(kind, place, key)
    if not kept:
        kept = json.dumps(compute()).encode()
        keep(kind, place, key, kept)
    return json.loads(kept)


def recall(kind: str, place: str, key: str = "") -> bytes:
    """What this version last kept for a place, such as a workspace; nothing if that was under another key."""
    kept, head = read_checked(cache_file(kind, place)), _head(place, key)
    return kept[len(head) :] if kept.startswith(head) else b""


def keep(kind: str, place: str, key: str, content: bytes) -> None:
    write_checked(cache_file(kind, place), _head(place, key) + content)


def _head(place: str, key: str) -> bytes:
    return json.dumps([__version__, place, key]).encode()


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
