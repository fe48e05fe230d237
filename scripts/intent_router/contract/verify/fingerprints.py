"""Short digests of files, by which a contract knows later whether they have changed."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from intent_router.workspace.files import inside
from intent_router.workspace.pointers import decode, encode

# By encoded path. A key that ends in `/` stands for a whole folder.
Fingerprints = Mapping[str, str]

MAX_LISTED_PATHS = 1000


def fingerprints(root: Path, paths: Iterable[str]) -> dict[str, str]:
    return {encode(path): _fingerprint(root, path) for path in sorted(paths)}


def folded(prints: dict[str, str]) -> dict[str, str]:
    """An unignored build folder must not bury the contract: past the limit, the fullest folders get one entry."""
    sizes = Counter(key[: key.index("/") + 1] for key in prints if "/" in key)
    for folder, _ in sizes.most_common():
        if len(prints) <= MAX_LISTED_PATHS:
            break
        within = {key: prints.pop(key) for key in list(prints) if key.startswith(folder)}
        prints[folder] = _digest(within)
    return prints


def changed_since(root: Path, recorded: Fingerprints) -> list[str]:
    files = ((decode(key), was) for key, was in recorded.items() if not key.endswith("/"))
    return [path for path, was in files if _fingerprint(root, path) != was]


def still_as(root: Path, recorded: Fingerprints, paths: set[str]) -> set[str]:
    """Which of `paths` are as they were recorded, one by one or as a folder."""
    same: set[str] = set()
    for key, was in recorded.items():
        name = decode(key)
        if key.endswith("/"):
            within = [path for path in paths if path.startswith(name)]
            if _digest(fingerprints(root, within)) == was:
                same.update(within)
        elif name in paths and _fingerprint(root, name) == was:
            same.add(name)
    return same


def _fingerprint(root: Path, path: str) -> str:
    """The same on a checkout with either line ending."""
    file, digest = root / path, hashlib.sha256()
    if file.is_symlink():
        digest.update(os.fsencode(os.readlink(file)))
    elif inside(root, path) is None or not file.exists():
        return "deleted"
    elif file.is_file():
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block.replace(b"\r", b""))
    return digest.hexdigest()[:12]


def _digest(prints: Fingerprints) -> str:
    return hashlib.sha256(repr(sorted(prints.items())).encode()).hexdigest()[:12]
