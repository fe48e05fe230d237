"""The index on disk: one SQLite file for each workspace. All SQL is here.

FTS5 serves as the posting lists. A file's row holds each term once, with its count attached (`cach.12`), so a
lookup costs a step for each file and not for each occurrence, and no request is ever parsed as an FTS5 query.
"""

import marshal
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from intent_router.probe.indexing.digest import Digest

LOCK_WAIT_SECONDS = 5
# What a damaged, locked or full cache raises.
FAILURES = (sqlite3.Error, zlib.error, UnicodeDecodeError)
# Twice as quick to read as JSON. The format is fixed, since several Pythons may share a store.
_MARSHAL_FORMAT = 4

_SCHEMA = """
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB UNIQUE, stamp TEXT, content TEXT, length INTEGER
);
CREATE TABLE IF NOT EXISTS digests (id INTEGER PRIMARY KEY, imports BLOB, tokens BLOB);
CREATE TABLE IF NOT EXISTS facts (name TEXT, path BLOB, key TEXT, value BLOB, PRIMARY KEY (name, path));
CREATE VIRTUAL TABLE IF NOT EXISTS search
    USING fts5(tokens, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '._=>'");
INSERT INTO search (search, rank) VALUES ('hashsize', 16000000), ('automerge', 8);
CREATE VIRTUAL TABLE IF NOT EXISTS postings USING fts5vocab(search, instance);
PRAGMA user_version = 1;
COMMIT;
"""


class Entry(NamedTuple):
    """`stamp` is what `stat` said, `content` a hash of the text, and `length` None for a file that is left out."""

    id: int
    stamp: str
    content: str
    length: int | None


class Packed(NamedTuple):
    """A digest as it is stored. Packing is a good part of the work, so it is done before the lock is taken."""

    length: int
    imports: bytes
    tokens: bytes


def pack(digest: Digest) -> Packed:
    tokens = " ".join([f"{key}.{count}" for key, count in digest.counts.items()])
    return Packed(digest.length, _packed(digest.imports), _packed(tokens))


class Change(NamedTuple):
    """A file as it is now. It has no digest if it is left out, or if its content is as before."""

    path: str
    stamp: str
    content: str
    digest: Packed | None


class Store:
    def __init__(self, location: str) -> None:
        self._db = sqlite3.connect(location, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        try:
            if not self._db.execute("PRAGMA user_version").fetchone()[0]:
                self._db.executescript(_SCHEMA)
            self._db.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def entries(self) -> dict[str, Entry]:
        rows = self._db.execute("SELECT path, id, stamp, content, length FROM files")
        return {row[0].decode("utf-8", "surrogateescape"): Entry._make(row[1:]) for row in rows}

    def postings(self, key: str) -> dict[int, int]:
        """How often each file, by id, holds a key."""
        query = "SELECT term, group_concat(doc) FROM postings WHERE term >= ? AND term <= ? GROUP BY term"
        found: dict[int, int] = {}
        for token, ids in self._db.execute(query, (f"{key}.", f"{key}/")):
            found.update(dict.fromkeys(map(int, ids.split(",")), int(token.rpartition(".")[2])))
        return found

    def imports(self, file_id: int) -> list[str]:
        row = self._db.execute("SELECT imports FROM digests WHERE id = ?", (file_id,)).fetchone()
        return list(_unpacked(row[0])) if row else []

    def save(self, changes: Iterable[Change]) -> None:
        with self._writing():
            for change in changes:
                self._save(change)

    def remove(self, paths: Iterable[str]) -> None:
        with self._writing():
            for path in map(_bytes, paths):
                for (file_id,) in self._db.execute("SELECT id FROM files WHERE path = ?", (path,)).fetchall():
                    self._drop_digest(file_id)
                    self._db.execute("DELETE FROM files WHERE id = ?", (file_id,))
            self._db.execute("DELETE FROM facts WHERE length(path) AND path NOT IN (SELECT path FROM files)")

    def facts(self, name: str, keys: dict[str, str]) -> dict[str, Any]:
        """By path, the values that were saved under these keys."""
        wanted = {(_bytes(path), key): path for path, key in keys.items()}
        rows = self._db.execute("SELECT path, key, value FROM facts WHERE name = ?", (name,))
        return {wanted[path, key]: _unpacked(value) for path, key, value in rows if (path, key) in wanted}

    def save_facts(self, name: str, rows: Sequence[tuple[str, str, Any]]) -> None:
        packed = [(name, _bytes(path), key, _packed(value)) for path, key, value in rows]
        with self._writing():
            self._db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?)", packed)

    def _save(self, change: Change) -> None:
        path = _bytes(change.path)
        self._db.execute("INSERT OR IGNORE INTO files (path) VALUES (?)", (path,))
        # Read under the lock: another probe may have saved this file since we looked.
        file_id, content = self._db.execute("SELECT id, content FROM files WHERE path = ?", (path,)).fetchone()
        if content == change.content:
            self._db.execute("UPDATE files SET stamp = ? WHERE id = ?", (change.stamp, file_id))
            return
        if change.content and not change.digest:
            return  # The other probe saw another text; its stamp is out of date, so the next one reads the file.
        self._drop_digest(file_id)
        row = (change.stamp, change.content, change.digest.length if change.digest else None, file_id)
        self._db.execute("UPDATE files SET stamp = ?, content = ?, length = ? WHERE id = ?", row)
        if packed := change.digest:
            self._db.execute("INSERT INTO search (rowid, tokens) VALUES (?, ?)", (file_id, _unpacked(packed.tokens)))
            self._db.execute("INSERT INTO digests VALUES (?, ?, ?)", (file_id, packed.imports, packed.tokens))

    def _drop_digest(self, file_id: int) -> None:
        if row := self._db.execute("SELECT tokens FROM digests WHERE id = ?", (file_id,)).fetchone():
            forget = "INSERT INTO search (search, rowid, tokens) VALUES ('delete', ?, ?)"
            self._db.execute(forget, (file_id, _unpacked(row[0])))
            self._db.execute("DELETE FROM digests WHERE id = ?", (file_id,))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield


def _bytes(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


def _packed(value: Any) -> bytes:
    # zlib's checksum catches damage that SQLite would not notice. Compressing is not worth its time.
    return zlib.compress(marshal.dumps(value, _MARSHAL_FORMAT), level=0)


def _unpacked(data: bytes) -> Any:
    return marshal.loads(zlib.decompress(data))
