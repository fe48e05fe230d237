"""The evidence that a file is the one meant. Each signal scores files from 0 to 1; `weights` says what it is worth."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from intent_router.probe import matching
from intent_router.probe.imports import as_path
from intent_router.probe.index import Index
from intent_router.probe.kinds import kind_of
from intent_router.probe.matching import Scores, rarity
from intent_router.probe.query import Query
from intent_router.request.mentions import resolve
from intent_router.request.words import terms

Signals = dict[str, Scores]


def scaled(scores: Mapping[str, float], floor: float = 0.0) -> Scores:
    top = max(max(scores.values(), default=0.0), floor) or 1.0
    return {path: score / top for path, score in scores.items()}


def best(scores: Mapping[str, float], count: int) -> list[str]:
    return heapq.nsmallest(count, scores, key=lambda path: (-scores[path], path))


class Evidence:
    def __init__(self, index: Index, query: Query) -> None:
        self.index, self.query = index, query
        self.title = matching.telling(index, query.title)
        self.terms = matching.telling(index, query.terms)
        self.lines: dict[str, int] = {}
        self.defined: dict[str, list[str]] = defaultdict(list)
        self.by_name: dict[str, list[str]] = defaultdict(list)
        for path in index.paths:
            self.by_name[path.rpartition("/")[2].casefold()].append(path)

    def broad(self) -> Signals:
        index, query = self.index, self.query
        named = matching.PathTerms(index.paths, query.terms)
        return {
            "title": scaled(matching.whole_files(index, self.title)),
            "text": scaled(matching.whole_files(index, self.terms)),
            "title_name": scaled(named.scores(named.names, query.title), 5),
            "text_name": scaled(named.scores(named.names, query.terms), 5),
            "title_folder": scaled(named.scores(named.folders, query.title), 4),
            "text_folder": scaled(named.scores(named.folders, query.terms), 4),
            "title_symbol": scaled(self.defining(query.title_symbols), 1),
            "symbol": scaled(self.defining(query.symbols), 1),
            "title_word": scaled(self.defining(query.words, False), 1),
            "named": self.named(),
            "module": self.modules(),
            "trace": self.trace(),
        }

    def defining(self, symbols: Iterable[str], keep: bool = True) -> Scores:
        scores: Scores = defaultdict(float)
        for name in dict.fromkeys(part for symbol in symbols for part in re.findall(r"\w{3,}", symbol)):
            paths = [path for path in self.index.defining(name) if kind_of(path) != "test"]
            for path in paths:
                scores[path] += 1 / len(paths)
                if keep and len(paths) < 6:
                    self.defined[path].append(name)
        return {path: math.sqrt(score) for path, score in scores.items()}

    def resolve(self, mention: str) -> list[str]:
        return resolve(mention, self.by_name.get(mention.rpartition("/")[2].casefold(), ()))

    def named(self) -> Scores:
        scores: Scores = {}
        traced = {frame.path.rpartition("/")[2] for frame in self.query.frames}
        for mention in self.query.paths:
            if mention.path.rpartition("/")[2] not in traced:
                for path in (paths := self.resolve(mention.path)):
                    scores[path] = max(scores.get(path, 0), 1 / len(paths))
                    if mention.line and len(paths) == 1:
                        self.lines.setdefault(path, mention.line)
        return {path: score / math.sqrt(max(sum(scores.values()), 1)) for path, score in scores.items()}

    def modules(self) -> Scores:
        dotted = {as_path(symbol) for symbol in self.query.symbols}
        parts = [symbol.split("/") for symbol in dotted]
        wanted = {"/".join(part[at : at + 2]) for part in parts for at in range(len(part) - 1)}
        if not wanted:
            return {}
        found = [p for p in self.index.paths if "/".join(p.rpartition(".")[0].split("/")[-2:]) in wanted]
        return dict.fromkeys(found, len(found) ** -0.5) if found else {}

    def trace(self) -> Scores:
        scores: Scores = {}
        for frame in self.query.frames:
            paths = self.resolve(frame.path)
            for path in paths:
                if path not in scores and len(paths) == 1:
                    scores[path] = 1 / (1 + 0.5 * len(scores))
                    if frame.line:
                        self.lines.setdefault(path, frame.line)
        return scores

    def close(self, rough: Scores, candidates: list[str], broad: Signals) -> Signals:
        index, query = self.index, self.query
        found = {path: matching.passages(index, path, self.title, self.terms) for path in candidates}
        for path, (_, passage) in found.items():
            if passage.score:
                self.lines.setdefault(path, passage.line)
        commits = Counter(path for commit in index.commits for path in commit.paths)
        recent = Counter(path for commit in index.commits[:200] for path in commit.paths)
        text = broad["text"]
        gate = {p: math.sqrt(text.get(p, 0)) for p in candidates}

        def gated(s):
            return {p: v * gate[p] for p, v in scaled(s).items()}

        return {
            "title_passage": scaled({path: pair[0].score for path, pair in found.items()}),
            "passage": scaled({path: pair[1].score for path, pair in found.items()}),
            "churn": gated({p: math.log1p(commits[p]) for p in candidates}),
            "recent": gated({p: math.log1p(recent[p]) for p in candidates}),
            "size": gated({p: math.log1p(index.lengths[p] / 100) for p in candidates}),
            "history": self.history(),
        }

    def history(self) -> Scores:
        commits = [commit for commit in self.index.commits if commit.paths]
        wanted = set(self.query.title)
        shared = [wanted.intersection(terms(commit.subject)) for commit in commits]
        holders = Counter(term for found in shared for term in found)
        weights = {term: self.query.title[term] * rarity(count, len(commits)) for term, count in holders.items()}
        likeness = [math.fsum(weights[term] for term in found) for found in shared]
        scores: Scores = defaultdict(float)
        for at in heapq.nlargest(30, range(len(commits)), key=likeness.__getitem__):
            for path in commits[at].paths if likeness[at] else ():
                scores[path] += likeness[at] ** 2 / math.sqrt(len(commits[at].paths))
        return scaled({path: math.sqrt(score) for path, score in scores.items() if path in self.index.lengths})
