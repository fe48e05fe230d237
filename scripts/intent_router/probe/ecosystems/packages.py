"""A workspace's packages, the one that a request is about first, and their locked versions."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from intent_router.probe.ecosystems import ECOSYSTEMS, Ecosystem, ecosystem_of
from intent_router.probe.ecosystems.manifest import Dependency, Manifest, from_json
from intent_router.probe.indexing.index import Index
from intent_router.workspace.files import read_text
from intent_router.workspace.secrets import redact

MAX_LOCK_BYTES = 30_000_000

_SAMPLE = re.compile(r"(?i)(^|/)(tests?|__tests__|testdata|_*fixtures?_*|examples?|samples?|docs?|templates?|\.\w+)/")


class Package(NamedTuple):
    path: str
    ecosystem: Ecosystem
    manifest: Manifest

    @property
    def folder(self) -> str:
        """Empty, or ending in `/`."""
        return self.path[: self.path.rfind("/") + 1].removesuffix("requirements/").removesuffix("gradle/")

    @property
    def is_sample(self) -> bool:
        """Whether it belongs to a test, an example or the documentation."""
        return bool(_SAMPLE.search(self.path))


class Packages:
    """`errors` names each manifest or lock file that could not be read."""

    def __init__(self, index: Index, ranked: Sequence[str], score: Callable[[str], float]) -> None:
        self._index = index
        self._locks: dict[str, dict[str, str]] = {}
        self.errors: list[str] = []
        ecosystems = {path: ecosystem for path in index.paths if (ecosystem := ecosystem_of(path))}
        found = []
        for path, saved in index.facts(_manifest_in, ecosystems).items():
            if not isinstance(saved, str):
                found.append(Package(path, ecosystems[path], from_json(saved)))
            elif not _SAMPLE.search(path):
                self.errors.append(f"{path}: {saved}")
        self.all = _in_order(
            [p for p in found if p.manifest.dependencies or p.manifest.notes or p.manifest.name], ranked, score
        )

    def lock_of(self, package: Package) -> str:
        """The nearest lock file's path; empty if there is none."""
        paths = (folder + name for folder in _upward(package.folder) for name in package.ecosystem.locks)
        return next((path for path in paths if os.path.isfile(self._index.root / path)), "")

    def locked(self, package: Package, dependencies: Sequence[Dependency]) -> list[str]:
        """Each dependency's locked version, empty where no lock file has it."""
        lock = self.lock_of(package)
        versions = self._versions(lock, package.ecosystem) if lock else {}
        below = package.folder[lock.rfind("/") + 1 :].rstrip("/")
        keys = ((f"{below}|{row.name}", f"{row.name}@{row.wanted}", row.name) for row in dependencies)
        return [next(filter(None, (versions.get(key.lower()) for key in options)), "") for options in keys]

    def _versions(self, lock: str, ecosystem: Ecosystem) -> dict[str, str]:
        if lock not in self._locks:
            # A lock file is not indexed, and is often over the size that the index reads.
            text = read_text(self._index.root, lock, MAX_LOCK_BYTES) or ""
            saved = self._index.remember(f"lock {lock}", text, lambda: _locked_in(lock, text, ecosystem))
            self._locks[lock] = {} if isinstance(saved, str) else saved
            self.errors += [f"{lock}: {saved}"] if isinstance(saved, str) else []
        return self._locks[lock]


def _manifest_in(path: str, text: str) -> Manifest | str:
    """The manifest, or why it can't be read."""
    ecosystem = ecosystem_of(path)
    try:
        return ecosystem.reader().manifest(path.rpartition("/")[2], text.replace("\r\n", "\n")) if ecosystem else ""
    except (ValueError, RecursionError) as error:
        return _reason(error)


def _locked_in(path: str, text: str, ecosystem: Ecosystem) -> dict[str, str] | str:
    """The versions, or why they can't be read."""
    try:
        versions = ecosystem.reader().locked(path.rpartition("/")[2], re.sub("\r\n?", "\n", text)) if text else {}
    except (ValueError, RecursionError) as error:
        return _reason(error)
    # A dependency on a URL may hold a token.
    return {key: version for key, version in versions.items() if "://" not in key + version}


def _reason(error: Exception) -> str:
    return f"can't be parsed ({redact(str(error))[:100]})"


def _in_order(packages: list[Package], ranked: Sequence[str], score: Callable[[str], float]) -> list[Package]:
    """A package leads if the request names it, or if the best files are its own."""
    owned = {(p.folder, p.ecosystem): 0.0 for p in packages if p.manifest.dependencies or p.manifest.name}
    for place, path in enumerate(ranked, 1):
        # Of two manifests in one folder, a PHP file is composer.json's and not package.json's.
        owners = [
            (folder, ecosystem) for folder in _upward(path) for ecosystem in ECOSYSTEMS if (folder, ecosystem) in owned
        ]
        for owner in [owner for owner in owners if path.endswith(owner[1].sources)][:1] or owners[:1]:
            owned[owner] += 1 / (place + 1) / (1 if path.endswith(owner[1].sources) else 3)

    def key(package: Package) -> tuple[float, int, int]:
        names = (name.rstrip("/").rpartition("/")[2] for name in (package.folder, package.manifest.name))
        named = max(map(score, names)) if package.folder else 0
        points = (2.2 * named + owned.get((package.folder, package.ecosystem), 0)) * (
            0.3 if package.is_sample else 1
        ) - package.is_sample / 10
        side_list = "requirements" in package.path and not package.path.endswith(("requirements.txt", "base.txt"))
        return -points, package.path.count("/") + side_list, -len(package.manifest.dependencies)

    return sorted(packages, key=key)


def _upward(path: str) -> Iterator[str]:
    """Each folder that holds a path, innermost first, as a prefix."""
    parts = path.split("/")[:-1]
    return ("".join(f"{part}/" for part in parts[:depth]) for depth in range(len(parts), -1, -1))
