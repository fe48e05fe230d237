"""How well text matches a request: BM25 over whole files and their paths."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from intent_router.probe.indexing.index import Index
from intent_router.text.words import terms

SATURATION = 1.5
LENGTH_NORMALISATION = 0.6
MAX_TERMS = 120
MAX_OPENINGS = 30
_NAMED_BY_FOLDER = ("index", "__init__", "mod", "main", "page", "route")

Scores = dict[str, float]


def rarity(holders: int, total: int) -> float:
    return math.log(1 + (max(total - holders, 0) + 0.5) / (holders + 0.5))


def weighed_by_rarity(index: Index, weights: Mapping[str, float]) -> Scores:
    """The terms that tell most about where to look, each weighed by its rarity."""
    total = len(index.paths)
    found = {
        term: weight * rarity(len(holders), total)
        for term, weight in weights.items()
        if (holders := index.holding(term))
    }
    return {term: found[term] for term in heapq.nlargest(MAX_TERMS, found, key=found.__getitem__)}


def whole_files(index: Index, weights: Scores) -> Scores:
    average = sum(index.lengths.values()) / max(len(index.lengths), 1) or 1
    base, slope = SATURATION * (1 - LENGTH_NORMALISATION), SATURATION * LENGTH_NORMALISATION / average
    lengths = index.lengths
    scores: Scores = defaultdict(float)
    for term, weight in weights.items():
        for path, count in index.holding(term).items():
            scores[path] += weight * count / (count + base + slope * lengths[path])
    return scores


def may_hold(wanted: Iterable[str]) -> Callable[[str], bool]:
    """A quick test that spares most texts the stemming. A stem starts as its word does."""
    openings = {term[: min(max(len(term) - 2, 2), 5)] for term in wanted if not term.startswith("_")}
    if len(openings) > MAX_OPENINGS:
        return lambda text: True
    pattern = re.compile("|".join(map(re.escape, openings)))
    return lambda text: not text.isascii() or bool(pattern.search(text.lower()))


class PathTerms:
    """For each term, the files that have it in their name, and those that have it in a folder's."""

    def __init__(self, paths: Sequence[str], wanted: Iterable[str]) -> None:
        self.names: dict[str, Scores] = {term: {} for term in wanted}
        self.folders: dict[str, Scores] = {term: {} for term in self.names}
        self.whole_names: list[str] = []
        self._total = len(paths)
        terms_of = cache(lambda name: set(terms(name)))
        for path in filter(may_hold(self.names), paths):
            folder, _, name = path.rpartition("/")
            name = name.rpartition(".")[0] or name
            own = terms_of((name in _NAMED_BY_FOLDER and folder.rpartition("/")[2]) or name)
            shared = self.names.keys() & own
            for term in shared:
                self.names[term][path] = len(own) ** -0.5
            if own and shared == own:
                self.whole_names.append(path)
            for term in self.folders.keys() & terms_of(folder):
                self.folders[term][path] = 1.0

    def scores(self, table: Mapping[str, Scores], weights: Mapping[str, float]) -> Scores:
        scores: Scores = defaultdict(float)
        for term, weight in weights.items():
            for path, share in table[term].items():
                scores[path] += weight * share * rarity(len(table[term]), self._total)
        return scores

    def shares(self, wanted: Sequence[str]) -> Scores:
        """How many of these terms each path has, as a share of the most that any has."""
        counts = Counter(path for term in wanted for path in self.names[term] | self.folders[term])
        most = max(counts.values(), default=1)
        return {path: count / most for path, count in counts.items()}
