"""The evidence that is cheap enough to gather for every file. Each signal scores files from 0 to 1."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain, product

from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.indexing.index import Index
from intent_router.probe.relevance import bm25
from intent_router.probe.relevance.bm25 import Scores
from intent_router.probe.relevance.passages import best_passage
from intent_router.probe.relevance.query import Query
from intent_router.text.mentions import PathMention, resolve
from intent_router.text.words import terms

Signals = dict[str, Scores]

BUSY_FILE_COMMITS = 60
RECENT_COMMITS = 200


def scaled(scores: Mapping[str, float], floor: float = 0.0) -> Scores:
    """Scores as shares of the best one. Where all are below `floor`, none counts in full."""
    top = max(max(scores.values(), default=0.0), floor) or 1.0
    return {path: score / top for path, score in scores.items()}


def best(scores: Mapping[str, float], count: int) -> list[str]:
    return heapq.nsmallest(count, scores, key=lambda path: (-scores[path], path))


class Evidence:
    """A request set against an index. `lines` holds the lines that the request itself points at."""

    def __init__(self, index: Index, query: Query) -> None:
        self.index, self.query = index, query
        self.title = bm25.weighed_by_rarity(index, query.title)
        self.terms = bm25.weighed_by_rarity(index, query.terms)
        self.lines: dict[str, int] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in index.paths if query.paths or query.frames else ():
            self._by_name[path.rpartition("/")[2].casefold()].append(path)
        self.passage = cache(lambda path: best_passage(index, path, self.terms))
        self.signals = self._gather()
        self.asked_for = {paths[0] for mention in query.title_paths if len(paths := self._resolve(mention.path)) == 1}

    def _gather(self) -> Signals:
        index, query = self.index, self.query
        paths = bm25.PathTerms(index.paths, [*query.terms, *query.scope])
        text = scaled(bm25.whole_files(index, self.terms))
        signals = {
            "text": text,
            "title": scaled(bm25.whole_files(index, self.title)),
            "coverage": self._coverage(paths),
            "name": scaled(paths.scores(paths.names, query.title), floor=4),
            "whole_name": dict.fromkeys(paths.whole_names, 1.0),
            "folder": scaled(paths.scores(paths.folders, query.terms), floor=3),
            "scope": paths.shares(query.scope),
            "title_symbol": self._defining(query.title_symbols),
            "symbol": self._defining(query.symbols),
            "trace": self._trace(),
            "named": self._named(query.paths),
        }
        # History only says which of the matching files is likelier.
        matched = {path for signal in signals.values() for path in signal}
        signals["history"] = scaled({path: score for path, score in self._history().items() if path in matched})
        edits = Counter(path for commit in index.commits[:RECENT_COMMITS] for path in commit.paths)
        recent = scaled({path: math.log1p(count) for path, count in edits.items() if path in text})
        signals["recent"] = {path: score * math.sqrt(text[path]) for path, score in recent.items()}
        return signals

    def _coverage(self, paths: bm25.PathTerms) -> Scores:
        """How much of the first line a file or its path holds, whatever its length."""
        scores: Scores = defaultdict(float)
        for term, weight in self.title.items():
            for path in {*self.index.holding(term), *paths.names[term], *paths.folders[term]}:
                scores[path] += weight
        return scaled(scores, floor=sum(self.title.values()))

    def _defining(self, symbols: Iterable[str]) -> Scores:
        scores: Scores = defaultdict(float)
        for name in dict.fromkeys(part for symbol in symbols for part in re.findall(r"\w{3,}", symbol)):
            paths = [path for path in self.index.defining(name) if kind_of(path) != "test"]
            for path in paths:
                scores[path] += 1 / len(paths)
        return scaled({path: math.sqrt(score) for path, score in scores.items()}, floor=1)

    def _trace(self) -> Scores:
        """The innermost frame in the workspace counts most."""
        scores: Scores = {}
        for frame in self.query.frames:
            paths = self._resolve(frame.path)
            if len(paths) == 1 and paths[0] not in scores:
                scores[paths[0]] = 0.3 + 0.7 / (1 + len(scores))
                if frame.line:
                    self.lines[paths[0]] = frame.line
        return scores

    def _named(self, mentions: Iterable[PathMention]) -> Scores:
        scores: Scores = {}
        traced = {frame.path.rpartition("/")[2] for frame in self.query.frames}
        for mention in mentions:
            paths = [] if mention.path.rpartition("/")[2] in traced else self._resolve(mention.path)
            for path in paths:
                scores[path] = max(scores.get(path, 0), 1 / len(paths))
                if mention.line and len(paths) == 1:
                    self.lines.setdefault(path, mention.line)
        return scaled(scores, floor=math.sqrt(max(sum(scores.values()), 1)))

    def _resolve(self, mention: str) -> list[str]:
        return resolve(mention, self._by_name.get(mention.rpartition("/")[2].casefold(), ()))

    def _history(self) -> Scores:
        """How well the subjects of each file's earlier commits cover the request's first line."""
        may_hold = bm25.may_hold(self.title)
        shares: dict[tuple[str, str], float] = defaultdict(float)
        for commit in self.index.commits:
            if commit.paths and may_hold(commit.subject):
                for pair in product(commit.paths, self.title.keys() & terms(commit.subject)):
                    shares[pair] += len(commit.paths) ** -0.5
        edits = Counter(chain.from_iterable(commit.paths for commit in self.index.commits))
        scores: Scores = defaultdict(float)
        for (path, term), share in sorted(shares.items()):
            # As in BM25, repeats count less and less, and a busy file needs more of them.
            scores[path] += self.title[term] * share / (share + 0.5 + edits[path] / BUSY_FILE_COMMITS)
        return scores
