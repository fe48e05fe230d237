"""What became of cited evidence, judged from its pin and today's files. No old commit is needed."""

import os
from collections import Counter
from itertools import takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from intent_router.contract.drift.digests import MARKS
from intent_router.contract.drift.files import Files
from intent_router.contract.drift.lines import CLEAR_LEAD, Finder
from intent_router.contract.drift.pins import Pin, Span, clues, read_pin
from intent_router.contract.evidence.quotes import spans
from intent_router.workspace.files import inside
from intent_router.workspace.pointers import Place

Status = Literal["fresh", "moved", "changed", "gone", "unchecked"]

# Points, on the scale of a context's likeness, for each mark that a file still has and for each name of its path.
MARK_POINTS = 4
NAME_POINTS = 4
# How much of its context a text must bring along to be recognised in a file that is not the old one renamed.
CONTEXT_SHARE = 0.6


class Drift(NamedTuple):
    status: Status
    now: Place | None = None
    """Where it is today, if it moved."""


class Tracker:
    """Follows any number of pointers. It sees each file as it first read it, so make one for each command."""

    def __init__(self, root: Path) -> None:
        self._files = Files(root.resolve())

    def follow(self, place: Place, pin: str | None, quote: str | None) -> Drift:
        root, whole = self._files.root, place.first is None and not place.heading
        if "\0" in place.path or inside(root, place.path) is None:
            return Drift("unchecked")
        text, pinned = self._files.text(place.path), read_pin(pin) if pin else None
        if text is None and os.path.exists(root / place.path):
            return Drift("fresh" if whole and not pin else "unchecked")
        if pinned and whole:
            return self._whole_file(place, pinned, quote)
        if pinned and pinned.span:
            return self._lines(place, pinned, pinned.span, quote)
        return Drift("gone") if text is None else _unpinned(place, text, quote)

    def _whole_file(self, place: Place, pin: Pin, quote: str | None) -> Drift:
        text = self._files.text(place.path)
        points = Counter({place.path: 0}) if text else self._successors(place, pin)
        path = _leader(points)
        if path is None or not (text := self._files.text(path)):
            return Drift("changed" if points else "gone")
        # A quote says which part of the file mattered.
        holds = text.whole == pin.file or (quote and spans(text.lines, quote))
        return _arrived(place, Place(path)) if holds else Drift("changed")

    def _lines(self, place: Place, pin: Pin, span: Span, quote: str | None) -> Drift:
        text = self._files.text(place.path)
        if text is None:
            successors = self._successors(place, pin)
            if path := _leader(successors):
                text = self._files.text(path)
            elif successors:
                return self._elsewhere(place, pin, span, quote) or Drift("changed")
        else:
            path = place.path
        if text and path:
            if match := text.find(span, pin.file):
                return _found(place, path, text, match.at, span, quote)
            if place.heading and not span.counts.twins and place.heading in text.slugs.values():
                return _found_heading(place, path, place.heading, text, quote)
            edited = text.was_edited(span)
            if edited or (edited is None and quote and spans(text.lines, quote)):
                return Drift("changed")
            # The text is still there, and we can't tell whether one of its copies is the pinned one.
            if text.places(span):
                return self._elsewhere(place, pin, span, quote) or Drift("changed")
        return self._elsewhere(place, pin, span, quote) or Drift("gone")

    def _successors(self, place: Place, pin: Pin) -> Counter[str]:
        """The files that a missing one may have become, each with its points."""
        points: Counter[str] = Counter()
        for path in sorted({path for mark in pin.marks for path in self._files.holding(mark)}):
            text = self._files.text(path)
            # The few lines of a tiny file can stand in any large one by chance.
            if text is None or (len(pin.marks) < MARKS and len(text.positions) > 2 * MARKS):
                continue
            kept = 2 * MARKS if text.whole == pin.file else sum(mark in text.positions for mark in pin.marks)
            names = _shared_ending(path, place.path)
            if 2 * (kept + bool(names)) > len(pin.marks):
                points[path] = MARK_POINTS * kept + NAME_POINTS * names
        return points

    def _elsewhere(self, place: Place, pin: Pin, span: Span, quote: str | None) -> Drift | None:
        """A text that was carried, with its surroundings, into another file."""
        # If its neighbours stayed behind, what stands with them in another file is a copy that was always there.
        if (old := self._files.text(place.path)) and not old.lost_neighbours(span):
            return None
        needed = CONTEXT_SHARE * sum(clues(span.context).values())
        points: Counter[str] = Counter()
        found = {}
        for path in self._files.holding(span.head):
            text = self._files.text(path)
            if path != place.path and text and (match := text.find(span, pin.file)) and match.likeness >= needed:
                points[path] = match.likeness
                found[path] = _found(place, path, text, match.at, span, quote)
        return found.get(_leader(points) or "", Drift("changed")) if points else None


def _shared_ending(path: str, other: str) -> int:
    """How many names two paths have in common, counted from their ends."""
    pairs = zip(reversed(path.split("/")), reversed(other.split("/")), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _leader(points: Counter[str]) -> str | None:
    ranked = points.most_common(2)
    clear = len(ranked) == 1 or (ranked and ranked[0][1] >= ranked[1][1] + CLEAR_LEAD)
    return ranked[0][0] if clear else None


def _found(place: Place, path: str, text: Finder, at: int, span: Span, quote: str | None) -> Drift:
    first, last = text.numbers[at], text.numbers[at + span.counts.size - 1]
    if place.heading:
        return _found_heading(place, path, text.slugs.get(first), text, quote)
    first, last = max(1, first - span.counts.lead), min(len(text.lines), last + span.counts.trail)
    return _arrived(place, Place(path, first, last if last > first else None))


def _found_heading(place: Place, path: str, slug: str | None, text: Finder, quote: str | None) -> Drift:
    if slug is None or (quote and not spans(text.lines, quote)):
        return Drift("changed")
    return _arrived(place, Place(path, heading=slug))


def _arrived(place: Place, now: Place) -> Drift:
    return Drift("fresh") if str(now) == str(place) else Drift("moved", now)


def _unpinned(place: Place, text: Finder, quote: str | None) -> Drift:
    """An older contract's pointer has only its quote to go by, if that."""
    if place.first is None:
        if place.heading and place.heading not in text.slugs.values():
            return Drift("gone")
        return Drift("changed" if quote and not spans(text.lines, quote) else "fresh")
    last = place.last or place.first
    if not quote:
        return Drift("unchecked" if last <= len(text.lines) else "gone")
    if spans(text.lines[place.first - 1 : last], quote):
        return Drift("fresh")
    quoted = spans(text.lines, quote)
    if any(start <= last and end >= place.first for start, end in quoted):
        return Drift("fresh")
    # A quote does not say where a range around it began.
    if len(quoted) == 1 and last == place.first:
        return Drift("moved", Place(place.path, quoted[0][0]))
    return Drift("changed" if quoted or last <= len(text.lines) else "gone")
