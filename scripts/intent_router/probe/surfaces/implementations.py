"""Is there already something of this kind, who uses it, and which values set its behaviour?"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from intent_router.probe.absence import absences
from intent_router.probe.code_lines import code_weight, is_statement, is_value
from intent_router.probe.finding import Finding, listed_paths
from intent_router.probe.indexing.digest import import_key
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.indexing.imports import module_of
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_code, is_migration
from intent_router.probe.relevance.cues import matching_cues, sign_cues
from intent_router.probe.relevance.topics import Topic
from intent_router.text.words import terms

PROVIDERS, CANDIDATES, RANKED = 2, 8, 5
# In terms. A longer file is judged by its definitions: its every line would cost more than the rest of the probe.
LONG_FILE = 9000
MAX_IMPORTERS = 150
MIN_SCORE, MIN_FURTHER_SCORE = 0.37, 0.5

_MODELS = r"(?i)model|entit|domain|schema"


def look(inquiry: Inquiry) -> Iterator[Finding]:
    providers = {topic: _providers(inquiry, topic) for topic in inquiry.topics}
    shown: dict[str, None] = {}
    for place, paths in enumerate(providers.values()):
        for order, path in enumerate(paths):
            if path not in shown:
                shown[path] = None
                yield from _in_file(inquiry, path, 0.98 - 0.13 * min(order + place, 4), with_use=order == 0)
    has_code = any(map(is_code, inquiry.index.paths))
    yield from absences(inquiry, [topic for topic, paths in providers.items() if has_code and not paths])
    ranked = [file.path for file in inquiry.files if kind_of(file.path) == "source" and not is_migration(file.path)]
    ranked.sort(key=lambda path: not is_code(path))
    for order, path in enumerate(ranked[: RANKED * inquiry.depth]):
        if path not in shown:
            yield from _in_file(inquiry, path, max(0.92 - 0.08 * order, 0.2), with_use=False)
    yield from _named_types(inquiry)
    if inquiry.about_amount or inquiry.topics:
        yield from _values(inquiry, [*shown, *ranked])


def _providers(inquiry: Inquiry, topic: Topic) -> list[str]:
    """The source files that implement a topic, best first: named for it, defining it, or full of it."""
    signs = sign_cues(topic)
    counts: Counter[str] = Counter()
    for stems in {sign.stems for sign in signs}:
        counts.update(inquiry.holding(stems))

    def has_sign(text: str) -> bool:
        return bool(matching_cues(signs, text))

    def in_code(path: str) -> bool:
        # The index knows that a file has a phrase's words, but not that they stand together, or outside comments.
        lines = inquiry.unredacted(path)
        return any(has_sign(lines[number - 1]) for _, number in inquiry.best_lines(path, is_statement))

    places = {file.path: place for place, file in enumerate(inquiry.files, 1)}
    scores = {
        path: math.log1p(count) / 2
        + has_sign(path.rpartition("/")[2])
        + 1.5 / places.get(path, 99)
        + inquiry.score(path)
        for path, count in counts.items()
        if is_code(path) and not is_migration(path)
    }
    found = sorted(scores, key=lambda path: (-scores[path], path))[: CANDIDATES * inquiry.depth]
    for path in found:
        scores[path] += any(has_sign(row.name) for row in inquiry.index.definitions(path))
    found.sort(key=lambda path: -scores[path])
    return list(islice((path for path in found if has_sign(path) or in_code(path)), PROVIDERS * inquiry.depth))


def _in_file(inquiry: Inquiry, path: str, weight: float, with_use: bool) -> Iterator[Finding]:
    """A file's most telling lines, with who uses it."""
    numbers = _key_lines(inquiry, path, (3 if with_use else 2 if weight > 0.7 else 1) + inquiry.depth // 2)
    names = {row.line: row.name for row in inquiry.index.definitions(path)}
    name = next((names[number] for number in numbers if number in names), "")
    users = _users(inquiry, path, name) if weight > 0.8 or inquiry.depth > 1 else []
    most = min(inquiry.depth, 3)
    everywhere = _is_everywhere(inquiry, path)
    named = listed_paths(users[:most], path) + ", among others" if everywhere else listed_paths(users, path, most)
    for order, number in enumerate(numbers):
        yield inquiry.cite(path, number, f"used by {named}" if users and not order else "", weight - 0.12 * order)
    for user in users[: inquiry.depth] if with_use else ():
        for _, number in inquiry.best_lines(user, lambda line: code_weight(line) * (1 + bool(name and name in line)))[
            :1
        ]:
            yield inquiry.cite(user, number, "a use", weight - 0.15)


def _users(inquiry: Inquiry, path: str, name: str) -> list[str]:
    """The source files that import a file, first those that also have the name that it defines."""
    index = inquiry.index
    callers = index.holding_all(name) - {path} if name else set()
    if _is_everywhere(inquiry, path):
        sample = islice((other for other in sorted(callers) if is_code(other)), 20)
        return [other for other in sample if path in index.imports(other)]
    importers = [user for user in index.importers(path) if kind_of(user) == "source"]
    if path.endswith(".go") and not callers.isdisjoint(importers):  # Go imports a whole folder.
        return [user for user in importers if user in callers]
    if importers or len(terms(name)) < 2:
        return sorted(importers, key=lambda user: user not in callers)
    # Where a package's files need no import to reach each other, only a name of several words tells.
    return sorted(filter(is_code, callers))


def _is_everywhere(inquiry: Inquiry, path: str) -> bool:
    """Whether so many files may import this one that asking each would take longer than the rest of the probe."""
    return len(inquiry.index.holding(import_key(module_of(path).rpartition("/")[2]))) > MAX_IMPORTERS


def _key_lines(inquiry: Inquiry, path: str, count: int) -> list[int]:
    """The line of a stack frame, then the best definition, then the best of any lines that are not beside those."""
    symbols = {symbol.rpartition(".")[2] for symbol in inquiry.query.symbols}
    definitions = inquiry.index.definitions(path)
    lines = inquiry.unredacted(path)
    scores = {
        row.line: score * code_weight("".join(lines[row.line - 1 : row.line]).strip())
        for row in definitions
        if (score := 1.2 * inquiry.score(row.name) + (row.name in symbols))
    }
    defined = [line for line in sorted(scores, key=lambda line: -scores[line])[:1] if scores[line] >= MIN_SCORE]
    if inquiry.index.lengths[path] < LONG_FILE or not defined:
        for score, number in inquiry.best_lines(path, code_weight):
            scores[number] = max(scores.get(number, 0), score)
    best = sorted((number for number in scores if scores[number] >= MIN_SCORE), key=lambda n: (-scores[n], n))
    frames = [file.line for file in inquiry.files if file.path == path and file.line and inquiry.query.frames]
    chosen = list(dict.fromkeys([*frames, *defined]))
    for number in best:
        apart = all(abs(number - other) > 1 and scores[number] >= MIN_FURTHER_SCORE for other in chosen)
        if len(chosen) < count and apart:
            chosen.append(number)
    return chosen or [row.line for row in definitions[:1] if inquiry.score(path) >= MIN_SCORE]


def _named_types(inquiry: Inquiry) -> Iterator[Finding]:
    """What the request's nouns are in the code: `class Item` for "items"."""
    for word in inquiry.query.words[:6]:
        name = re.sub("ies$", "y", word).removesuffix("s")
        paths = [path for path in inquiry.index.defining(name)[:50] if is_code(path) and not is_migration(path)]
        paths.sort(key=lambda path: (not re.search(_MODELS, path), len(path)))
        for path in paths[: inquiry.depth] if inquiry.score(word) >= MIN_SCORE else ():
            lines = [row.line for row in inquiry.index.definitions(path) if row.name == name.capitalize()]
            yield from (inquiry.cite(path, line, "", 0.85 if re.search(_MODELS, path) else 0.6) for line in lines[:1])


def _values(inquiry: Inquiry, shown: list[str]) -> Iterator[Finding]:
    """Limits, sizes and durations on the subject. A file's name says what its `DEFAULT_TTL` is for."""
    found = []
    paths = dict.fromkeys([*shown, *inquiry.best_files(is_code, 12 if inquiry.about_amount else 0)])
    for order, path in enumerate(paths):
        if is_code(path) and (inquiry.about_amount or inquiry.index.lengths[path] < LONG_FILE):
            named = {cue.group: 0.6 * cue.weight for cue in inquiry.cues_in(path.rpartition("/")[2])}
            lines = inquiry.unredacted(path)
            whole = named and inquiry.index.lengths[path] < LONG_FILE
            for number in range(1, len(lines) + 1) if whole else inquiry.candidate_lines(path):
                if is_value(line := lines[number - 1]):
                    weights = named | {c.group: max(c.weight, named.get(c.group, 0)) for c in inquiry.cues_in(line)}
                    found.append((sum(weights.values()) - order / 50, path, number))
    found.sort(key=lambda row: -row[0])
    for score, path, number in found[: (4 if inquiry.about_amount else 2) * inquiry.depth]:
        if score >= 0.45:
            yield inquiry.cite(path, number, "", 0.95 if inquiry.about_amount else 0.8)
