"""How likely each entry is the right one, from its text alone.

BM25F picks a shortlist. A linear model then weighs each entry on it against the others and against "none of them",
so the result is a probability. `evals/benchmarks/route_fit.py` fits the weights.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from intent_router.routing.classify.wording import Wording
from intent_router.routing.inventory.text_index import FULL, Index
from intent_router.routing.selection.terms import asked_terms, implied_terms, request_terms, text_terms
from intent_router.stacks.technologies import LANGUAGE

SHORTLIST = 12
MAX_TERMS = 300
# What a request asks for outweighs its background.
ASKED = 1.5
# A word that no entry holds counts against all of them. Most pairs of Korean or Chinese letters are not words.
UNKNOWN_RARITY, UNKNOWN_PAIR_RARITY = 4.0, 0.7
_TITLES = set(text_terms("engineer developer architect manager analyst master pattern agent"))

WEIGHTS = {
    "bias": -1.37,
    "length": -2.7,
    "size": -0.27,
    "text": 3.63,
    "lead": 3.38,
    "name": 1.29,
    "whole_name": 0.71,
    "description": 6.96,
    "excluded": -1.15,
    "other_subject": -0.2,
    "unknown_subject": -1.4,
}


class Match(NamedTuple):
    entry: int
    features: dict[str, float]
    words: list[str]
    # Its name says what the request says, and ties it to no technology that the request leaves out.
    by_name: bool
    # It says that it is not for a technology that the request names.
    disclaimed: bool


class _Query:
    def __init__(self, wording: Wording, index: Index) -> None:
        ordered = request_terms(wording)[: 4 * MAX_TERMS]
        terms = [said.term for said in ordered]
        ordered += [said for said in implied_terms(wording) if said.term not in terms]
        self.words = {said.term: said.word for said in reversed(ordered)}
        asked = asked_terms(wording)
        counts: dict[str, float] = {}
        for said in ordered:
            counts[said.term] = counts.get(said.term, 0) + said.weight
        self.subjects = set(wording.subjects)
        self.related = self.subjects | {LANGUAGE[subject] for subject in self.subjects}
        self.weights: dict[str, float] = {}
        self.scores: dict[int, float] = {}
        for term, count in list(counts.items())[:MAX_TERMS]:
            known = index.term(term)
            rarity = known.rarity if known else UNKNOWN_RARITY if term.isascii() else UNKNOWN_PAIR_RARITY
            weight = self.weights[term] = rarity * min(count, 2 * count / (count + 1)) * (ASKED if term in asked else 1)
            for entry, strength in zip(known.entries, known.strengths, strict=True) if known else ():
                self.scores[entry] = self.scores.get(entry, 0) + weight * strength
        self.total = sum(self.weights.values())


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
    profile = index.profile(entry)
    name, described, excluded = map(set, profile)
    head, said = name | described, query.weights.keys()
    # A job title need not be said, and a long name ends in what matters: `backend-development-performance-engineer`.
    trade = [term for term in profile[0] if term not in _TITLES or term in said]
    ending = set(trade[-2:])
    own_subjects = name & LANGUAGE.keys()
    other_subject = bool(own_subjects) and not own_subjects & query.related
    features = {
        "bias": 1.0,
        "length": math.log(1 + query.total),
        "size": math.log(index.size),
        "text": math.log(query.scores[entry] / FULL + 0.1),
        "lead": query.scores[entry] / (best or 1),
        "name": len(ending & said) / max(len(ending), 1),
        "whole_name": float(bool(name - _TITLES) and set(trade) <= said),
        "description": len(described & said) / (len(described) + 5),
        "excluded": sum(query.weights[term] for term in (excluded - head) & said) / math.sqrt(query.total),
        "other_subject": float(other_subject),
        "unknown_subject": float(bool(query.subjects) and not query.related & head),
    }
    shared = sorted((term for term in said if term in head), key=query.weights.__getitem__, reverse=True)
    return Match(
        entry,
        features,
        words=list(dict.fromkeys(query.words[term] for term in shared))[:5],
        by_name=2 * len(name & said) >= len(name) and not other_subject,
        disclaimed=bool(query.subjects & (excluded - head)),
    )
