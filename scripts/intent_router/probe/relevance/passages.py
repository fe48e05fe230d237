"""The part of a file that holds most of a request. It is read from the text, for the few files that may rank."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from intent_router.probe.indexing.index import Index
from intent_router.probe.relevance.bm25 import Scores

MIN_LINES, MAX_LINES = 6, 60
LONG_PASSAGE_CHARACTERS = 2000
MAX_TERMS = 40
# A stem this long is hardly ever the middle of another word.
LONG_STEM = 5

_SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))


class Passage(NamedTuple):
    score: float
    line: int | None


def best_passage(index: Index, path: str, weights: Scores) -> Passage:
    """The best definition, or run of lines. `weights` has the most telling terms first."""
    wanted = [(_letters(term), weight) for term, weight in weights.items() if path in index.holding(term)][:MAX_TERMS]
    if not wanted:
        return Passage(0.0, None)
    lines = index.unredacted(path).encode("utf-8", "replace").split(b"\n")
    starts = _starts((definition.line for definition in index.definitions(path)), len(lines))
    best = Passage(0.0, None)
    for start, end in pairwise([*starts, len(lines) + 1]):
        text = b" ".join(lines[start - 1 : end - 1])
        run_together = text.lower().replace(b"_", b"")
        total = sum(weight for stem, weight in wanted if stem in run_together and _starts_a_word(stem, text))
        if (score := total / (1 + len(text) / LONG_PASSAGE_CHARACTERS)) > best.score:
            best = Passage(score, start)
    return best


def _letters(term: str) -> bytes:
    """What every form of a term has: "policy" and "policies" share `polic`."""
    letters = term.lstrip("_")
    return (letters.removesuffix("y") if len(letters) > 3 else letters).encode("utf-8", "replace")


def _starts_a_word(stem: bytes, text: bytes) -> bool:
    if len(stem) >= LONG_STEM or stem.capitalize() in text:
        return True
    return b" " + stem in b" " + text.lower().translate(_SPACES)


def _starts(definition_lines: Iterable[int], line_count: int) -> Iterator[int]:
    """A passage starts at a definition, unless the last has only just started; a long one is cut."""
    start = 1
    yield start
    for line in (*definition_lines, line_count + 1):
        while line - start > MAX_LINES:
            start += MAX_LINES
            yield start
        if line - start >= MIN_LINES and line <= line_count:
            start = line
            yield start
