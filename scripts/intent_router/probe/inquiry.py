"""One request against one workspace: what every surface needs to tell what bears on it."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from intent_router.probe.ecosystems.packages import Packages
from intent_router.probe.finding import Finding, one_line
from intent_router.probe.index import Index
from intent_router.probe.query import INSTRUCTION_WEIGHT, MAX_TITLE_CHARACTERS, Query
from intent_router.probe.ranking import RankedFile
from intent_router.probe.topics import topics_of
from intent_router.request.words import terms
from intent_router.workspace.files import split_lines
from intent_router.workspace.pointers import Place

MAX_REQUEST_CUES = 16
MAX_TOPICS = 3
SIGN_WEIGHT, BESIDE_WEIGHT, PART_WEIGHT = 0.9, 0.35, 0.3
# For words that come after the first line of a request.
LATER_WEIGHT = 0.4
LONGEST_LINE = 2000


class Cue(NamedTuple):
    """Stems that, next to each other, show that a text is on the subject. Cues of one `group` are alternatives."""

    stems: str
    weight: float
    group: str
    opening: str
    """Letters that any text with the cue holds: a quick test before the slow one."""


class Inquiry:
    """`depth` is how many times its usual number of findings a surface should look for."""

    def __init__(self, index: Index, query: Query, files: list[RankedFile], depth: int) -> None:
        self.index, self.query, self.files, self.depth = index, query, files, depth
        opening = query.text[:MAX_TITLE_CHARACTERS].partition("\n")[0]
        self.topics = topics_of(terms(" ".join([opening, *query.words])))[:MAX_TOPICS]
        self.cues = self._cues()

    @cached_property
    def packages(self) -> Packages:
        return Packages(self.index, [file.path for file in self.files], self.score)

    def score(self, text: str) -> float:
        """How much a short text bears on the request: 1 for its most telling word, more for several."""
        return sum(cue.weight for cue in self.cues_in(text))

    def cues_in(self, text: str) -> list[Cue]:
        """The strongest cue of each group that a text holds, strongest first."""
        lowered = text[:LONGEST_LINE].lower()
        if not (possible := [cue for cue in self.cues if cue.opening in lowered]):
            return []
        stems = f" {' '.join(terms(text[:LONGEST_LINE]))} "
        best: dict[str, Cue] = {}
        for cue in possible:
            if f" {cue.stems} " in stems:
                best.setdefault(cue.group, cue)
        return list(best.values())

    def holding(self, stems: str) -> set[str]:
        """The files that have each of these stems somewhere."""
        return set.intersection(*(set(self.index.holding(stem)) for stem in stems.split())) if stems else set()

    def best_files(self, wanted: Callable[[str], bool], count: int) -> list[str]:
        """The files of one sort most likely to have a line on the subject."""
        scores = {path: score + self.score(path) for path, score in self._presence.items() if wanted(path)}
        return sorted(scores, key=lambda path: (-scores[path], len(path), path))[:count]

    def lines(self, path: str) -> list[str]:
        return split_lines(self.index.text(path))

    def best_lines(self, path: str, bonus: Callable[[str], float] = lambda _: 1.0) -> list[tuple[float, int]]:
        """The lines that bear on the request as (score, number), best first. `bonus` scales a line's score."""
        scored = ((self.score(line), number, line) for number, line in enumerate(self.lines(path), 1))
        found = [(score * bonus(line.strip()), number) for score, number, line in scored if score]
        return sorted((row for row in found if row[0]), key=lambda row: (-row[0], row[1]))

    def cite(self, path: str, number: int, note: str = "", weight: float = 0.5, focus: str = "") -> Finding:
        """A finding that quotes a line, or the next one that has text."""
        lines = self.lines(path)
        for at in range(max(number, 1), len(lines) + 1):
            focus = focus or next((cue.opening for cue in self.cues_in(lines[at - 1])), "")
            if (excerpt := one_line(lines[at - 1], focus=focus)).strip("…"):
                return Finding(str(Place(path, at)), excerpt, note, weight)
        return Finding(str(Place(path)), "", note, weight)

    def with_suffix(self, suffixes: tuple[str, ...]) -> list[str]:
        return [path for suffix in suffixes for path in self._by_suffix.get(suffix, ())]

    @cached_property
    def _by_suffix(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.index.paths:
            found.setdefault(path[path.rfind(".") :].lower(), []).append(path)
        return found

    @cached_property
    def _presence(self) -> dict[str, float]:
        groups: dict[str, dict[str, float]] = {}
        for cue in reversed(self.cues):
            counts = self.index.holding(cue.stems.rpartition(" ")[2])
            found = {path: cue.weight * (1 - 0.4 / counts[path]) for path in self.holding(cue.stems)}
            groups.setdefault(cue.group, {}).update(found)
        scores: dict[str, float] = {}
        for group in groups.values():
            for path, weight in group.items():
                scores[path] = scores.get(path, 0) + weight
        return scores

    def _cues(self) -> list[Cue]:
        later = {stem: LATER_WEIGHT * weight for stem, weight in self.query.terms.items() if weight >= 1}
        strongest = sorted((later | self.query.title).items(), key=lambda row: -row[1])
        asked = [row for row in strongest if row[0][:1].isalnum() and row[1] > INSTRUCTION_WEIGHT]
        asked = [
            row for row in asked[: 3 * MAX_REQUEST_CUES] if self.index.holding(row[0]) or row[0] in self.query.title
        ]
        weights = {stem: weight * self._rarity(stem) for stem, weight in asked}
        top = max((weights[stem] for stem in weights if self.index.holding(stem)), default=0) or 1
        cues = {stem: _cue(stem, min(weights[stem] / top, 1), stem) for stem in weights}
        cues = dict(sorted(cues.items(), key=lambda row: -row[1].weight)[:MAX_REQUEST_CUES])
        for topic in self.topics:
            # "limit" alone says little about rate limiting.
            for stem in topic.asked.split() if " " in topic.asked else ():
                cues[stem] = _cue(stem, PART_WEIGHT, topic.asked)
            for stems in _stemmed(topic.beside):
                cues.setdefault(stems, _cue(stems, BESIDE_WEIGHT, topic.asked))
            cues.update({stems: _cue(stems, SIGN_WEIGHT, topic.asked) for stems in _stemmed(topic.signs)})
            cues[topic.asked] = _cue(topic.asked, 1, topic.asked)
        return sorted(cues.values(), key=lambda cue: -cue.weight)

    def _rarity(self, stem: str) -> float:
        # Milder than BM25's: in a small project the subject itself is in most files.
        return math.log(2 + len(self.index.paths) / (2 + len(self.index.holding(stem))))


def _stemmed(phrases: Iterable[str]) -> list[str]:
    return [" ".join(terms(phrase)) for phrase in phrases]


def _cue(stems: str, weight: float, group: str) -> Cue:
    first = stems.partition(" ")[0]
    # A stem may end in letters that the word lacks: "policies" gives "policy".
    return Cue(stems, weight, group, first[: max(len(first) - 2, 3)] if first.isascii() else first)
