"""Plain BM25 over a language's files, as anyone would write it: identifiers split, no stems, no other signal."""

import math
import re
from collections import Counter
from pathlib import Path

from intent_router.workspace.git import git

K1, B = 1.2, 0.75


def words(text: str) -> Counter[str]:
    return Counter(map(str.lower, re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", text)))


class Baseline:
    """Remembers the last commit's files, since the next one shares most of them."""

    def __init__(self) -> None:
        self._blobs: dict[str, Counter[str]] = {}

    def rank(self, tree: Path, suffixes: tuple[str, ...], request: str) -> list[str]:
        files = self._read(tree, suffixes)
        lengths = {path: counts.total() for path, counts in files.items()}
        average = sum(lengths.values()) / len(files)
        scores = dict.fromkeys(files, 0.0)
        for word, repeats in words(request).items():
            holders = {path: counts[word] for path, counts in files.items() if word in counts}
            rarity = math.log(1 + (len(files) - len(holders) + 0.5) / (len(holders) + 0.5))
            for path, count in holders.items():
                scores[path] += repeats * rarity * count / (count + K1 * (1 - B + B * lengths[path] / average))
        return sorted(scores, key=lambda path: -scores[path])

    def _read(self, tree: Path, suffixes: tuple[str, ...]) -> dict[str, Counter[str]]:
        rows = (row.split("\t", 1) for row in git(tree, "ls-files", "--stage", "-z").split("\0")[:-1])
        blobs = {path: blob for blob, path in rows if path.endswith(suffixes) and (tree / path).is_file()}
        self._blobs = {
            blob: self._blobs.get(blob) or words((tree / path).read_text(encoding="utf-8", errors="replace"))
            for path, blob in blobs.items()
        }
        return {path: self._blobs[blob] for path, blob in blobs.items()}
