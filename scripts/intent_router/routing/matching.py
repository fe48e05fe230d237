"""How likely each entry is the right one, from its text alone.

BM25F picks a shortlist. A linear model then weighs each entry on it against the others and against "none of them",
so the result is a probability. `evals/benchmarks/route_fit.py` fits the weights.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from intent_router.routing.postings import FULL, Index
from intent_router.routing.subjects import LANGUAGE
from intent_router.routing.terms import request_terms
from intent_router.routing.wording import Wording

SHORTLIST = 12
MAX_TERMS = 300
# A word that no entry holds counts against all of them. Most pairs of Korean or Chinese letters are not words.
UNKNOWN_RARITY, UNKNOWN_PAIR_RARITY = 4.0, 0.7

WEIGHTS = {
    "bias": -6.0,
    "length": 0.0,
    "size": 0.0,
    "text": 3.0,
    "share": 0.0,
    "lead": 4.0,
    "description": 0.0,
    "name": 0.0,
    "name_share": 1.0,
    "phrases": 0.0,
    "excluded": 0.0,
    "same_subject": 0.0,
    "other_subject": -1.0,
    "unknown_subject": 0.0,
    "opening": 0.0,
}


class Match(NamedTuple):
    entry: int
    features: dict[str, float]
    words: list[str]
    # Its name says what the request says, and ties it to no technology that the request leaves out.
    by_name: bool


class _Query:
    def __init__(self, wording: Wording, index: Index) -> None:
        ordered = request_terms(wording)[: 4 * MAX_TERMS]
        terms = [term for term, _ in ordered]
        self.words = dict(reversed(ordered))
        self.pairs = set(pairwise(terms))
        self.opening = set(terms[:12])
        self.subjects = set(wording.subjects)
        self.related = self.subjects | {LANGUAGE[subject] for subject in self.subjects}
        self.weights: dict[str, float] = {}
        self.scores: dict[int, float] = {}
        for term in list(dict.fromkeys(terms))[:MAX_TERMS]:
            known, count = index.term(term), terms.count(term)
            rarity = known.rarity if known else UNKNOWN_RARITY if term.isascii() else UNKNOWN_PAIR_RARITY
            weight = self.weights[term] = rarity * 2 * count / (count + 1)
            for entry, strength in zip(known.entries, known.strengths, strict=True) if known else ():
                self.scores[entry] = self.scores.get(entry, 0) + weight * strength
        self.total = sum(self.weights.values())

    def mass(self, terms: set[str]) -> float:
        return sum(self.weights[term] for term in terms & self.weights.keys())


def matches(wording: Wording, index: Index) -> list[Match]:
    query = _Query(wording, index)
    shortlist = sorted(query.scores, key=query.scores.__getitem__, reverse=True)[:SHORTLIST]
    return [_match(entry, query, index, query.scores[shortlist[0]]) for entry in shortlist]


def probabilities(found: Sequence[Match], weights: dict[str, float] = WEIGHTS) -> list[float]:
    """What is left to 1 is the chance that none of them is right."""
    odds = [math.exp(min(50, sum(weights[key] * value for key, value in match.features.items()))) for match in found]
    total = 1 + sum(odds)
    return [value / total for value in odds]


def _match(entry: int, query: _Query, index: Index, best: float) -> Match:
    name_terms, described, excluded = index.profile(entry)
    name, head = set(name_terms), {*name_terms, *described}
    score, norm = query.scores[entry] / FULL, math.sqrt(query.total)
    phrases = query.pairs & {
        *pairwise(name_terms),
        *pairwise(described),
    }
    own_subjects = name & LANGUAGE.keys()
    other_subject = bool(own_subjects) and not own_subjects & query.related
    name_share = len(name & query.weights.keys()) / max(len(name), 1)
    features = {
        "bias": 1.0,
        "length": math.log(1 + query.total),
        "size": math.log(index.size),
        "text": score / norm,
        "share": score / query.total,
        "lead": query.scores[entry] / best if best else 0,
        "description": query.mass(head) / norm,
        "name": query.mass(name) / norm,
        "name_share": name_share,
        "phrases": math.log(1 + len(phrases)),
        "excluded": query.mass(set(excluded) - head) / norm,
        "same_subject": len(own_subjects & query.subjects) / len(own_subjects) if own_subjects else 0,
        "other_subject": float(other_subject),
        "unknown_subject": float(bool(query.subjects) and not query.related & head),
        "opening": query.mass(head & query.opening) / (query.mass(query.opening) or 1),
    }
    shared = sorted((term for term in query.weights if term in head), key=query.weights.__getitem__, reverse=True)
    words = list(dict.fromkeys(query.words[term] for term in shared))
    return Match(entry, features, words[:5], name_share >= 0.5 and not other_subject)
