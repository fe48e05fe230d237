"""What does the application serve, where does it start, and what runs on every request?"""

import re
from collections.abc import Iterator
from functools import cache

from intent_router.probe.finding import Finding, counted
from intent_router.probe.frameworks import FAMILIES, constants_in, wiring_in
from intent_router.probe.frameworks.mounting import Endpoint, endpoints
from intent_router.probe.frameworks.wiring import CLOSE, OPEN, Wiring, joined
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_code
from intent_router.text.listing import listed
from intent_router.text.words import tokens
from intent_router.workspace.pointers import Place

SHOWN = 10
MIN_SCORE = 0.3
# A request's word, and the methods that it points to.
VERBS = {"get": "GET", "list": "GET", "post": "POST", "create": "POST", "put": "PUT", "patch": "PATCH"}
VERBS |= {"update": "PUT PATCH", "edit": "PUT PATCH", "delete": "DELETE", "remove": "DELETE"}


def look(inquiry: Inquiry) -> Iterator[Finding]:
    files = _wirings(inquiry)
    found = [*endpoints(files), *_next_pages(inquiry)]
    yield from _routes(inquiry, found)
    yield from _entries(inquiry, files, found)
    yield from _middleware(inquiry, files)


def _wirings(inquiry: Inquiry) -> dict[str, Wiring]:
    paths: set[str] = set()
    for family in FAMILIES:
        if own := inquiry.with_suffix(family.suffixes):
            paths |= set().union(*map(inquiry.index.holding_all, family.signs)).intersection(own)
    kinds = {path: kind_of(path) for path in sorted(paths)}
    facts = inquiry.index.facts(wiring_in, [path for path, kind in kinds.items() if kind != "test"])
    files = {path: Wiring(saved) for path, saved in facts.items() if saved}
    return {path: wiring for path, wiring in files.items() if kinds[path] != "example"} or files


def _next_pages(inquiry: Inquiry) -> Iterator[Endpoint]:
    for package in inquiry.packages.all:
        if any(dependency.name == "next" for dependency in package.manifest.dependencies) and not package.is_sample:
            from intent_router.probe.frameworks import nextjs

            paths = nextjs.route_files(package.folder, inquiry.index.paths)
            for path, exports in inquiry.index.facts(nextjs.exports_in, paths).items():
                for route in nextjs.routes(path[len(package.folder) :], exports):
                    yield Endpoint(route.method, route.path, path, route.line)


def _routes(inquiry: Inquiry, found: list[Endpoint]) -> Iterator[Finding]:
    """The routes on the subject, or all where there are few."""
    places = {file.path: place for place, file in enumerate(inquiry.files, 2)}
    file_score = cache(lambda path: 0.3 * inquiry.score(path) + (0.6 / places[path] if path in places else 0))
    methods = {method for word in tokens(inquiry.query.text[:300]) for method in VERBS.get(word, "").split()}
    lines: dict[tuple[str, int], list[Endpoint]] = {}
    for endpoint in found:
        lines.setdefault((endpoint.path, endpoint.line), []).append(endpoint)

    def score(endpoint: Endpoint) -> float:
        own = max(inquiry.score(endpoint.url), 0.8 * inquiry.score(f"{endpoint.url} {endpoint.handler}"))
        return (
            own * (1.3 if endpoint.method in methods else 1) + file_score(endpoint.path) - endpoint.url.count("/") / 200
        )

    scores = {place: max(map(score, group)) for place, group in lines.items()}
    best = sorted(scores, key=lambda place: -scores[place])[: SHOWN * inquiry.depth**2]
    if len(lines) > SHOWN and inquiry.depth == 1:
        floor = max(MIN_SCORE, 0.5 * scores[best[0]])
        best = [place for place in best if scores[place] >= floor]
    mounts: set[tuple[str, int] | None] = {None}
    for place in best:
        group = lines[place]
        note = listed([f"{endpoint.method} {_resolved_url(inquiry, endpoint)}" for endpoint in group], 8)
        if group[0].mounted_at not in mounts and group[0].mounted_at:
            mounts.add(group[0].mounted_at)
            note += f"; mounted at {Place(*group[0].mounted_at)}"
        path, line = place
        # A formatter leaves `router.get(` alone on its line, and the next says more.
        line += "".join(inquiry.unredacted(path)[line - 1 : line]).rstrip().endswith("(")
        yield inquiry.cite(path, line, note, min(0.35 + 0.45 * scores[place], 0.85))


def _resolved_url(inquiry: Inquiry, endpoint: Endpoint) -> str:
    """The path with each named constant's value. One that is not found stays, in braces."""

    def value(found: re.Match[str]) -> str:
        name = found[1].rpartition(".")[2]
        holders = [path for path in sorted(inquiry.index.holding_all(name)) if kind_of(path) == "source"]
        holders.sort(key=lambda path: (path != endpoint.path, path not in inquiry.index.defining(name)))
        known = inquiry.index.facts(constants_in, holders[:20])
        return next((str(constants[name]) for constants in known.values() if name in constants), f"{{{found[1]}}}")

    return joined(re.sub(f"{OPEN}([\\w.]+){CLOSE}", value, endpoint.url))


def _entries(inquiry: Inquiry, files: dict[str, Wiring], found: list[Endpoint]) -> Iterator[Finding]:
    entries = [(path, wiring.entries[0]) for path, wiring in files.items() if wiring.entries]
    for path in inquiry.index.defining("main")[:200] if not entries else ():
        if kind_of(path) == "source" and re.search(r"(?i)(main|cli|program|app)\w*\.\w+$", path):
            entries += [(path, row.line) for row in inquiry.index.definitions(path) if row.name.lower() == "main"][:1]
    leading = inquiry.packages.all[:1]
    folder = leading[0].folder if leading else ""
    entries.sort(key=lambda entry: (not entry[0].startswith(folder), entry[0].count("/")))
    entries += [
        (package.path, note.line) for package in leading for note in package.manifest.notes if note.kind == "entry"
    ]
    served = f"; {counted(len(found), 'route')} in all" if found else ""
    for place, entry in enumerate(entries[: inquiry.depth]):
        yield inquiry.cite(
            *entry, "entry point" + ("" if place else served), 0.7 if _is_cross_cutting(inquiry) else 0.45
        )


def _middleware(inquiry: Inquiry, files: dict[str, Wiring]) -> Iterator[Finding]:
    """Where it is registered, then the application's own, as a pattern to follow."""
    if not _is_cross_cutting(inquiry) and inquiry.depth == 1:
        return
    paths = sorted(files, key=lambda path: (not files[path].entries, -len(files[path].routes)))
    places = [(path, line) for path in paths for line in files[path].middleware[: 4 * inquiry.depth]]
    for order, (path, line) in enumerate(places[: 5 * inquiry.depth]):
        yield inquiry.cite(path, line, "middleware", 0.95 if order < 2 else 0.75)
    own = [path for path in inquiry.index.paths if ("iddleware" in path or "nterceptor" in path) and is_code(path)]
    for path in sorted(own, key=lambda path: (-inquiry.score(path), len(path)))[: 2 * inquiry.depth]:
        for definition in inquiry.index.definitions(path)[:1]:
            yield inquiry.cite(path, definition.line, "defines middleware", 0.55 if places else 0.85)


def _is_cross_cutting(inquiry: Inquiry) -> bool:
    return any("middleware" in topic.related for topic in inquiry.topics) or inquiry.score("middleware") > 0.5
