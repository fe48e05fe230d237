"""The words that show a line, a route or a commit to be on a request's subject, and how much each counts."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from intent_router.probe.indexing.index import Index
from intent_router.probe.relevance.query import INSTRUCTION_WEIGHT, Query
from intent_router.probe.relevance.topics import Topic
from intent_router.text.words import stem, terms

MAX_REQUEST_CUES = 16
LONGEST_TEXT = 2000
SIGN_WEIGHT, RELATED_WEIGHT, PART_WEIGHT, MODIFIER_WEIGHT = 0.9, 0.35, 0.3, 0.2
# For words that come after the first line of a request.
LATER_WEIGHT = 0.4

# A request with one of these is about a number that is written somewhere.
AMOUNT_WORDS = frozenset(
    """bigger configurable decrease earlier extend faster fewer higher increase larger later lengthen less limit longer
    lower max maximum min minimum more often raise reduce shorten shorter slower smaller sooner stricter stronger
    duration interval lifetime size timeout ttl second seconds minute minutes hour hours day days""".split()  # noqa: SIM905
)
# These shape a request without naming its subject.
_MODIFIERS = frozenset(
    map(
        stem,
        """another automatically bigger different earlier existing extend fewer increase larger later longer old raise
        reduce require second shorten shorter show smaller sooner stronger switch""".split(),  # noqa: SIM905
    )
)


class Cue(NamedTuple):
    """Stems that, next to each other, show that a text is on the subject. Cues of one `group` are alternatives."""

    stems: str
    weight: float
    group: str
    opening: str
    """Letters that any text with the cue holds: a quick test before the slow one."""


def cues_of(index: Index, query: Query, topics: list[Topic]) -> list[Cue]:
    """Strongest first."""
    weights = _request_weights(index, query)
    cues = {term: _cue(term, weight, term) for term, weight in weights.items()}
    written = set(terms(" ".join(query.words)))
    for topic in topics:
        # "limit" alone says little about rate limiting.
        for term in topic.asked.split() if " " in topic.asked else ():
            cues[term] = _cue(term, PART_WEIGHT, topic.asked)
        for phrase in topic.related:
            cue = _phrase_cue(phrase, RELATED_WEIGHT, topic)
            cues.setdefault(cue.stems, cue)
        for cue in sign_cues(topic):
            # A sign that the request also names, as in "password hashing with argon2", counts on its own.
            if cue.stems not in written or cue.stems in topic.asked.split():
                cues[cue.stems if cue.stems.startswith(cue.opening) else cue.opening] = cue
        cues[topic.asked] = _cue(topic.asked, 1, topic.asked)
    return sorted(cues.values(), key=lambda cue: -cue.weight)


def sign_cues(topic: Topic) -> list[Cue]:
    return [_phrase_cue(sign, SIGN_WEIGHT, topic) for sign in topic.signs]


def matching_cues(cues: Iterable[Cue], text: str) -> list[Cue]:
    """The first cue of each group that a short text holds."""
    lowered = text[:LONGEST_TEXT].lower()
    if not (possible := [cue for cue in cues if cue.opening in lowered]):
        return []
    stems = f" {' '.join(terms(text[:LONGEST_TEXT]))} "
    found: dict[str, Cue] = {}
    for cue in possible:
        if f" {cue.stems} " in stems:
            found.setdefault(cue.group, cue)
    return list(found.values())


def _request_weights(index: Index, query: Query) -> dict[str, float]:
    later = {term: LATER_WEIGHT * weight for term, weight in query.terms.items() if weight >= 1}
    strongest = sorted((later | query.title).items(), key=lambda row: -row[1])
    asked = [row for row in strongest if row[0][:1].isalnum() and row[1] > INSTRUCTION_WEIGHT]
    weights = {
        term: (MODIFIER_WEIGHT if term in _MODIFIERS else weight) * _rarity(index, term)
        for term, weight in asked[: 3 * MAX_REQUEST_CUES]
        if index.holding(term) or term in query.title
    }
    top = max((weights[term] for term in weights if index.holding(term)), default=1)
    best = sorted(weights, key=lambda term: -weights[term])[:MAX_REQUEST_CUES]
    return {term: min(weights[term] / top, 1) for term in best}


def _rarity(index: Index, term: str) -> float:
    # Much milder than BM25's: a project's own subject is in most of its files.
    return math.sqrt(math.log(2 + len(index.paths) / (2 + len(index.holding(term)))))


def _phrase_cue(phrase: str, weight: float, topic: Topic) -> Cue:
    cue = _cue(" ".join(terms(phrase)), weight, topic.asked)
    # A limiter is no limit and `deleted_at` is no delete, though their stems are alike.
    spelled = "_" in phrase or not phrase.islower() or (phrase.endswith("er") and phrase.isalpha())
    return cue._replace(opening=phrase.lower()) if spelled else cue


def _cue(stems: str, weight: float, group: str) -> Cue:
    first = stems.partition(" ")[0]
    # A stem may end in letters that the word lacks: "policies" gives "policy".
    return Cue(stems, weight, group, first[: max(len(first) - 2, 3)] if first.isascii() else first)
