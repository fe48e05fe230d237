"""Is there already something of this kind, and who uses it?"""

import math
import re
from collections.abc import Iterator

from intent_router.probe.absence import absences
from intent_router.probe.finding import Finding, listed
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.kinds import kind_of
from intent_router.probe.topics import Topic
from intent_router.request.words import terms

READ_FILES = 4

_COMMENT = ("#", "//", "/*", "*", "--", '"""', "<!--", ">>>")
_IMPORT = re.compile(r"""(?:import|from|use|using|package|namespace|require)\b|.*\brequire\(|(?:\w+ )?"[^"]*"$""")
_SETTING = re.compile(r"\b[A-Z][A-Z_]{3,}\b[^=\n]{0,20}= ?[\d'\"(]")


def look(inquiry: Inquiry) -> Iterator[Finding]:
    shown: set[str] = set()
    missing = []
    for place, topic in enumerate(inquiry.topics):
        if not (paths := _providers(inquiry, topic)):
            missing.append(topic)
        for order, path in enumerate(paths[: 2 * inquiry.depth]):
            if path not in shown:
                shown.add(path)
                yield from _in_file(inquiry, path, 0.95 - 0.2 * min(order + place, 3), with_use=order == 0)
    has_code = any(kind_of(path) == "source" for path in inquiry.index.paths)
    yield from absences(inquiry, missing if has_code else [])
    sources = [file for file in inquiry.files if kind_of(file.path) == "source"]
    for order, file in enumerate(sources[: 3 * inquiry.depth]):
        if file.path not in shown:
            yield from _in_file(inquiry, file.path, max(0.9 - 0.12 * order, 0.2), with_use=False)


def _providers(inquiry: Inquiry, topic: Topic) -> list[str]:
    """The source files that implement a topic, best first: named for it, defining it, or full of it."""
    signs = [" ".join(terms(sign)) for sign in topic.signs]
    counts: dict[str, int] = {}
    for sign in signs:
        for path in inquiry.holding(sign):
            counts[path] = counts.get(path, 0) + min(inquiry.index.holding(stem)[path] for stem in sign.split())

    def has_sign(text: str) -> bool:
        stems = f" {' '.join(terms(text))} "
        return any(f" {sign} " in stems for sign in signs)

    places = {file.path: place for place, file in enumerate(inquiry.files, 1)}
    scores = {
        path: math.log1p(count) / 2 + has_sign(path) + has_sign(path.rpartition("/")[2]) + 1 / places.get(path, 99)
        for path, count in counts.items()
        if kind_of(path) == "source" and "migrat" not in path.lower()
    }
    found = []
    for path in sorted(scores, key=lambda path: (-scores[path], path))[: 2 * READ_FILES * inquiry.depth]:
        scores[path] += any(has_sign(definition.name) for definition in inquiry.index.definitions(path))
        found.append(path)
    found.sort(key=lambda path: -scores[path])
    # The index knows that a file has a phrase's words, but not that they stand together, or in code.
    confirmed = (
        path
        for path in found
        if has_sign(path)
        or any(
            has_sign(line)
            for line in inquiry.lines(path)
            if inquiry.score(line) and not line.lstrip().startswith(_COMMENT)
        )
    )
    return [path for _, path in zip(range(2 * inquiry.depth), confirmed, strict=False)]


def _in_file(inquiry: Inquiry, path: str, weight: float, with_use: bool) -> Iterator[Finding]:
    """A file's most telling definition with who uses it, then what sets its behaviour."""
    numbers = _telling_lines(inquiry, path, 2 if with_use else 1)
    if not numbers:
        return
    users = [user for user in inquiry.index.importers(path) if kind_of(user) == "source"] if weight > 0.6 else []
    name = next((row.name for row in inquiry.index.definitions(path) if row.line == numbers[0]), "")
    if len(name) > 5 and weight > 0.6:
        callers = inquiry.index.holding_all(name) - {path}
        # Where a package's files need no import to reach each other, only the name tells.
        unimported = [other for other in sorted(callers) if kind_of(other) == "source"] if len(terms(name)) > 1 else []
        users = sorted(users, key=lambda user: user not in callers) or unimported
    yield inquiry.cite(path, numbers[0], f"used by {listed(users)}" if users else "", weight)
    for number in numbers[1:]:
        yield inquiry.cite(path, number, "", weight - 0.1)
    for user in users[: inquiry.depth] if with_use else ():
        for _, number in inquiry.best_lines(user, lambda line: _bonus(line) * (1.5 if name and name in line else 1))[
            :1
        ]:
            yield inquiry.cite(user, number, "a use", weight - 0.2)


def _telling_lines(inquiry: Inquiry, path: str, count: int) -> list[int]:
    frame = next((file.line for file in inquiry.files if file.path == path and inquiry.query.frames), None)
    definitions = inquiry.index.definitions(path)
    symbols = {symbol.rpartition(".")[2] for symbol in inquiry.query.symbols}
    scores = {row.line: 1.3 * inquiry.score(row.name) + (row.name in symbols) for row in definitions}
    settings: list[int] = []
    # A long file's definitions say enough, and its every line would cost more than the rest of the probe.
    if inquiry.index.lengths[path] < 6000 or not any(scores.values()):
        for score, number in inquiry.best_lines(path, _bonus):
            scores[number] = max(scores.get(number, 0), score)
        lines = inquiry.lines(path)
        settings = [number for number, line in enumerate(lines, 1) if count > 1 and _SETTING.search(line[:300])]
    best = sorted((number for number in scores if scores[number]), key=lambda number: (-scores[number], number))
    best = [frame, *best] if frame else best or [row.line for row in definitions[:1]]
    return list(dict.fromkeys([*best[:count], *settings[:2], *best[count : count * inquiry.depth]]))


def _bonus(line: str) -> float:
    return 0.3 if line.startswith(_COMMENT) or _IMPORT.match(line[:300]) or len(line) > 300 else 1.0
