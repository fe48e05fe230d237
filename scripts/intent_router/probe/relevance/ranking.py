"""The files that a request is most likely about: a shortlist from the index, then a closer look at each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.indexing.index import Index
from intent_router.probe.relevance.bm25 import Scores
from intent_router.probe.relevance.query import Query
from intent_router.probe.relevance.rerank import rerank_signals, symbols_defined
from intent_router.probe.relevance.signals import Evidence, best
from intent_router.probe.relevance.weights import KIND_FACTORS, SHORTLIST_WEIGHTS, WEIGHTS
from intent_router.workspace.files import split_lines

SHORTLIST = 25
# More than all the signals together: a file that the request's first line names comes first.
ASKED_FOR_POINTS = 20
_REASONS = {"named": "named in the request", "trace": "in the stack trace", "quotation": "holds the quoted text"}


class RankedFile(NamedTuple):
    """`line` is where to start reading: the line that the request points at, or else the best passage."""

    path: str
    score: float
    why: str
    line: int | None


class Candidate(NamedTuple):
    path: str
    factor: float
    signals: dict[str, float]
    asked_for: bool

    def score(self, weights: Mapping[str, float]) -> float:
        points = sum(weight * self.signals[name] for name, weight in weights.items())
        return self.factor * points + ASKED_FOR_POINTS * self.asked_for


def rank(index: Index, query: Query, limit: int) -> list[RankedFile]:
    evidence = Evidence(index, query)
    return [
        RankedFile(file.path, round(file.score(WEIGHTS), 2), _why(evidence, file), _line(evidence, file.path))
        for file in ordered(shortlist(evidence, max(limit, SHORTLIST)), WEIGHTS)[:limit]
    ]


def shortlist(evidence: Evidence, size: int = SHORTLIST) -> list[Candidate]:
    points: Scores = defaultdict(float, dict.fromkeys(evidence.asked_for, ASKED_FOR_POINTS))
    for name, signal in evidence.signals.items():
        for path, value in signal.items():
            points[path] += SHORTLIST_WEIGHTS[name] * value
    factors = {path: _factor(evidence, path) for path in best(points, 20 * size)}
    scores = {path: points[path] * factor for path, factor in factors.items()}
    rough = {path: scores[path] for path in best(scores, size)}
    signals = evidence.signals | rerank_signals(evidence, rough)
    return [
        Candidate(
            path, factors[path], {name: signals[name].get(path, 0) for name in signals}, path in evidence.asked_for
        )
        for path in rough
    ]


def ordered(files: Iterable[Candidate], weights: Mapping[str, float]) -> list[Candidate]:
    return sorted(files, key=lambda file: (-file.score(weights), file.path))


def _factor(evidence: Evidence, path: str) -> float:
    kind = kind_of(path)
    return 1.0 if kind in evidence.query.kinds else KIND_FACTORS[kind]


def _line(evidence: Evidence, path: str) -> int | None:
    line = evidence.lines.get(path)
    # A pasted trace may come from an older, longer version of the file.
    if line and line <= len(split_lines(evidence.index.unredacted(path))):
        return line
    return evidence.passage(path).line


def _why(evidence: Evidence, file: Candidate) -> str:
    index, spellings = evidence.index, evidence.query.spellings
    reasons = [reason for name, reason in _REASONS.items() if file.signals[name]]
    if names := symbols_defined(evidence, {name for name, _ in index.definitions(file.path)}):
        reasons.append(f"defines {', '.join(names[:2])}")
    held = (term for term in evidence.title | evidence.terms if term in spellings and file.path in index.holding(term))
    if not reasons and (words := [spellings[term] for term in held][:3]):
        reasons.append(f"has {', '.join(words)}")
    return "; ".join(reasons[:2]) or ("has related words" if file.signals["text"] else "its path matches")
