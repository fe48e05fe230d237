"""What is installed: agents and skills, their index and their triggers, cached until one of their files changes."""

import marshal
import os
import sys
import zlib
from functools import cached_property
from pathlib import Path

from intent_router.errors import Problem
from intent_router.routing.inventory.entries import Entry, number_of
from intent_router.routing.inventory.installed import find_files, trigger_file
from intent_router.routing.inventory.text_index import Index
from intent_router.routing.inventory.triggers import Keywords, Trigger
from intent_router.workspace.cache import keep, recall

# The code and tables below the package that decide what is cached.
_SOURCES = ("routing/inventory", "routing/classify", "stacks", "text", "formats")


class Catalogue:
    def __init__(self, kept: bytes) -> None:
        """`kept` is what `loading.read_all` made. Its index is read in place, since it is most of a megabyte."""
        packed = marshal.loads(kept)
        self._entries: list[bytes] = packed["entries"]
        self.index = Index(memoryview(kept)[-packed["index_size"] :], packed["offered"])
        self.triggers = list(map(Trigger._make, packed["triggers"]))
        self.actions: dict[str, Keywords] = packed["actions"]
        # Files that were skipped; what is wrong with the trigger file; its keys that name nothing installed.
        self.problems = list(map(Problem._make, packed["problems"]))
        self.trigger_problems = list(map(Problem._make, packed["trigger_problems"]))
        self.unused_triggers: list[str] = packed["unused_triggers"]
        self._numbers: dict[str, int] = packed["numbers"]

    @cached_property
    def entries(self) -> list[Entry]:
        return list(map(self.entry, range(len(self._entries))))

    def entry(self, number: int) -> Entry:
        return Entry(*marshal.loads(self._entries[number]))

    def find(self, name: str, kind: str | None = None) -> Entry | None:
        numbers = (number_of(self._numbers, name, each) for each in ([kind] if kind else ["agent", "skill"]))
        return next((self.entry(number) for number in numbers if number is not None), None)


def load_catalogue(root: Path, harness: str | None = None) -> Catalogue:
    """What one harness would load in this workspace, or what any would."""
    files, triggers = find_files(str(root), harness), trigger_file(str(root))
    # Version 2 of the format writes equal values alike, whichever objects hold them.
    state = marshal.dumps((files, triggers), 2)
    place, key = f"{root} {harness}", f"{sys.hexversion} {_code_sizes()} {len(state)} {zlib.crc32(state)}"
    if not (kept := recall("catalogue", place, key)):
        from intent_router.routing.inventory.loading import read_all  # Only a change pays for the import.

        kept = read_all(root, files, triggers[0] if triggers else None)
        keep("catalogue", place, key, kept)
    return Catalogue(kept)


def _code_sizes() -> list[int]:
    # Sizes, not times: each skill's copy of this code shares the cache.
    package = Path(__file__).parents[2]
    return [sum(file.stat().st_size for file in os.scandir(package / folder) if file.is_file()) for folder in _SOURCES]
