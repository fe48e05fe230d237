"""How likely each entry is the right one, from its text alone.

BM25F picks a shortlist. A linear model then weighs each entry on it against the others and against "none of them",
so the result is a probability. `evals/benchmarks/route_fit.py` fits the weights.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from intent_router.routing.classify.wording import Wording
from intent_router.routing.inventory.terms import text_terms, word_terms
from intent_router.routing.inventory.text_index import FULL, Index, Profile
from intent_router.stacks.technologies import LANGUAGE

SHORTLIST = 12
MAX_TERMS = 300
# The weight of a part of a word, of a second translation, and of a pair of Korean or Chinese letters.
PART = 0.6
# A word that no entry holds counts against all of them. Most pairs of Korean or Chinese letters are not words.
UNKNOWN_RARITY, UNKNOWN_PAIR_RARITY = 4.0, 0.7
# About the score of one word in a description. To be the only entry with that much is no clear lead.
WEAK_SCORE = 2.0
TWIN_LIKENESS = 0.6
_TITLES = set(text_terms("engineer developer architect manager analyst master pattern agent"))

WEIGHTS = {
    "bias": -4.4,
    "length": -0.98,
    "size": -0.02,
    "text": 1.58,
    "lead": 2.01,
    "gap": 3.59,
    "name": 1.46,
    "description": 0.96,
    "coverage": 2.03,
    "pairs": 0.62,
    "excluded": -0.6,
    "other_subject": -0.09,
    "unknown_subject": -0.33,
}


class Said(NamedTuple):
    term: str
    # The request's word that it came from.
    word: str
    weight: float


class Match(NamedTuple):
    entry: int
    profile: Profile
    features: dict[str, float]
    words: list[str]
    # Its name says what the request says, and ties it to no technology that the request leaves out.
    by_name: bool
    # It says that it is not for a technology that the request names.
    disclaimed: bool


def request_terms(wording: Wording) -> list[Said]:
    """The terms of a request in order, then those of its files and technologies, then what it means in English."""
    words = (word for at, word in enumerate(wording.words) if at not in wording.plain)
    found = [
        Said(term, word if word.isascii() else term, PART if at or not word.isascii() else 1)
        for word in words
        for at, term in enumerate(word_terms(word))
    ]
    found += [Said(term, path, PART) for path in wording.files for term in text_terms(path)]
    known = {said.term for said in found}
    found += [Said(subject, subject, 1) for subject in wording.subjects if subject not in known]
    for word, english in wording.translations:
        found += [Said(term, word, PART if at else 1) for at, term in enumerate(text_terms(" ".join(english)))]
    return found


class _Query:
    def __init__(self, wording: Wording, index: Index) -> None:
        ordered = request_terms(wording)
        self.words = {said.term: said.word for said in reversed(ordered)}
        self.pairs = set(pairwise(said.term for said in ordered))
        counts: dict[str, float] = {}
        for said in ordered:
            counts[said.term] = counts.get(said.term, 0) + said.weight
        self.subjects = set(wording.subjects)
        self.related = self.subjects | {LANGUAGE[subject] for subject in self.subjects}
        self.weights: dict[str, float] = {}
        # For each term, the entries that hold it; and for each entry, its BM25F score.
        self.holders: dict[str, set[int]] = {}
        self.scores: defaultdict[int, float] = defaultdict(float)
        for term, count in list(counts.items())[:MAX_TERMS]:
            known = index.term(term)
            rarity = known.rarity if known else UNKNOWN_RARITY if term.isascii() else UNKNOWN_PAIR_RARITY
            weight = self.weights[term] = rarity * min(count, 2 * count / (count + 1))
            if known:
                self.holders[term] = set(known.entries)
                for entry, strength in zip(known.entries, known.strengths, strict=True):
                    self.scores[entry] += weight * strength / FULL
        self.total = sum(self.weights.values())


def matches(wording: Wording, index: Index) -> list[Match]:
    query = _Query(wording, index)
    shortlist = sorted(query.scores, key=query.scores.__getitem__, reverse=True)[:SHORTLIST]
    # Collections hold one agent several times, and its copies are not its rivals.
    shortlist[1:] = [entry for entry in shortlist[1:] if not _are_twins(*map(index.profile, (entry, shortlist[0])))]
    best, second, *_ = *(query.scores[entry] for entry in shortlist), 0, 0
    return [_match(entry, query, index, best or 1, second) for entry in shortlist]


def probabilities(found: Sequence[Match], weights: dict[str, float] = WEIGHTS) -> list[float]:
    """What is left to 1 is the chance that none of them is right."""
    odds = [math.exp(min(50, sum(weights[key] * value for key, value in match.features.items()))) for match in found]
    total = 1 + sum(odds)
    return [value / total for value in odds]


def _match(entry: int, query: _Query, index: Index, best: float, second: float) -> Match:
    profile, score = index.profile(entry), query.scores[entry]
    name, described, excluded = map(set, profile)
    head, said = name | described, query.weights.keys()
    # A job title need not be said, and a long name ends in what matters: `backend-development-performance-engineer`.
    ending = set([term for term in profile.name if term not in _TITLES or term in said][-2:])
    own_subjects = name & LANGUAGE.keys()
    other_subject = bool(own_subjects) and not own_subjects & query.related
    features = {
        "bias": 1.0,
        "length": math.log(1 + query.total),
        "size": math.log(index.size),
        "text": math.log(score + 0.1),
        "lead": score / best,
        "gap": max(score - second, 0) / (best + WEAK_SCORE),
        "name": len(ending & said) / max(len(ending), 1),
        "description": len(described & said) / (len(described) + 5),
        "coverage": sum(query.weights[term] for term, held in query.holders.items() if entry in held) / query.total,
        "pairs": math.log(1 + len(query.pairs & {*pairwise(profile.name), *pairwise(profile.described)})),
        "excluded": sum(query.weights[term] for term in (excluded - head) & said) / math.sqrt(query.total),
        "other_subject": float(other_subject),
        "unknown_subject": float(bool(query.subjects) and not query.related & head),
    }
    shared = sorted((term for term in said if term in head), key=query.weights.__getitem__, reverse=True)
    words = list(dict.fromkeys(query.words[term] for term in shared))[:5]
    by_name = 2 * len(name & said) >= len(name) and not other_subject
    return Match(entry, profile, features, words, by_name, disclaimed=bool(query.subjects & (excluded - head)))


def _are_twins(one: Profile, other: Profile) -> bool:
    """Nearly one description under names that end alike: `debugger` and `unit-testing-debugger`."""
    first, second = set(one.described), set(other.described)
    return one.name[-1:] == other.name[-1:] and len(first & second) > TWIN_LIKENESS * len(first | second)
