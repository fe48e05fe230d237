"""What is installed: agents and skills, their index and their triggers, cached until one of their files changes."""

import marshal
import os
import sys
import zlib
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from intent_router import __version__
from intent_router.errors import Problem
from intent_router.routing.inventory.block_cache import Shelf
from intent_router.routing.inventory.installed import find_files, trigger_file
from intent_router.routing.inventory.text_index import Index
from intent_router.routing.inventory.triggers import Phrases, Trigger
from intent_router.workspace.cache import cache_file


class Entry(NamedTuple):
    name: str
    kind: str
    scope: str
    path: str
    # What the harness calls it: `plugin:name` for a plugin's.
    call: str


class Catalogue:
    def __init__(self, shelf: Shelf) -> None:
        packed = marshal.loads(shelf.block(0))
        self._rows: list[tuple[str, ...]] = packed["entries"]
        self.index = Index(lambda number: shelf.block(1 + number), packed["offered"])
        self.triggers = list(map(Trigger._make, packed["triggers"]))
        self.actions: dict[str, Phrases] = packed["actions"]
        # Files that were skipped; what is wrong with the trigger file; its keys that name nothing installed.
        self.problems = list(map(Problem._make, packed["problems"]))
        self.trigger_problems = list(map(Problem._make, packed["trigger_problems"]))
        self.unused_triggers: list[str] = packed["unused_triggers"]
        self._numbers: dict[str, int] = packed["numbers"]

    @cached_property
    def entries(self) -> list[Entry]:
        return list(map(Entry._make, self._rows))

    def entry(self, number: int) -> Entry:
        """One of `entries`, without the cost of making them all."""
        return Entry._make(self._rows[number])

    def find(self, name: str, kind: str | None = None) -> Entry | None:
        numbers = (number_of(self._numbers, name, each) for each in ([kind] if kind else ["agent", "skill"]))
        return next((self.entry(number) for number in numbers if number is not None), None)


def number_of(numbers: dict[str, int], name: str, kind: str) -> int | None:
    name = name.casefold()
    return numbers.get(f"{kind} {name}", numbers.get(f"{kind} {name.rpartition(':')[2]}"))


def load_catalogue(root: Path, harness: str | None = None) -> Catalogue:
    """What one harness would load in this workspace, or what any would."""
    files, triggers = find_files(str(root), harness), trigger_file(str(root))
    # Version 2 of the format writes equal values alike, whichever objects hold them.
    state = marshal.dumps((files, triggers), 2)
    key = f"{__version__} {sys.hexversion} {_code_sizes()} {len(state)} {zlib.crc32(state)}\n".encode()

    def build() -> list[bytes]:
        from intent_router.routing.inventory.loading import read_all  # Only a change pays for the import.

        return read_all(root, files, triggers[0] if triggers else None)

    return Catalogue(Shelf(cache_file("catalogue", f"{root} {harness}"), key, build))


def _code_sizes() -> int:
    # The tables here decide an entry's terms. Sizes, not times: each skill's copy of this code shares the cache.
    with os.scandir(os.path.dirname(__file__)) as files:
        return sum(file.stat().st_size for file in files if file.is_file())
