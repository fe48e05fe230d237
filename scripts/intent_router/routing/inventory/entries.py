"""One installed agent or skill, and how a name finds it."""

from typing import NamedTuple


class Entry(NamedTuple):
    name: str
    kind: str
    scope: str
    path: str
    # What the harness calls it: `plugin:name` for a plugin's.
    call: str


def number_of(numbers: dict[str, int], name: str, kind: str) -> int | None:
    name = name.casefold()
    return numbers.get(f"{kind} {name}", numbers.get(f"{kind} {name.rpartition(':')[2]}"))
