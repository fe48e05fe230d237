"""The questions that commands ask: which decision has this id, and which bear on a place, a request or a scope."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from intent_router.decisions.by_words import clearly_bearing, matching
from intent_router.decisions.index import Index, open_index
from intent_router.decisions.model import Decision, unique
from intent_router.errors import BadInput, Problem, Refused, nearest
from intent_router.workspace.files import list_files
from intent_router.workspace.path_patterns import from_root, matches, overlap


def standing_id(root: Path, id: str) -> str:
    """The id of a decision that can be replaced. Refuses any other."""
    id = id.removeprefix("intent:")
    every = {decision.id: decision for decision in open_index(root).everything()}
    if id not in every:
        close = nearest(id, every, cutoff=0.6)
        fix = f"did you mean `{close}`?" if close else "`intent why` lists them; a decision record is changed by hand"
        raise BadInput(Problem("unknown_decision", id, "no decision has this id", fix))
    if successor := every[id].replaced_by:
        raise Refused(Problem("replaced", id, f"was already replaced by {successor}", "replace that one"))
    return id


def at_place(root: Path, index: Index, path: str, first: int | None, last: int | None) -> list[Decision]:
    """The decisions on a file, nearest the lines first, or on anything in a folder."""
    if os.path.isdir(root / path):
        return in_scope(root, index, [from_root(f"{path}/")])
    ranges = [(first, last or first)] if first else []
    return unique(found.decision for found in sorted(index.governing(path), key=lambda found: found.distance(ranges)))


def in_scope(root: Path, index: Index, scope: Sequence[str]) -> list[Decision]:
    """The decisions on the files that these patterns name, and on those that could be written there."""
    if not scope or not (index.by_file or index.by_literal):
        return []
    files = (path for path in dict.fromkeys([*index.by_file, *list_files(root)]) if matches(scope, path))
    found = [governed.decision for path in files for governed in index.governing(path)]
    # `docs/` names a folder at any depth, and so could be anywhere. For files to come, take the one at the top.
    wanted = [from_root(pattern) for pattern in scope if not pattern.startswith("!")]
    for decision in map(index.decision, sorted({n for numbers in index.by_literal.values() for n in numbers})):
        if any(overlap(from_root(own), other) for own in decision.applies if own[:1] != "!" for other in wanted):
            found.append(decision)
    return unique(found)


def for_work(index: Index, request: str, nearby: Iterable[Decision]) -> list[Decision]:
    """What a piece of work must keep to, best first: by its words, by its files, and the project-wide rules."""
    scores = {index.decision(match.number).id: match.score for match in matching(index, request)[:200]}
    rest = sorted([*nearby, *index.rules_for_everything()], key=lambda decision: -scores.get(decision.id, 0))
    return unique([*clearly_bearing(index, request), *rest])
