"""The project's decisions, arranged in the user's cache so that a file or a prompt finds its own at once.

The hook opens this at every read and edit. What it takes to build the index is imported only when a file has changed.
"""

import marshal
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.decisions.model import RULES_FOLDER, Decision, place
from intent_router.workspace.cache import Stamp, keep, recall, stamp
from intent_router.workspace.path_patterns import matches

# Oldest first: a redo moves a contract to the archive.
FOLDERS = {f"{INTENT_DIR}/archive": ".intent.yaml", INTENT_DIR: ".intent.yaml", RULES_FOLDER: ".yaml"}

Lines = tuple[int, int]


class Governed(NamedTuple):
    """A decision, and the lines of one file that it governs. Lines 0 to 0 are all of them."""

    decision: Decision
    path: str
    first: int = 0
    last: int = 0

    @property
    def where(self) -> str:
        return place(self.path, self.first, self.last)

    def distance(self, ranges: Iterable[Lines]) -> float:
        """In lines; 0 where they overlap. A decision on the whole file comes just after those."""
        if not self.first:
            return 0.5
        return min((max(self.first - last, first - self.last, 0) for first, last in ranges), default=0)


class Index(NamedTuple):
    """Decisions are numbered by their place in `packed`. Only those that stand are in the lookup tables."""

    packed: list[bytes]
    project_wide: list[int]
    # By path: the file's stamp, and each decision's number and lines as they were then.
    by_file: dict[str, tuple[Stamp, list[tuple[int, int, int]]]]
    # By a piece of text that every path of one of its patterns holds.
    by_literal: dict[str, list[int]]
    packed_words: bytes
    problems: list[tuple[str, str, str, str]]
    folders_stamp: list[Stamp]
    # Of every file that holds decisions; None if some were left for the next time.
    sources_stamp: int | None

    def decision(self, number: int) -> Decision:
        return Decision(*marshal.loads(self.packed[number]))

    def everything(self) -> list[Decision]:
        return [self.decision(number) for number in range(len(self.packed))]

    def rules_for_everything(self) -> list[Decision]:
        return [self.decision(number) for number in self.project_wide]

    def governing(self, path: str) -> Iterator[Governed]:
        """A decision comes once for each of its places in the file. The project-wide rules are left out."""
        for number, first, last in self.by_file.get(path, ((), []))[1]:
            yield Governed(self.decision(number), path, first, last)
        for number in sorted({n for literal, numbers in self.by_literal.items() if literal in path for n in numbers}):
            if matches((decision := self.decision(number)).applies, path):
                yield Governed(decision, path)

    def has_current_lines(self, root: Path, path: str) -> bool:
        return path not in self.by_file or self.by_file[path][0] == stamp(root, path)


_FORMAT = ascii([sys.version_info[:2], Decision._fields, Index._fields])


def open_index(root: Path, *, at_a_glance: bool = False, seconds: float | None = None) -> Index:
    """The index, brought up to date. With `seconds`, what can't be read in that time is left for the next call.

    `at_a_glance` looks at the folders alone. That shows what our commands and git have written, and not an edit made
    in place, or a change to the governed code.
    """
    if not os.path.isdir(root / INTENT_DIR):
        return Index([], [], {}, {}, b"", [], [], 0)
    folders = [stamp(root, folder) for folder in FOLDERS]
    kept = load(root, "decisions")
    index = Index(*kept) if kept else None
    if index and at_a_glance and index.folders_stamp == folders and index.sources_stamp is not None:
        return index
    sources = {path: stamp(root, path) for path in source_files(root)}
    if not sources:
        return Index([], [], {}, {}, b"", [], folders, 0)
    sources_stamp = zlib.crc32(repr(sources).encode())
    if index and index.sources_stamp == sources_stamp and all(index.has_current_lines(root, p) for p in index.by_file):
        if index.folders_stamp != folders:
            save(root, "decisions", tuple(index._replace(folders_stamp=folders)))
        return index
    from intent_router.decisions.indexing import rebuild

    return rebuild(root, sources, folders, sources_stamp, seconds)


def source_files(root: Path) -> list[str]:
    found = []
    for folder, suffix in FOLDERS.items():
        names = os.listdir(root / folder) if os.path.isdir(root / folder) else []
        names.sort(key=lambda name: (len(name), name))  # So that an archive's `x.10` comes after its `x.9`.
        found += [f"{folder}/{name}" for name in names if name.endswith(suffix) and not name.startswith(".")]
    return found


def load(root: Path, kind: str) -> Any:
    """What `save` kept, or None. `marshal` loads many times faster than JSON, but only in the Python that wrote it."""
    data = recall(kind, str(root), _FORMAT)
    return marshal.loads(data) if data else None


def save(root: Path, kind: str, value: Any) -> None:
    keep(kind, str(root), _FORMAT, marshal.dumps(value))
