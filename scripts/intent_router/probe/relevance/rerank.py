"""The evidence that takes a look inside a file, and so is gathered for the shortlist only."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from intent_router.probe.relevance import bm25
from intent_router.probe.relevance.bm25 import Scores
from intent_router.probe.relevance.query import MAX_TITLE_CHARACTERS
from intent_router.probe.relevance.signals import Evidence, Signals, scaled
from intent_router.text.words import STOP_WORDS, terms, tokens

FOLLOWED_FILES = 3
INNERMOST_FRAMES = 2
MAX_PHRASES = 30
MAX_PAIRS = 12


def rerank_signals(evidence: Evidence, rough: Scores) -> Signals:
    """`rough` is the shortlist, best first, with its scores so far."""
    index, query, text = evidence.index, evidence.query, evidence.signals["text"]
    defined = {path: {name for name, _ in index.definitions(path)} for path in rough}
    functions = {frame.function for frame in query.frames[:INNERMOST_FRAMES]}
    return {
        "passage": scaled({path: evidence.passage(path).score for path in rough}),
        "exact_symbol": _exact_symbols(evidence, defined),
        "definition": _best_definitions(evidence, defined),
        "word_pairs": _word_pairs(evidence, list(rough)),
        "traced_function": {path: 1.0 for path, names in defined.items() if names & functions},
        "defines": {path: math.sqrt(text.get(path, 0)) for path, names in defined.items() if names},
        "quotation": _quotations(evidence, list(rough)),
        "imported": _imported(evidence, rough),
        "changed_together": _changed_together(evidence, rough),
    }


def symbols_defined(evidence: Evidence, names: set[str]) -> list[str]:
    """The request's symbols that are among these names, letter for letter."""
    return list(dict.fromkeys(part for part in re.findall(r"\w+", " ".join(evidence.query.symbols)) if part in names))


def _exact_symbols(evidence: Evidence, defined: dict[str, set[str]]) -> Scores:
    shares = {
        path: sum(1 / max(len(evidence.index.defining(name)), 1) for name in symbols_defined(evidence, names))
        for path, names in defined.items()
    }
    return scaled({path: math.sqrt(share) for path, share in shares.items()}, floor=1)


def _best_definitions(evidence: Evidence, defined: dict[str, set[str]]) -> Scores:
    """The one name in each file that holds most of the request's first line, and least else."""
    title, may_hold = evidence.title, bm25.may_hold(evidence.title)

    def likeness(name: str) -> float:
        parts = set(terms(name))
        shared = parts & title.keys()
        return math.fsum(title[term] for term in shared) * math.sqrt(len(shared) / max(len(parts), 1))

    return scaled({path: max(map(likeness, filter(may_hold, names)), default=0) for path, names in defined.items()})


def _word_pairs(evidence: Evidence, paths: Sequence[str]) -> Scores:
    """Neighbouring words of the first line that stand together in a file too, in prose or in a name."""
    words = tokens(evidence.query.text.strip().partition("\n")[0][:MAX_TITLE_CHARACTERS])
    pairs = [pair for pair in pairwise(words) if STOP_WORDS.isdisjoint(pair)][:MAX_PAIRS]
    texts = {path: evidence.index.unredacted(path).lower() for path in paths if pairs}
    scores: Scores = defaultdict(float)
    for first, second in pairs:
        pattern = re.compile(f"{re.escape(first)}[ ._-]?{re.escape(second.rstrip('s'))}")
        holders = [path for path, text in texts.items() if pattern.search(text)]
        for path in holders:
            scores[path] += len(holders) ** -0.5
    return scaled(scores, floor=1)


def _quotations(evidence: Evidence, paths: Sequence[str]) -> Scores:
    if not (phrases := list(dict.fromkeys(_phrases(evidence.query.quotations)))[:MAX_PHRASES]):
        return {}
    holders = defaultdict(list)
    for path in paths:
        text = evidence.index.unredacted(path)
        for phrase in phrases:
            if phrase in text:
                holders[phrase].append(path)
    scores: Scores = defaultdict(float)
    for found in holders.values():
        for path in found:
            scores[path] += 1 / len(found)
    return scaled({path: math.sqrt(score) for path, score in scores.items()}, floor=1.2)


def _phrases(quotations: Sequence[str]) -> Iterator[str]:
    """Three words at a time, since a message has values where its source has placeholders."""
    for words in map(str.split, quotations):
        runs = (" ".join(words[at : at + 3]) for at in range(max(len(words) - 2, 1)))
        yield from (run for run in runs if len(run) >= 10 and " " in run)


def _imported(evidence: Evidence, rough: Scores) -> Scores:
    """A fault often lies in what the best matches call."""
    scores: Scores = defaultdict(float)
    for place, path in enumerate(list(rough)[:FOLLOWED_FILES], 1):
        targets = evidence.index.imports(path)
        for target in rough.keys() & targets:
            scores[target] += 1 / math.sqrt(len(targets)) / place
    return scaled(scores, floor=0.5)


def _changed_together(evidence: Evidence, rough: Scores) -> Scores:
    """The files that earlier commits changed along with the best matches."""
    scores: Scores = defaultdict(float)
    for place, path in enumerate(list(rough)[:FOLLOWED_FILES], 1):
        for paths in (commit.paths for commit in evidence.index.commits if path in commit.paths):
            for other in (rough.keys() & paths) - {path}:
                scores[other] += 1 / len(paths) / place
    return scaled({path: math.sqrt(score) for path, score in scores.items()}, floor=1)
