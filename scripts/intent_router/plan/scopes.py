"""A task's scope: files and folders from the workspace's root, where `*`, `?` and `**` are wildcards.

Brackets are not, as frameworks put them in paths (`app/[id]/page.tsx`).
"""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache

from intent_router.contract.model import Scope
from intent_router.contract.verify.scope import matches, permits
from intent_router.plan.model import Task

# Stands for a name that no pattern spells out.
_ANY = "∗"
_WILD = re.compile(r"[*?]")


def of(task: Task) -> tuple[str, ...]:
    """An `implement` task must change something, so with no scope it may change anything."""
    return task.scope or (("**",) if task.type == "implement" else ())


def is_malformed(entry: str) -> bool:
    return bool(re.match(r"[/\\~!]|[A-Za-z]:", entry)) or ".." in _parts(entry) or not entry.isprintable()


def holds(scope: Sequence[str], path: str) -> bool:
    return matches([_as_gitignore(entry) for entry in scope], path)


def literal_paths(scope: Sequence[str]) -> list[str]:
    return ["/".join(_parts(entry)) for entry in scope if not _WILD.search(entry)]


def overlap(one: Task, other: Task) -> bool:
    """Whether some file, which need not exist yet, could be in both scopes."""
    return any(_meet(_parts(a.casefold()), _parts(b.casefold())) for a in of(one) for b in of(other))


def outside(task: Task, contract: Scope, always: Sequence[str]) -> list[str]:
    """The entries that the contract does not allow. A folder that merely holds a denied file is allowed."""
    return [entry for entry in task.scope if not is_malformed(entry) and not _is_within(entry, contract, always)]


def _is_within(entry: str, contract: Scope, always: Sequence[str]) -> bool:
    sample = _WILD.sub(_ANY, "/".join(_parts(entry)).replace("**", "*/*"))
    # With no closing slash it can be a file or a folder, and the contract's pattern may fit only one of them.
    readings = (sample, f"{sample}/{_ANY}")
    allowed = any(permits(contract, path, always) for path in readings)
    return allowed and not any(matches(contract.deny, path) for path in readings)


@cache
def _parts(entry: str) -> tuple[str, ...]:
    path = entry.replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if not parts or (path.endswith("/") and parts[-1] != "**"):
        return (*parts, "**")
    # As in .gitignore, `*.md` means at any depth.
    return ("**", path) if "/" not in path and path != "**" and _WILD.search(path) else tuple(parts)


@cache
def _as_gitignore(entry: str) -> str:
    return "/" + re.sub(r"[\[\]]", r"\\\g<0>", "/".join(_parts(entry)))


def _meet(one: Sequence[str], other: Sequence[str]) -> bool:
    for a, b in zip(one, other, strict=False):
        if "**" in (a, b):
            return not (_is_file(one[-1]) and _is_file(other[-1])) or _names_meet(one[-1], other[-1])
        if not _names_meet(a, b):
            return False
    return True


def _is_file(name: str) -> bool:
    return "." in name[1:]


def _names_meet(one: str, other: str) -> bool:
    a, b = _WILD.split(one), _WILD.split(other)
    if len(a) > 1 and len(b) > 1:
        return (a[0].startswith(b[0]) or b[0].startswith(a[0])) and (a[-1].endswith(b[-1]) or b[-1].endswith(a[-1]))
    name, pattern = (one, other) if len(a) == 1 else (other, one)
    return fnmatchcase(name, pattern.replace("[", "[[]")) if len(a) + len(b) > 2 else one == other
