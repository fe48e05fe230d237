"""One request against one workspace: what every surface needs to tell what bears on it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from intent_router.probe.ecosystems.packages import Packages
from intent_router.probe.finding import CUT, Finding, one_line
from intent_router.probe.indexing.index import Index
from intent_router.probe.relevance.cues import AMOUNT_WORDS, Cue, cues_of, matching_cues
from intent_router.probe.relevance.query import MAX_TITLE_CHARACTERS, Query
from intent_router.probe.relevance.ranking import RankedFile
from intent_router.probe.relevance.topics import topics_of
from intent_router.text.words import terms, tokens
from intent_router.workspace.files import split_lines
from intent_router.workspace.pointers import Place
from intent_router.workspace.secrets import redact

MAX_TOPICS = 3
MAX_SCORED_LINES = 400
# What makes a line secret, such as the head of a key or of a YAML block, may stand this far above it.
SECRET_CONTEXT_LINES = 300


class Inquiry:
    """`depth` is how many times its usual number of findings a surface should look for."""

    def __init__(self, index: Index, query: Query, files: list[RankedFile], depth: int) -> None:
        self.index, self.query, self.files, self.depth = index, query, files, depth
        opening = query.text[:MAX_TITLE_CHARACTERS].partition("\n")[0]
        self.topics = topics_of(terms(" ".join([opening, *query.words])))[:MAX_TOPICS]
        self.about_amount = not AMOUNT_WORDS.isdisjoint(tokens(opening))
        self.cues = cues_of(index, query, self.topics)
        self._unredacted: dict[str, list[str]] = {}

    @cached_property
    def packages(self) -> Packages:
        return Packages(self.index, [file.path for file in self.files], self._names_package)

    def score(self, text: str) -> float:
        """How much a short text bears on the request: 1 for its most telling word, more for several."""
        return sum(cue.weight for cue in self.cues_in(text))

    def cues_in(self, text: str) -> list[Cue]:
        """The strongest cue of each group that a text holds, strongest first."""
        return matching_cues(self.cues, text)

    def holding(self, stems: str) -> dict[str, int]:
        """The files that have each of these stems somewhere, with the rarest one's count."""
        # The index leaves out single characters, such as the 2 of "2fa".
        first, *others = [self.index.holding(stem) for stem in stems.split() if stem[1:]] or [{}]
        for other in others:
            first = {path: min(count, other[path]) for path, count in first.items() if path in other}
        return first

    def best_files(self, wanted: Callable[[str], bool], count: int) -> list[str]:
        """The files of one sort most likely to have a line on the subject."""
        scores = {path: score + self.score(path) for path, score in self._file_scores.items() if wanted(path)}
        return sorted(scores, key=lambda path: (-scores[path], len(path), path))[:count]

    def lines(self, path: str) -> list[str]:
        """A file's lines as they may be shown."""
        return split_lines(self.index.text(path))

    def unredacted(self, path: str) -> list[str]:
        """For scoring only, since redacting a long file costs more than searching it. `cite` shows a line."""
        if path not in self._unredacted:
            self._unredacted[path] = split_lines(self.index.unredacted(path))
        return self._unredacted[path]

    def best_lines(self, path: str, bonus: Callable[[str], float] = lambda _: 1.0) -> list[tuple[float, int]]:
        """The lines that bear on the request as (score, number), best first. `bonus` scales a line's score."""
        lines = self.unredacted(path)
        scored = [(number, self.cues_in(lines[number - 1])) for number in self.candidate_lines(path)]
        counts = Counter(cue.group for _, cues in scored for cue in cues)
        # In a file about stories, "story" does not tell one line from another.
        telling = {group: 1 / (1 + max(count - 8, 0) / 100) ** 0.5 for group, count in counts.items()}
        found = [
            (sum(cue.weight * telling[cue.group] for cue in cues) * bonus(lines[number - 1].strip()), number)
            for number, cues in scored
            if cues
        ]
        return sorted((row for row in found if row[0]), key=lambda row: (-row[0], row[1]))

    def cite(self, path: str, number: int, note: str = "", weight: float = 0.5, focus: str = "") -> Finding:
        """A finding that quotes a line, or the next one that has text."""
        lines = self.unredacted(path)
        for at in range(max(number, 1), len(lines) + 1):
            if lines[at - 1].strip():
                start = max(at - SECRET_CONTEXT_LINES, 0)
                line = redact("\n".join(lines[start:at]), context=at - 1 - start)
                focus = focus or next((cue.opening for cue in self.cues_in(line)), "")
                if (excerpt := one_line(line, focus=focus)).strip(CUT):
                    return Finding(str(Place(path, at)), excerpt, note, weight)
        return Finding(str(Place(path)), "", note, weight)

    def candidate_lines(self, path: str) -> list[int]:
        """The lines with most of the cues' letters: a long file has too many to take each apart."""
        text = "\n".join(self.unredacted(path)).lower()
        weights = {cue.opening: round(100 * cue.weight) for cue in reversed(self.cues) if cue.opening}
        rough: Counter[int] = Counter()
        for opening, weight in weights.items():
            rough.update(dict.fromkeys(_lines_with(text, opening), weight))
        return sorted(number for number, _ in rough.most_common(MAX_SCORED_LINES))

    def with_suffix(self, suffixes: tuple[str, ...]) -> list[str]:
        return [path for suffix in suffixes for path in self._by_suffix.get(suffix, ())]

    def _names_package(self, name: str) -> float:
        """In "add a cache to billing", the work is in `billing` even if another package is called `cache`."""
        if not (score := self.score(name) / max(len(terms(name)), 1)):
            return 0
        place = rf"\b(?:to|in|for|of|on) (?:the )?(?:\S{{1,40}}/)?{re.escape(name.lower())}(?![\w-])"
        return score + bool(re.search(place, self.query.text[:MAX_TITLE_CHARACTERS].lower()))

    @cached_property
    def _by_suffix(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.index.paths:
            found.setdefault(path[path.rfind(".") :].lower(), []).append(path)
        return found

    @cached_property
    def _file_scores(self) -> dict[str, float]:
        groups: dict[str, dict[str, float]] = {}
        for cue in reversed(self.cues):
            found = {path: cue.weight * (1 - 0.4 / count) for path, count in self.holding(cue.stems).items()}
            groups.setdefault(cue.group, {}).update(found)
        scores: dict[str, float] = {}
        for group in groups.values():
            for path, weight in group.items():
                scores[path] = scores.get(path, 0) + weight
        return scores


def _lines_with(text: str, letters: str) -> list[int]:
    """The line of each occurrence, without a step for every other line."""
    *before_each, _ = text.split(letters)
    return [breaks + 1 for breaks in accumulate(part.count("\n") for part in before_each)]
