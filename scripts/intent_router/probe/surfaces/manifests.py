"""Which packages are there, what do they depend on, and at which versions?"""

import re
from collections.abc import Iterator

from intent_router.probe.ecosystems.manifest import Dependency
from intent_router.probe.ecosystems.packages import Package
from intent_router.probe.finding import Failure, Finding
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.inquiry import Inquiry
from intent_router.stacks.technologies import PACKAGES
from intent_router.text.listing import listed

MIN_SCORE = 0.45
SUMMARY_DEPENDENCIES = 3

# What a package is built on, frameworks first: the last part of a name, in any ecosystem.
_WELL_KNOWN = [package for packages in PACKAGES.values() for package in packages]


def look(inquiry: Inquiry) -> Iterator[Finding | Failure]:
    packages = inquiry.packages.all
    seen: set[str] = set()
    for place, package in enumerate(packages):
        leading = place == 0 or (place < 2 * inquiry.depth and not package.is_sample)
        if leading and (package.manifest.dependencies or package.manifest.name):
            yield _summary(inquiry, package, 0.3 if place else 0.6)
        if leading or (place < 100 and not package.is_sample and len(seen) < 4 * inquiry.depth):
            yield from _dependencies(inquiry, package, seen, everything=place == 0 and inquiry.depth > 1)
    workspaces = [
        (package, note) for package in packages for note in package.manifest.notes if note.kind == "workspace"
    ]
    for package, note in workspaces[: inquiry.depth]:
        yield inquiry.cite(package.path, note.line, note.text, 0.35)
    yield from map(Failure, inquiry.packages.errors)


def _summary(inquiry: Inquiry, package: Package, weight: float) -> Finding:
    manifest = package.manifest
    unique = {row.name: row for row in manifest.dependencies}.values()
    main = sorted(unique, key=_stack_place)[: SUMMARY_DEPENDENCIES * min(inquiry.depth, 2)]
    versions = inquiry.packages.locked(package, main)
    names = [f"{_short(row.name)} {version or row.wanted}".strip() for row, version in zip(main, versions, strict=True)]
    names += [""] * (len(unique) - len(names))
    parts = [note.text for note in manifest.notes if note.kind == "runtime"][:1]
    lock = inquiry.packages.lock_of(package)
    parts.append(
        (f"locked in {lock}: " if any(versions) else "uses ") + listed(names, len(main)) if names else "no dependencies"
    )
    return inquiry.cite(package.path, manifest.line, "; ".join(parts), weight, focus=manifest.name)


def _dependencies(inquiry: Inquiry, package: Package, seen: set[str], everything: bool) -> Iterator[Finding]:
    scored = [(_score(inquiry, row.name), row) for row in package.manifest.dependencies if row.name not in seen]
    chosen = sorted((row for row in scored if everything or row[0] >= MIN_SCORE), key=lambda row: -row[0])
    chosen = chosen[: 4 * inquiry.depth**2]
    versions = inquiry.packages.locked(package, [row for _, row in chosen]) if chosen else []
    for (score, row), version in zip(chosen, versions, strict=True):
        if row.name in seen:
            continue
        seen.add(row.name)
        parts = [f"locked at {version}" if version else row.wanted and f"version {row.wanted}"]
        if score >= MIN_SCORE and (users := _users(inquiry, package, row)):
            parts.append(f"imported by {listed(users, inquiry.depth)}")
        weight = min(0.15 + 0.8 * score, 0.95)
        yield inquiry.cite(package.path, row.line, "; ".join(filter(None, parts)), weight, focus=row.name)


def _score(inquiry: Inquiry, name: str) -> float:
    # Type stubs repeat a package that is listed anyway.
    if name.startswith(("@types/", "types-")):
        return 0
    # Packages run words together: ioredis, bcryptjs, pyjwt.
    letters = re.sub(r"\W|_", "", name.lower())
    signs = (sign.replace("-", "") for topic in inquiry.topics for sign in topic.signs)
    within = any(
        letters.startswith(sign) or letters.endswith(sign) or (len(sign) > 4 and sign in letters) for sign in signs
    )
    return max(inquiry.score(name.removeprefix("github.com/")), 0.8 * within)


def _users(inquiry: Inquiry, package: Package, dependency: Dependency) -> list[str]:
    name = dependency.name if package.ecosystem.name in ("npm", "go") else dependency.name.replace("-", "_")
    return [
        path for path in inquiry.index.importing(name) if path.startswith(package.folder) and kind_of(path) == "source"
    ]


def _short(name: str) -> str:
    """A Go module or a Maven artifact without its host and group."""
    return (
        re.sub(r"/v\d+$", "", name).rpartition("/")[2]
        if "." in name.partition("/")[0] and "/" in name
        else name.rpartition(":")[2]
    )


def _stack_place(dependency: Dependency) -> int:
    name = _short(dependency.name).lower().removeprefix("laravel/")
    if name in _WELL_KNOWN:
        return _WELL_KNOWN.index(name)
    return len(_WELL_KNOWN) + dependency.wanted.startswith("workspace:")
