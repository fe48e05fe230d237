"""The workspace's files, each read once, and which of them hold a line."""

from array import array
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from intent_router.contract.drift.digests import KEY, SHORT, digest, squeezed
from intent_router.contract.drift.lines import Finder
from intent_router.workspace.files import list_files, read_text, split_lines

# A line that more files hold than this says nothing about where one of them went.
COMMON_FILES = 30


class Files:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._read: dict[str, Finder | None] = {}
        self._holders: dict[str, list[str]] = {}

    @cached_property
    def paths(self) -> list[str]:
        return list_files(self.root)

    def text(self, path: str) -> Finder | None:
        """None if the file is missing, or is not one that we read."""
        if path not in self._read:
            text = read_text(self.root, path)
            self._read[path] = None if text is None else Finder(split_lines(text))
        return self._read[path]

    def holding(self, key: str) -> list[str]:
        """The files that have a line with this key, unless it is common. The first call reads the whole workspace."""
        if key not in self._holders:
            rests, owners = self._index.get(key[:SHORT], ((), ()))
            wanted = _number(key)
            found = [self.paths[owner] for rest, owner in zip(rests, owners, strict=True) if rest == wanted]
            self._holders[key] = found if len(found) <= COMMON_FILES else []
        return self._holders[key]

    @cached_property
    def _index(self) -> "dict[str, tuple[array[int], array[int]]]":
        """By a key's start, the keys and their files. Arrays take 8 bytes a line, where objects would take 200."""
        index: dict[str, tuple[array[int], array[int]]] = defaultdict(lambda: (array("I"), array("I")))
        for owner, path in enumerate(self.paths):
            # Not redacted, which takes longer than all the rest: a line with a secret is found by the file's others.
            lines = set(map(squeezed, split_lines(read_text(self.root, path) or ""))) - {""}
            for key in {digest(line)[:KEY] for line in lines}:
                keys, owners = index[key[:SHORT]]
                keys.append(_number(key))
                owners.append(owner)
        return index


def _number(key: str) -> int:
    return int.from_bytes(key.encode(), "big")
