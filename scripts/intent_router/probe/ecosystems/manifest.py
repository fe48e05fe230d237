"""What every ecosystem's manifest is reduced to."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple


class Dependency(NamedTuple):
    name: str
    wanted: str
    line: int


class Note(NamedTuple):
    """A line that says something other than a dependency. For `test` and `check`, the text is the command."""

    kind: Literal["runtime", "workspace", "entry", "test", "check"]
    text: str
    line: int


class Manifest(NamedTuple):
    name: str = ""
    line: int = 1
    dependencies: Sequence[Dependency] = ()
    notes: Sequence[Note] = ()


def from_json(saved: Sequence[Any]) -> Manifest:
    name, line, dependencies, notes = saved
    return Manifest(name, line, [Dependency(*row) for row in dependencies], [Note(*row) for row in notes])
