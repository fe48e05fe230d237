"""Evidence tokens: how one is written and taken apart. `contract.evidence` checks them."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

SCHEMES = ("git", "doc", "record", "none", "intent", "run", "url", "user")

_PLACE = re.compile(r"(?P<path>.+?)(?::(?P<first>\d{1,9})(?:-(?P<last>\d{1,9}))?|#(?P<heading>[^#/]+))?", re.DOTALL)


class Place(NamedTuple):
    """`path`, `path:12`, `path:12-20` or `path#heading`. Its `str` is the token."""

    path: str
    first: int | None = None
    last: int | None = None
    heading: str | None = None

    def __str__(self) -> str:
        path = encode(self.path)
        if self.heading:
            return f"{path}#{encode(self.heading)}"
        if self.first is None:
            return path
        return f"{path}:{self.first}" + (f"-{self.last}" if self.last and self.last != self.first else "")


def encode(part: str) -> str:
    """Percent-encode what would split a token or change its meaning. Korean and Chinese stay readable."""
    return re.sub(r"[\s%#:,\x00-\x1f\udc80-\udcff]", lambda found: quote(found[0], errors="surrogateescape"), part)


def decode(part: str) -> str:
    return unquote(part, errors="surrogateescape")


def scheme_of(token: str) -> str | None:
    """`git` for `git:1a2b3c4`; None for a place in a file."""
    scheme, colon, _ = token.partition(":")
    return scheme if colon and scheme in SCHEMES else None


def parse_place(token: str) -> Place:
    found = _PLACE.fullmatch(token)
    if found is None:
        return Place("")
    first, last = (int(number) if number else None for number in found.group("first", "last"))
    return Place(decode(found["path"]), first, last, found["heading"] and decode(found["heading"]))
