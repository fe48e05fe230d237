"""Small results kept in the user's cache. One that is missing, corrupt or unwritable costs time, never a result."""

import json
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from intent_router import __version__
from intent_router.bootstrap.folders import cache_dir

KEEP_SECONDS = 30 * 24 * 60 * 60

Stamp = tuple[int, ...]


def remembered(kind: str, place: str, key: str, compute: Callable[[], Any]) -> Any:
    """What `compute` gives, as JSON would return it. It runs again only when the key changes."""
    kept = recall(kind, place, key)
    if not kept:
        kept = json.dumps(compute()).encode()
        keep(kind, place, key, kept)
    return json.loads(kept)


def cache_file(kind: str, place: str) -> Path:
    return cache_dir() / kind / f"{zlib.crc32(os.fsencode(place)):08x}"


def recall(kind: str, place: str, key: str = "") -> bytes:
    """What this version last kept for a place, such as a workspace; nothing if that was under another key."""
    head = _head(place, key)
    try:
        with open(cache_file(kind, place), "rb", buffering=0) as file:
            checksum = file.read(4)
            content = file.read() if file.read(len(head)) == head else b""
    except OSError:
        return b""
    return content if checksum == _checksum(content) else b""


def keep(kind: str, place: str, key: str, content: bytes) -> None:
    path = cache_file(kind, place)
    # In place: a reader that meets a half-written file sees a wrong checksum, and computes the value itself.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_checksum(content) + _head(place, key) + content)


def stamp(root: Path, path: str) -> Stamp:
    """It changes with any edit of the file, even one that hides its date. Empty if there is no such file."""
    try:
        status = os.stat(f"{root}/{path}")
    except (OSError, ValueError):
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def prune(*kinds: str) -> None:
    """Delete what has not changed for a month: files, and folders of files."""
    for path in (path for kind in kinds for path in (cache_dir() / kind).glob("*")):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > KEEP_SECONDS:
                import shutil

                (shutil.rmtree if path.is_dir() else os.unlink)(path)


def _head(place: str, key: str) -> bytes:
    return json.dumps([__version__, place, key]).encode()


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4, "big")
