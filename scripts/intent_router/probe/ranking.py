"""The files that a request is most likely about, best first."""

from collections import defaultdict
from typing import NamedTuple

from intent_router.probe.index import Index
from intent_router.probe.kinds import kind_of
from intent_router.probe.query import Query
from intent_router.probe.signals import Evidence, Signals, best
from intent_router.probe.weights import KIND_FACTORS, WEIGHTS

CANDIDATES = 40


class RankedFile(NamedTuple):
    """`line` is where to start reading. It may be past the end if the request's own trace was out of date."""

    path: str
    score: float
    why: str
    line: int | None


def rank(index: Index, query: Query, limit: int) -> list[RankedFile]:
    evidence = Evidence(index, query)
    signals = evidence.broad()
    rough = _summed(signals, query)
    candidates = best(rough, max(CANDIDATES, limit))
    scores = _summed(signals | evidence.close(rough, candidates, signals), query)
    top = best({path: scores[path] for path in candidates}, limit)
    return [RankedFile(path, round(scores[path], 2), _why(evidence, path), evidence.lines.get(path)) for path in top]


def _summed(signals: Signals, query: Query) -> dict[str, float]:
    scores: dict[str, float] = defaultdict(float)
    for name, signal in signals.items():
        for path, value in signal.items():
            scores[path] += WEIGHTS[name] * value
    return {
        p: score * (1.0 if (kind := kind_of(p)) in query.kinds else KIND_FACTORS[kind]) for p, score in scores.items()
    }


def _why(evidence: Evidence, path: str) -> str:
    spellings = evidence.query.spellings
    return "has " + ", ".join(
        [spellings[t] for t in evidence.terms if t in spellings and path in evidence.index.holding(t)][:3]
    )
