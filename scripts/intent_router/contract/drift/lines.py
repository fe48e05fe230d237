"""Find a pinned text in one file, or tell what became of it."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from intent_router.contract.drift.digests import NEIGHBOURS, SHORT, Text
from intent_router.contract.drift.pins import EDGE, Clue, Span, clues, likeness
from intent_router.workspace.documents import headings

# In points of likeness, of which an untouched context has about 35.
CLEAR_LEAD = 3
SOME_CONTEXT = 4
# How far below its old rival a copy may fall, when its turn speaks for it.
SLACK = 6
# A clue that more places share than this tells none of them apart, and would cost time for each.
COMMON = 64
SEARCHED_LINES = 40


class Match(NamedTuple):
    at: int
    likeness: int


class Copies(NamedTuple):
    places: list[int]
    by_clue: dict[Clue, list[int]]


class Finder(Text):
    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__(lines)
        self._copies: dict[tuple[str, int], Copies] = {}

    @cached_property
    def slugs(self) -> dict[int, str]:
        """Each heading's slug, by its line."""
        return {heading.line: heading.slug for heading in headings(self.lines)}

    def places(self, span: Span) -> list[int]:
        """Every position that has the pinned text."""
        return self._copies_of(span).places

    def find(self, span: Span, file_digest: str) -> Match | None:
        """The one place that is the pinned one. None if there is none, or no telling which."""
        places, counts, wanted = self.places(span), span.counts, clues(span.context)
        if not places:
            return None
        turns = self._turns(span)
        if turns and file_digest == self.whole:
            return Match(turns[0], sum(wanted.values()))
        by_clue = self._copies_of(span).by_clue
        suspects = {at for clue in wanted if len(sharing := by_clue.get(clue, ())) <= COMMON for at in sharing}
        scores = Counter({at: likeness(wanted, self.context(at, counts.size)) for at in sorted({*suspects, *turns})})
        if counts.twins or len(places) > 1:
            at = _among_twins(span, scores, turns, one_was_lost=len(places) <= counts.twins)
            return None if at is None else Match(at, scores[at])
        (at,) = places
        telling = counts.size > 1 or self.is_distinctive(at) or not (span.context.before or span.context.after)
        if scores[at] >= SOME_CONTEXT or (telling and not self.was_edited(span)):
            return Match(at, scores[at])
        return None

    def was_edited(self, span: Span) -> bool | None:
        """Whether other text stands between the old neighbours, or nothing does. None if they are gone too."""
        before, after = span.context.before[::-1], span.context.after
        cited = [span.head[:SHORT], span.tail] if span.counts.size > 1 else [""]
        old = [*before, *cited, *after]
        reach = min(span.counts.size, 10 * SEARCHED_LINES) + SEARCHED_LINES
        centre = self._densest(old, reach)
        if centre is None:
            return None
        start, end = max(0, centre - reach), centre + reach
        new = self.shorts[start:end]
        edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if sum(last - first for tag, first, last, _, _ in edits if tag == "equal") < min(2, len(old) - 1):
            return None
        ours = range(len(before), len(before) + len(cited))
        return any(tag != "delete" for tag, first, last, _, _ in edits if first < ours.stop and last > ours.start)

    def lost_neighbours(self, span: Span) -> bool:
        """Whether several of the lines around the text are no longer anywhere in the file."""
        neighbours = {*span.context.before, *span.context.after}
        return sum(line not in self._by_short for line in neighbours) >= min(2, len(neighbours))

    def _turns(self, span: Span) -> list[int]:
        """For each fence that still stands, the copy that counting from it leads to."""
        places, counts = self.places(span), span.counts
        if not span.fences:
            return places if len(places) == 1 else []
        above, below = (
            [edge] if key == EDGE else self.positions.get(key, [])
            for key, edge in zip(span.fences, (-1, len(self.digests)), strict=True)
        )
        turns = [bisect_right(places, above[0]) + counts.twins_above] if len(above) == 1 else []
        turns += [bisect_left(places, below[0]) - counts.twins_below - 1] if len(below) == 1 else []
        return [places[turn] for turn in turns] if all(0 <= turn < len(places) for turn in turns) else []

    def _densest(self, shorts: list[str], reach: int) -> int | None:
        """The position that has the most of these lines around it; rare lines count for more."""
        found = [places for line in dict.fromkeys(shorts) if 0 < len(places := self._by_short.get(line, ())) <= COMMON]
        anchors = [at for places in sorted(found, key=len)[:NEIGHBOURS] for at in places[:NEIGHBOURS]]
        wanted = set(shorts)
        near = min(reach, 2 * NEIGHBOURS)
        return max(anchors, key=lambda at: len(wanted & set(self.shorts[max(0, at - near) : at + near])), default=None)

    @cached_property
    def _by_short(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, line in enumerate(self.shorts):
            found[line].append(at)
        return dict(found)

    def _copies_of(self, span: Span) -> Copies:
        key = span.digest, span.counts.size
        if key not in self._copies:
            places = self.occurrences(span.head, span.counts.size, span.digest)
            by_clue = defaultdict(list)
            for at in places:
                for clue in clues(self.context(at, span.counts.size)):
                    by_clue[clue].append(at)
            self._copies[key] = Copies(places, dict(by_clue))
        return self._copies[key]


def _among_twins(span: Span, scores: Counter[int], turns: list[int], one_was_lost: bool) -> int | None:
    """Which of several identical texts is the pinned one: by its turn between the fences, else by its likeness."""
    (leader, best), (_, second) = [*scores.most_common(2), (0, 0), (0, 0)][:2]
    rival, turn = span.counts.rival, turns[0] if len(set(turns)) == 1 else None
    if turn is not None and scores[turn] >= SOME_CONTEXT:
        # If the pinned text was deleted, its likest twin is now the best match. So it must beat what that twin had.
        needed = rival + CLEAR_LEAD if one_was_lost else rival - SLACK
        if len(turns) == 2 or scores[turn] == best >= needed:
            return turn
    # A twin that slid into a deleted text's place inherits a part of its context.
    floor = sum(clues(span.context).values()) / (2 if one_was_lost else 4)
    return leader if best >= max(second + CLEAR_LEAD, rival + CLEAR_LEAD, floor) else None
