"""Bring the store in line with the files as they are now, in batches that survive an interrupt."""

import os
import stat
import time
import zlib
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from intent_router.probe.indexing.database import Change, Entry, Store, pack
from intent_router.probe.indexing.digest import digest
from intent_router.probe.indexing.file_kinds import BINARY_SUFFIXES, is_machine_made, suffix_of
from intent_router.probe.indexing.workers import mapped, with_progress
from intent_router.workspace.files import MAX_FILE_BYTES, inside

BATCH_FILES = 1000
BATCH_TERMS = 1_500_000
_SECOND = 10**9


class _Stale(NamedTuple):
    path: str
    stamp: str
    content_before: str
    readable: bool = True


def refresh(store: Store, root: Path, paths: Sequence[str]) -> dict[str, Entry]:
    """The entries of the files that are indexed, in the order of `paths`."""
    stamps = {path: found for path in paths if suffix_of(path) not in BINARY_SUFFIXES and (found := stamp(root, path))}
    known = store.entries()
    if gone := known.keys() - stamps.keys():
        store.remove(gone)
    stale = [
        _Stale(path, found, known[path].content if path in known else "")
        for path, found in stamps.items()
        if path not in known or known[path].stamp != found
    ]
    if stale:
        # Git still lists the files of a folder that has become a link.
        is_own = cache(lambda folder: inside(root, folder) == folder)
        stale = [file._replace(readable=is_own(file.path.rpartition("/")[0] or ".")) for file in stale]
        for batch in _batches(with_progress(mapped(partial(_read, root), stale), len(stale))):
            store.save(batch)
        known = store.entries()
    return {path: known[path] for path in stamps if path in known and known[path].length is not None}


def stamp(root: Path, path: str) -> str:
    """What changes when a file does; empty for a link, a FIFO, a submodule, or a file that is too large or gone."""
    try:
        status = os.lstat(f"{root}/{path}")
    except (OSError, ValueError):
        return ""
    if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_FILE_BYTES:
        return ""
    # A second write within the same tick of the disk's clock would leave no trace, so a stamp that new never matches.
    changed, now = status.st_ctime_ns, time.time_ns()
    tick = _SECOND // 50 if changed % _SECOND else 2 * _SECOND
    return f"{status.st_size} {status.st_mtime_ns} {changed} {now if abs(now - changed) < tick else ''}"


def content_key(text: str) -> str:
    data = text.encode("utf-8", "replace")
    return f"{len(data):x}-{zlib.crc32(data):x}-{zlib.adler32(data):x}"


def _read(root: Path, file: _Stale) -> Change:
    text = _text(root, file.path) if file.readable else None
    if text is None or is_machine_made(file.path, text):
        return Change(file.path, file.stamp, "", None)
    content = content_key(text)
    if content == file.content_before:
        return Change(file.path, file.stamp, content, None)
    from intent_router.workspace.records import without_secret_columns  # A warm probe reads no file.

    return Change(file.path, file.stamp, content, pack(digest(file.path, without_secret_columns(file.path, text))))


def _text(root: Path, path: str) -> str | None:
    """`read_text`, for a file that `stamp` has found to be plain and small."""
    try:
        with open(f"{root}/{path}", "rb", buffering=0) as stream:
            data = stream.read()
    except OSError:
        return None
    return None if b"\0" in data else data.decode("utf-8-sig", "replace")


def _batches(changes: Iterator[Change]) -> Iterator[list[Change]]:
    batch: list[Change] = []
    size = 0
    for change in changes:
        batch.append(change)
        size += change.digest.length if change.digest else 0
        if len(batch) >= BATCH_FILES or size >= BATCH_TERMS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
