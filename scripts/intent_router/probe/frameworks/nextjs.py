"""Next.js, whose routes are its files' paths."""

import re
from collections.abc import Iterator, Sequence

from intent_router.probe.frameworks.wiring import ANY, METHODS, Route, joined
from intent_router.probe.source import without_comments

_FILE = r"(?:src/)?(?:app/(?P<app>(?:.*/)?)(?P<kind>route|page)|pages/(?P<page>(?:.*/)?[^_/][^/]*))\.(?:[jt]sx?|mdx)"


def route_files(folder: str, paths: Sequence[str]) -> list[str]:
    """The files that are routes, in the application whose package.json is in `folder` (empty, or ending in `/`)."""
    starts = tuple(f"{folder}{below}" for below in ("app/", "pages/", "src/app/", "src/pages/"))
    return [path for path in paths if path.startswith(starts) and re.fullmatch(_FILE, path[len(folder) :])]


def exports_in(path: str, text: str) -> list[tuple[str, int]]:
    """Each exported handler, `default` included, with its line."""
    names = rf"\b(?:{'|'.join(METHODS).upper()}|default)\b"
    lines = enumerate(without_comments(path, text).split("\n"), 1)
    return [(name, number) for number, line in lines if line.startswith("export ") for name in re.findall(names, line)]


def routes(below: str, exports: Sequence[tuple[str, int]]) -> Iterator[Route]:
    """The routes of one file, given its path below the application's folder."""
    found = re.fullmatch(_FILE, below)
    if found is None:
        return
    parts = (found["app"] if found["kind"] else f"/{found['page']}".removesuffix("/index")).split("/")
    # Route groups and parallel slots are no part of the address.
    url = joined(*(part for part in parts if not part.startswith(("(", "@"))))
    if found["kind"] == "route":
        yield from (Route("", name, url, line) for name, line in exports if name != "default")
    else:
        line = next((line for name, line in exports if name == "default"), 1)
        yield Route("", ANY if url.startswith("/api/") else "GET", url, line)
