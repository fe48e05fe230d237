"""Pins: enough about a cited text to find it again, as one short string that holds none of the text.

A whole file is `v1.FILE.MARKS`. A line adds `.TEXT.BEFORE.AFTER.PARENTS.FENCES.COUNTS`, and the TEXT of a
range also names its first and last lines. COUNTS are decimal numbers, and the rest are digests.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from intent_router.contract.drift.digests import FULL, KEY, NEIGHBOURS, SHORT, Context, Text

# What a neighbour at its old distance is worth, nearest first; one that only stayed near; and a parent.
_IN_PLACE = (3, 2, 1, 1, 1, 1)
_NEARBY = 1
_PARENT = (4, 3, 2)

# The fence where a file starts or ends.
EDGE = "-" * KEY

_FORMAT = re.compile(
    r"v1\.([\w-]{6})\.([\w-]{0,16})"
    r"(?:\.([\w-]{6}|[\w-]{12})\.([\w-]{0,12})\.([\w-]{0,12})\.([\w-]{0,6})"
    r"\.((?:[\w-]{8})?)\.([1-9]\d{0,6}(?:-\d{1,7}){0,6}))?",
    re.ASCII,
)

Clue = tuple[str, int | None, str]


class Counts(NamedTuple):
    size: int
    """Lines that are not blank."""
    twins: int = 0
    """Other places in the file that had the same text."""
    rival: int = 0
    """The best likeness that one of those had."""
    twins_above: int = 0
    twins_below: int = 0
    """Those between the text and each of its fences."""
    lead: int = 0
    trail: int = 0
    """Blank lines at the start and the end of a range."""


class Span(NamedTuple):
    digest: str
    head: str
    tail: str
    context: Context
    fences: tuple[str, ...]
    """For a text with twins, the keys of the nearest lines above and below it that have none."""
    counts: Counts


class Pin(NamedTuple):
    file: str
    marks: tuple[str, ...]
    span: Span | None
    """None for a whole file, and for blank lines."""


def make_pin(lines: Sequence[str], first: int | None, last: int | None) -> str:
    """The pin of lines `first` to `last` (from 1, inclusive), or of the whole file if `first` is None."""
    text = _digested(tuple(lines))
    fields = ["v1", text.whole, "".join(text.marks)]
    if first is not None and (span := _span(text, first, min(last or first, len(lines)))):
        ends = span.head + span.tail if span.counts.size > 1 else ""
        counts = "-".join(map(str, span.counts))
        fields += [span.digest + ends, *map("".join, span.context), "".join(span.fences), re.sub(r"(-0)+$", "", counts)]
    return ".".join(fields)


def read_pin(pin: str) -> Pin | None:
    """None if it is damaged, or of a version that we don't know."""
    found = _FORMAT.fullmatch(pin)
    if found is None:
        return None
    file, marks, cited, before, after, parents, fences, counts = found.groups()
    if cited is None:
        return Pin(file, _pieces(marks, KEY), None)
    ends = cited[FULL:] or cited[:KEY] + cited[:SHORT]
    context = Context(_pieces(before, SHORT), _pieces(after, SHORT), _pieces(parents, SHORT))
    span = Span(
        cited[:FULL], ends[:KEY], ends[KEY:], context, _pieces(fences, KEY), Counts(*map(int, counts.split("-")))
    )
    return Pin(file, _pieces(marks, KEY), span)


def clues(context: Context) -> dict[Clue, int]:
    """Each thing that can be recognised in a context, with its weight."""
    found: dict[Clue, int] = {}
    for side, lines in (("before", context.before), ("after", context.after)):
        for distance, line in enumerate(lines):
            found[side, distance, line] = _IN_PLACE[distance]
            found[side, None, line] = _NEARBY
        if len(lines) < NEIGHBOURS:
            found[side, len(lines), "edge"] = 1
    for line, weight in zip(context.parents, _PARENT, strict=False):
        found["parent", None, line] = weight
    return found


def likeness(wanted: dict[Clue, int], context: Context) -> int:
    return sum(wanted.get(clue, 0) for clue in clues(context))


@lru_cache(maxsize=4)
def _digested(lines: tuple[str, ...]) -> Text:
    return Text(lines)


def _span(text: Text, first: int, last: int) -> Span | None:
    at = bisect_left(text.numbers, first)
    size = bisect_right(text.numbers, last) - at
    if size < 1:
        return None
    digest, head, context = text.span_digest(at, size), text.digests[at][:KEY], text.context(at, size)
    places, wanted = text.occurrences(head, size, digest), clues(context)
    rival = max((likeness(wanted, text.context(twin, size)) for twin in places if twin != at), default=0)
    lead, trail = text.numbers[at] - first, last - text.numbers[at + size - 1]
    above, below = _fence(text, range(at - 1, -1, -1)), _fence(text, range(at + size, len(text.digests)))
    turn = places.index(at)
    between = turn - bisect_right(places, above), bisect_left(places, below) - turn - 1
    keys = tuple(text.digests[fence][:KEY] if 0 <= fence < len(text.digests) else EDGE for fence in (above, below))
    counts = Counts(size, len(places) - 1, rival, *between, lead, trail)
    return Span(digest, head, text.shorts[at + size - 1], context, keys if counts.twins else (), counts)


def _fence(text: Text, outwards: range) -> int:
    """The first position whose line is the only one of its kind, else the one past the file's edge."""
    return next((at for at in outwards if len(text.positions[text.digests[at][:KEY]]) == 1), outwards.stop)


def _pieces(text: str, size: int) -> tuple[str, ...]:
    return tuple(text[at : at + size] for at in range(0, len(text), size))
