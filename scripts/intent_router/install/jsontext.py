"""Add a value to JSON text, or take one out, and leave every other character where it was.

Loading and dumping would reformat a user's settings. A path is a sequence of keys and list positions.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

Path = Sequence[str | int]

_DECODER = json.JSONDecoder()
_SPACE = re.compile(r"[\ufeff \t\r\n]*")


class _Member(NamedTuple):
    key: str | int
    start: int
    value: int
    end: int


def parse(text: str) -> Any:
    """Raises ValueError for what is not plain JSON, and for a key given twice, which readers take differently."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise ValueError(f"the key {key!r} is given twice")
            found[key] = value
        return found

    return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=unique)


def append(text: str, path: Path, value: Any, key: str | None = None) -> str:
    """Add `value` at the end of the list at `path`, or under a new `key` of the object there."""
    opening = _locate(text, path)
    members, _ = _members(text, opening)
    indented = re.search(r"\n([ \t]+)\S", text)
    step = indented[1] if indented else "  "
    margin = _newline(text) + step * (len(path) + 1)
    item = ("" if key is None else f"{json.dumps(key)}: ") + json.dumps(value, indent=step, ensure_ascii=False)
    item = margin + item.replace("\n", margin)
    at, added = (members[-1].end, f",{item}") if members else (opening + 1, item + margin.removesuffix(step))
    return text[:at] + added + text[at:]


def remove(text: str, path: Path) -> str:
    """Take out the member at `path`. This undoes `append` exactly."""
    opening = _locate(text, path[:-1])
    members, closing = _members(text, opening)
    at = [member.key for member in members].index(path[-1])
    if at:
        return text[: members[at - 1].end] + text[members[at].end :]
    if len(members) > 1:
        return text[: members[0].start] + text[members[1].start :]
    own_line = re.match(r"\r?\n[ \t]*", text[members[0].end : closing])
    return text[: opening + 1] + text[members[0].end + (own_line.end() if own_line else 0) :]


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _locate(text: str, path: Path) -> int:
    at = _skip_space(text, 0)
    for key in path:
        at = next(member.value for member in _members(text, at)[0] if member.key == key)
    return at


def _members(text: str, opening: int) -> tuple[list[_Member], int]:
    """Those of the object or list that opens there, and where it closes."""
    members: list[_Member] = []
    at = _skip_space(text, opening + 1)
    while text[at] not in "]}":
        start = at
        key: str | int = len(members)
        if text[opening] == "{":
            key, at = _DECODER.raw_decode(text, at)
            at = _skip_space(text, _skip_space(text, at) + 1)
        end = _DECODER.raw_decode(text, at)[1]
        members.append(_Member(key, start, at, end))
        at = _skip_space(text, end)
        if text[at] == ",":
            at = _skip_space(text, at + 1)
    return members, at


def _skip_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
