"""A task's scope: files, folders and globs, counted from the workspace's root."""

import re
from collections.abc import Sequence

from intent_router.contract.model import Scope
from intent_router.contract.verify.scope import permits
from intent_router.plan.model import Task
from intent_router.workspace import path_patterns
from intent_router.workspace.path_patterns import from_root, has_wildcard, matches

# Stands for a name that no pattern spells out.
_ANY = "∗"


def of(task: Task) -> tuple[str, ...]:
    """An `implement` task must change something, so with no scope it may change anything."""
    return task.scope or (("**",) if task.type == "implement" else ())


def is_malformed(entry: str) -> bool:
    is_absolute_or_negated = bool(re.match(r"[/\\~!]|[A-Za-z]:", entry))
    return is_absolute_or_negated or path_patterns.is_malformed(from_root(entry)) or not entry.isprintable()


def holds(scope: Sequence[str], path: str) -> bool:
    return matches(map(from_root, scope), path)


def literal_paths(scope: Sequence[str]) -> list[str]:
    return [from_root(entry).lstrip("/") for entry in scope if not has_wildcard(entry)]


def overlap(one: Task, other: Task) -> bool:
    """Whether some file, which need not exist yet, could be in both scopes."""
    return any(path_patterns.overlap(from_root(a), from_root(b)) for a in of(one) for b in of(other))


def outside(task: Task, contract: Scope, always: Sequence[str]) -> list[str]:
    """The entries that the contract does not allow. A folder that merely holds a denied file is allowed."""
    return [entry for entry in task.scope if not is_malformed(entry) and not _is_within(entry, contract, always)]


def _is_within(entry: str, contract: Scope, always: Sequence[str]) -> bool:
    sample = re.sub(r"[*?]", _ANY, from_root(entry).lstrip("/").replace("**", "*/*"))
    # With no closing slash it can be a file or a folder, and the contract's pattern may fit only one of them.
    readings = (sample, f"{sample}/{_ANY}")
    allowed = any(permits(contract, path, always) for path in readings)
    return allowed and not any(matches(contract.deny, path) for path in readings)
