"""Add a value to JSON text, or take one out, and leave every other character where it was.

Loading and dumping would reformat a user's settings. A path is a sequence of keys and list positions.
"""

import json
import re
from collections.abc import Collection, Sequence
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
    members = _members(text, opening)
    step = _step(text)
    item = ("" if key is None else f"{json.dumps(key)}: ") + json.dumps(value, indent=step, ensure_ascii=False)
    outer, inner = _margin(text, len(path)), _margin(text, len(path) + 1)
    item = inner + item.replace("\n", inner)
    at, added = (members[-1].end, f",{item}") if members else (opening + 1, item + outer)
    return text[:at] + added + text[at:]


def with_list(text: str, path: Sequence[str]) -> str:
    """With a list under these keys, which are added where they are missing."""
    for depth, key in enumerate(path):
        if all(member.key != key for member in _members(text, _locate(text, path[:depth]))):
            text = append(text, path[:depth], [] if depth == len(path) - 1 else {}, key)
    if text[_locate(text, path)] != "[":
        raise ValueError(f"its `{'.'.join(path)}` is not a list")
    return text


def replace(text: str, path: Path, value: str) -> str:
    at = _locate(text, path)
    return text[:at] + json.dumps(value, ensure_ascii=False) + text[_DECODER.raw_decode(text, at)[1] :]


def remove_and_prune(text: str, path: Path, keep: Collection[str] = ()) -> str:
    """Take out the member at `path`, and what that leaves empty above it, up to a key that is in `keep`."""
    while len(path) > 1 and path[-2] not in keep and len(_members(text, _locate(text, path[:-1]))) == 1:
        path = path[:-1]
    return remove(text, path)


def remove(text: str, path: Path) -> str:
    """Take out the member at `path`. This undoes `append` exactly."""
    opening = _locate(text, path[:-1])
    members = _members(text, opening)
    at = [member.key for member in members].index(path[-1])
    if at:
        return text[: members[at - 1].end] + text[members[at].end :]
    if len(members) > 1:
        return text[: members[0].start] + text[members[1].start :]
    return text[: opening + 1] + text[members[0].end :].removeprefix(_margin(text, len(path) - 1))


def _step(text: str) -> str | None:
    """One level of indentation; None in a file that is all on one line."""
    opening = _skip_space(text, 0)
    first = _skip_space(text, opening + 1)
    if text[first] in "]}":
        return "  "
    _, newline, indentation = text[opening:first].rpartition("\n")
    return indentation if newline else None


def _margin(text: str, depth: int) -> str:
    step = _step(text)
    return "" if step is None else ("\r\n" if "\r\n" in text else "\n") + step * depth


def _locate(text: str, path: Path) -> int:
    at = _skip_space(text, 0)
    for key in path:
        at = next(member.value for member in _members(text, at) if member.key == key)
    return at


def _members(text: str, opening: int) -> list[_Member]:
    """Those of the object or list that opens there."""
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
    return members


def _skip_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
