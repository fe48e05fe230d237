"""Documents and their sections: what `path#heading` and `doc:<slug>#<section>` point at."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

DOCUMENT_SUFFIXES = (".md", ".mdx", ".markdown", ".rst", ".txt")

_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_HASHED = re.compile(r" {0,3}#{1,6}[ \t]+(.*)")
_UNDERLINE = re.compile(r" {0,3}(={2,}|-{2,})\s*")


class Heading(NamedTuple):
    slug: str
    title: str
    line: int


def slugify(title: str) -> str:
    """GitHub's anchor for a heading."""
    text = re.sub(r"!?\[([^\[\]]*)\]\([^)]{0,2000}\)", r"\1", title.strip())
    text = re.sub(r"(`[^`]*`)|</?\w[^<>]*>", r"\1", text)
    if "&" in text:
        import html  # Its table of entities is slow to load.

        text = html.unescape(text)
    return re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")


def headings(lines: Sequence[str]) -> list[Heading]:
    """Each heading outside code fences and front matter. A repeated slug counts up, as on GitHub."""
    found: list[Heading] = []
    seen: Counter[str] = Counter()
    fence = paragraph = ""
    start = lines.index("---", 1) + 1 if lines and lines[0] == "---" and "---" in lines[1:] else 0
    for number, line in enumerate(lines[start:], start + 1):
        previous, paragraph = paragraph, ""
        mark = _FENCE.match(line)
        if fence:
            fence = "" if mark and mark[1].startswith(fence) else fence
            continue
        if hashed := _HASHED.match(line):
            title, at = re.sub(r" #+$", "", hashed[1].strip()), number
        elif previous and _UNDERLINE.fullmatch(line):
            title, at = previous, number - 1
        else:
            fence, paragraph = (mark[1], "") if mark else ("", line.strip())
            continue
        if slug := slugify(title):
            found.append(Heading(f"{slug}-{seen[slug]}" if seen[slug] else slug, title, at))
            seen[slug] += 1
    return found


def files_named(name: str, paths: Iterable[str]) -> list[str]:
    """What `doc:<name>` or `record:<name>` means: each file of that name or stem, and all in a folder of that name."""
    wanted = f"/{name.casefold().strip('/')}/"
    return [
        path
        for path in paths
        if wanted in f"/{path.casefold()}/"
        or f"/{path.casefold().removesuffix(PurePosixPath(path).suffix.casefold())}/".endswith(wanted)
    ]
