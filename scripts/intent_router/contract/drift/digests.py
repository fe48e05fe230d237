"""A file as pins see it: digests of its lines, blind to blank lines, spacing, line endings and secrets' values.

Saved pins hold these digests, so a change to how one is made needs a new version of the pin.
"""

from binascii import b2a_base64
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2s
from heapq import nsmallest
from itertools import accumulate
from typing import NamedTuple

from intent_router.workspace.secrets import redact_for_pins

# Characters of a digest, at six bits each: to confirm a text, to look a line up, and to recognise a neighbour.
FULL, KEY, SHORT = 6, 4, 2
NEIGHBOURS, PARENTS, MARKS = 6, 3, 4
DISTINCTIVE_LENGTH = 24

_PLAIN = bytes.maketrans(b"+/", b"-_")
_BASE, _MODULUS = 1_000_003, 2**61 - 1


class Context(NamedTuple):
    """Short digests of the lines around a text, nearest first. A file's start or end cuts them short."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    parents: tuple[str, ...]
    """The less indented lines that it stands under, such as its function and its class."""


def squeezed(text: str) -> str:
    return " ".join(text.split())


def digest(text: str) -> str:
    raw = blake2s(text.encode("utf-8", "replace"), digest_size=6).digest()
    return b2a_base64(raw).translate(_PLAIN)[:FULL].decode()


class Text:
    """A position, `at`, counts the lines that are not blank, from 0."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        # A digest of a short password could be guessed back.
        redacted = redact_for_pins("\n".join(lines)).split("\n")
        self.numbers = [number for number, line in enumerate(redacted, 1) if line.strip()]
        self._kept = [redacted[number - 1] for number in self.numbers]
        self.digests = [digest(squeezed(line)) for line in self._kept]

    @cached_property
    def whole(self) -> str:
        return digest("".join(self.digests))

    @cached_property
    def positions(self) -> dict[str, list[int]]:
        """Where each line is, by its key."""
        found = defaultdict(list)
        for at, line in enumerate(self.digests):
            found[line[:KEY]].append(at)
        return dict(found)

    @cached_property
    def shorts(self) -> list[str]:
        return [line[:SHORT] for line in self.digests]

    @cached_property
    def marks(self) -> tuple[str, ...]:
        """A few lines' keys by which to know the file under another name, spread over it by their digests."""
        lines = {(not self.is_distinctive(at), line[:KEY]) for at, line in enumerate(self.digests)}
        return tuple(key for _, key in nsmallest(MARKS, lines))

    def is_distinctive(self, at: int) -> bool:
        return len(self._kept[at].strip()) >= DISTINCTIVE_LENGTH

    def span_digest(self, at: int, size: int) -> str:
        """The digest of `size` lines, in a time that does not grow with their number."""
        if size == 1:
            return self.digests[at]
        return digest(str((self._sums[at + size] - self._sums[at] * pow(_BASE, size, _MODULUS)) % _MODULUS))

    def occurrences(self, head: str, size: int, wanted: str) -> list[int]:
        """Each position of a text, given its first line's key, its size and its digest."""
        starts = self.positions.get(head, ())
        return [at for at in starts if at + size <= len(self.digests) and self.span_digest(at, size) == wanted]

    def context(self, at: int, size: int) -> Context:
        parents: list[str] = []
        parent = self._parents[at]
        while parent is not None and len(parents) < PARENTS:
            parents.append(self.shorts[parent])
            parent = self._parents[parent]
        before = reversed(self.shorts[max(0, at - NEIGHBOURS) : at])
        return Context(tuple(before), tuple(self.shorts[at + size : at + size + NEIGHBOURS]), tuple(parents))

    @cached_property
    def _sums(self) -> list[int]:
        values = (int.from_bytes(line.encode(), "big") for line in self.digests)
        return list(accumulate(values, lambda total, value: (total * _BASE + value) % _MODULUS, initial=0))

    @cached_property
    def _parents(self) -> list[int | None]:
        parents: list[int | None] = []
        open_lines: list[tuple[int, int]] = []
        for at, line in enumerate(self._kept):
            indent = len(line) - len(line.lstrip())
            # The `) -> int:` that ends a long signature says less than the line that began it.
            continues = line.lstrip().startswith((")", "]", "}"))
            while open_lines and open_lines[-1][0] >= indent + continues:
                open_lines.pop()
            parents.append(open_lines[-1][1] if open_lines else None)
            if not continues:
                open_lines.append((indent, at))
        return parents
