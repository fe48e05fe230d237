"""How well text matches a request: BM25 over whole files, their paths and their passages."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from intent_router.probe.index import Index
from intent_router.request.words import terms

SATURATION = 1.5
LENGTH_NORMALISATION = 0.6
PASSAGE_WORDS = 40
MAX_TERMS = 120

Scores = dict[str, float]


class Passage(NamedTuple):
    score: float
    line: int


def rarity(holders: int, total: int) -> float:
    return math.log(1 + (max(total - holders, 0) + 0.5) / (holders + 0.5))


def telling(index: Index, weights: Mapping[str, float]) -> Scores:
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


def passages(index: Index, path: str, *queries: Scores) -> list[Passage]:
    """A file's best passage for each set of weights."""
    wanted = {term for weights in queries for term in weights}
    best = [Passage(0.0, 1)] * len(queries)
    for line, text in index.details(path).passages:
        words = text.split()
        if found := wanted.intersection(words):
            damping = 1 + 0.25 * len(words) / PASSAGE_WORDS
            for at, weights in enumerate(queries):
                score = math.fsum([weights[term] for term in found if term in weights]) / damping
                if score > best[at].score:
                    best[at] = Passage(score, line)
    return best


class PathTerms:
    """The files that have a term in their name, and those that have it in a folder's."""

    def __init__(self, paths: Iterable[str], wanted: Iterable[str]) -> None:
        self.names: dict[str, dict[str, float]] = {term: {} for term in wanted}
        self.folders: dict[str, dict[str, float]] = {term: {} for term in self.names}
        self._total = 0
        matching = cache(self._matching)
        for path in paths:
            self._total += 1
            folder, _, name = path.rpartition("/")
            name = name.rpartition(".")[0] or name
            if name in ("index", "__init__", "mod", "main", "page", "route"):
                name = folder.rpartition("/")[2] or name
            for term, share in matching(name):
                self.names[term][path] = share
            for term, _ in matching(folder):
                self.folders[term][path] = 1.0

    def scores(self, table: Mapping[str, Scores], weights: Mapping[str, float]) -> Scores:
        scores: Scores = defaultdict(float)
        for term, weight in weights.items():
            for path, share in table[term].items():
                scores[path] += weight * share * rarity(len(table[term]), self._total)
        return scores

    def _matching(self, name: str) -> list[tuple[str, float]]:
        own = set(terms(name))
        return [(term, len(own) ** -0.5) for term in own if term in self.names]
