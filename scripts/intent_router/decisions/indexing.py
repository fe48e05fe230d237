"""Build the index of decisions. Only the files that changed are read again, and only their lines followed again."""

import marshal
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from intent_router.bootstrap import dependencies
from intent_router.decisions.by_words import words_of
from intent_router.decisions.index import Index, load, save
from intent_router.decisions.model import Anchor, Decision, with_statuses
from intent_router.errors import IntentError
from intent_router.text.likeness import Collection
from intent_router.workspace.cache import Stamp, stamp

# Where each anchor is today, and the stamp that this file had.
Places = dict[Anchor, tuple[Anchor, Stamp]]
# A file's stamp, its decisions with their words, and its problems: as plain tuples, which `marshal` can save.
Parsed = tuple[Stamp, list[tuple[tuple[Any, ...], dict[str, float]]], list[Any]]


def rebuild(
    root: Path, sources: dict[str, Stamp], folders: list[Stamp], sources_stamp: int, seconds: float | None
) -> Index:
    deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
    known: tuple[dict[str, Parsed], Places] = load(root, "decision-files") or ({}, {})
    known_files, known_places = known
    # The hook installs no packages, and must do the rest of its work without them.
    can_parse = cache(dependencies.available)
    parsed: dict[str, Parsed] = {}
    for path, now in sources.items():
        if path in known_files and known_files[path][0] == now:
            parsed[path] = known_files[path]
        elif time.monotonic() < deadline and can_parse():
            parsed[path] = _parse(root, path, now)
    rows = [(Decision(*fields), words) for _, found, _ in parsed.values() for fields, words in found]
    decisions = with_statuses(decision for decision, _ in rows)
    words = {decision.id: found for decision, found in rows}
    standing = {number: decision for number, decision in enumerate(decisions) if decision.status == "standing"}
    anchors = {anchor for decision in standing.values() for anchor in decision.anchors}
    stamps = {path: stamp(root, path) for path in {now[0] for now, _ in known_places.values()}}
    places: Places = {a: kept for a in anchors if (kept := known_places.get(a)) and kept[1] == stamps[kept[0][0]]}
    collection = Collection.of({number: words[decision.id] for number, decision in standing.items()})

    def saved(places: Places, complete: bool) -> Index:
        by_file: dict[str, tuple[Stamp, list[tuple[int, int, int]]]] = {}
        by_literal = defaultdict(list)
        for number, decision in standing.items():
            for (path, first, last, _), was in map(places.__getitem__, decision.anchors):
                by_file.setdefault(path, (was, []))[1].append((number, first, last))
            for pattern in decision.applies:
                by_literal[_literal(pattern)].append(number)
        moved = (d._replace(anchors=tuple(places[a][0] if a in places else a for a in d.anchors)) for d in decisions)
        index = Index(
            [marshal.dumps(tuple(decision)) for decision in moved],
            [number for number, decision in standing.items() if decision.governs_everything],
            by_file,
            dict(by_literal),
            marshal.dumps(tuple(collection)),
            [problem for _, _, problems in parsed.values() for problem in problems],
            folders,
            sources_stamp if complete else None,
        )
        save(root, "decisions", tuple(index))
        return index

    lost = sorted(anchors - places.keys())
    as_cited: Places = {anchor: (anchor, stamp(root, anchor[0])) for anchor in lost}
    if lost and seconds is not None:
        # Searching a very large workspace for moved code can outlast a hook, and must not be tried at every event.
        save(root, "decision-files", (parsed, places))
        saved(as_cited | places, len(parsed) == len(sources))
    places |= _followed(root, lost, deadline) if lost else {}
    save(root, "decision-files", (parsed, places))
    return saved(as_cited | places, len(parsed) == len(sources) and len(places) == len(anchors))


def _parse(root: Path, path: str, now: Stamp) -> Parsed:
    from intent_router.decisions import sources  # It needs YAML, which a change to the governed code does not.

    try:
        return now, [(tuple(decision), words_of(decision)) for decision in sources.read(root, path)], []
    except IntentError as error:
        return now, [], [tuple(problem) for problem in error.problems]


def _followed(root: Path, anchors: list[Anchor], deadline: float) -> Iterator[tuple[Anchor, tuple[Anchor, Stamp]]]:
    """Lines that were rewritten can't be told from their neighbours any more, so they govern their whole file."""
    from intent_router.contract.drift.tracker import Tracker
    from intent_router.workspace.pointers import Place

    tracker = Tracker(root)
    for anchor in anchors:
        if time.monotonic() > deadline:
            return
        path, first, last, pin = anchor
        cited = Place(path, first or None, last or None)
        status, now = tracker.follow(cited, pin or None, None)
        at = now or (Place(path) if status in ("changed", "gone") else cited)
        yield anchor, ((at.path, at.first or 0, at.last or at.first or 0, pin), stamp(root, at.path))


def _literal(pattern: str) -> str:
    return max(re.split(r"\[.*\]|[*?\\!\s]|/*(?:^|/)\./|/", pattern), key=len)
