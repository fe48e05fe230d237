"""The text index of the catalogue: BM25F, packed so that a request unpacks only its own terms."""

import marshal
import zlib
from collections.abc import Sequence
from typing import NamedTuple

FULL = 255
BUCKETS = 1024


class Term(NamedTuple):
    rarity: float
    entries: Sequence[int]
    # For each of those entries, how much it is about the term, up to `FULL`.
    strengths: bytes


class Profile(NamedTuple):
    """An entry's terms, in order: those of its name, of what it is for, and of what it says it is not for."""

    name: list[str]
    described: list[str]
    excluded: list[str]


class Index:
    def __init__(self, packed: memoryview, size: int) -> None:
        """`packed` is what `index_building.pack` made for `size` texts."""
        self._packed, self.size = packed, size

    def term(self, term: str) -> Term | None:
        found = marshal.loads(self._block(bucket_of(term))).get(term)
        return Term(found[0], memoryview(found[1]).cast("I"), found[2]) if found else None

    def profile(self, entry: int) -> Profile:
        return Profile(*map(str.split, str(self._block(BUCKETS + entry), "utf-8").split("|")))

    def _block(self, number: int) -> memoryview:
        start, end = self._packed[4 * number : 4 * number + 8].cast("I")
        return self._packed[start:end]


def bucket_of(term: str) -> int:
    return zlib.crc32(term.encode()) % BUCKETS
