"""What a workspace holds, looked up without reading it again. A failing cache costs time, never a result."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from intent_router.errors import BadInput, EnvironmentFailed, Problem
from intent_router.probe.indexing import database_file
from intent_router.probe.indexing.commits import Commit, read_commits
from intent_router.probe.indexing.database import FAILURES, Entry, Store
from intent_router.probe.indexing.digest import import_key, name_key, word_terms
from intent_router.probe.indexing.imports import Modules, as_path, module_of
from intent_router.probe.indexing.outline import Definition, definitions
from intent_router.probe.indexing.refresh import content_key, refresh, stamp
from intent_router.text.words import tokens
from intent_router.workspace.files import NARROW_DOWN, inside, list_files, read_text
from intent_router.workspace.git import GitFailed, commit_of, in_repository
from intent_router.workspace.secrets import redact

T = TypeVar("T")

KEPT_TEXTS = 200


@contextmanager
def open_index(root: Path) -> Iterator["Index"]:
    """The index of a workspace as it is now."""
    if Path(os.path.realpath(os.path.expanduser("~"))).is_relative_to(root):
        message = "is a home folder or holds one, and is not searched as a project"
        raise BadInput(Problem("home_folder", str(root), message, NARROW_DOWN))
    with closing(Index(root)) as index:
        yield index


class Index:
    """`listed` is every file that is not ignored, vendored or secret; `paths` those of them that a person wrote."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.listed = list_files(root)
        self._failures: list[Exception] = []
        self._locations = database_file.locations(root, self._failures)
        self._store: Store | None = None
        self._entries: dict[str, Entry] = {}
        self._path_of: dict[int, str] = {}
        self._postings: dict[str, dict[str, int]] = {}
        self._definitions: dict[str, list[Definition]] = {}
        self._unredacted: dict[str, str] = {}
        self._texts: dict[str, str] = {}
        self._with_store(lambda store: None)
        self.paths = list(self._entries)
        self.lengths = {path: entry.length or 0 for path, entry in self._entries.items()}

    def close(self) -> None:
        if self._store:
            self._store.close()
            self._store = None

    def text(self, path: str) -> str:
        """A file as it may be shown: secrets redacted, line for line. Empty if it can't be read."""
        if path not in self._texts:
            self._texts[path] = redact(self.unredacted(path))
        return self._texts[path]

    def unredacted(self, path: str) -> str:
        """For scoring only, since redacting a long file costs more than searching it."""
        if path not in self._unredacted:
            if len(self._unredacted) >= KEPT_TEXTS:
                self._unredacted.clear()
                self._texts.clear()
            self._unredacted[path] = read_text(self.root, path) or ""
        return self._unredacted[path]

    def holding(self, term: str) -> dict[str, int]:
        """How often each file holds a term, as `words.terms` gives them."""
        if term not in self._postings:
            found = self._with_store(lambda store: store.postings(term))
            self._postings[term] = {self._path_of[key]: count for key, count in found.items() if key in self._path_of}
        return self._postings[term]

    def holding_all(self, text: str) -> set[str]:
        """The files that hold every term of a text, in any order."""
        found = [set(self.holding(term)) for token in tokens(text) for term in word_terms(token)]
        return set.intersection(*found) if found else set()

    def defining(self, name: str) -> list[str]:
        return sorted(self.holding(name_key(name)))

    def definitions(self, path: str) -> list[Definition]:
        if path not in self._definitions:
            self._definitions[path] = definitions(path, self.unredacted(path))
        return self._definitions[path]

    def imports(self, path: str) -> list[str]:
        """The workspace's files that a file imports."""
        found = (self._modules.resolve(specifier, path) for specifier in self._specifiers(path))
        return sorted({target for targets in found for target in targets})

    def importers(self, path: str) -> list[str]:
        name = module_of(path).rpartition("/")[2]
        return [
            other
            for other in sorted(self.holding(import_key(name)))
            if any(
                path in self._modules.resolve(specifier, other)
                for specifier in self._specifiers(other)
                if name in specifier.rpartition("/")[2] or specifier.endswith((".", "/", "index", "index.js"))
            )
        ]

    def importing(self, package: str) -> list[str]:
        """The files that import a package, or anything below it."""
        prefixes = (f"{package}/".lower(), f"{as_path(package)}/".lower())
        return [
            path
            for path in sorted(self.holding(import_key(package.rpartition("/")[2])) | self._importing_dotted(package))
            if any(f"{specifier}/".lower().startswith(prefixes) for specifier in self._specifiers(path))
        ]

    def facts(self, extract: Callable[[str, str], Any], paths: Iterable[str]) -> dict[str, Any]:
        """`extract(path, text)` for each path, as JSON gives it back. It runs again only when file or code changes."""
        version = database_file.code_version(extract)
        keys = {p: version + (self._entries[p].content if p in self._entries else stamp(self.root, p)) for p in paths}
        return self._cached(f"{extract.__module__}.{extract.__qualname__}", keys, lambda p: extract(p, self.text(p)))

    def remember(self, name: str, key: str, compute: Callable[[], Any]) -> Any:
        """What `compute` returns, as JSON gives it back. It runs again only when the key or its code changes."""
        version = database_file.code_version(compute)
        return self._cached(name, {"": version + content_key(key)}, lambda _: compute())[""]

    @cached_property
    def stamp(self) -> str:
        """Changes when any listed file does, even one that is not indexed or that a link leads to."""
        marks = {path: entry.content for path, entry in self._entries.items()}
        for path in self.listed:
            if path not in marks:
                marks[path] = stamp(self.root, path) or stamp(self.root, inside(self.root, path) or path)
        return content_key("\0".join([f"{path}\0{mark}" for path, mark in marks.items()]))

    @cached_property
    def commits(self) -> list[Commit]:
        """The latest commits, newest first; none without a history that git can read."""
        try:
            if not (head := in_repository(self.root) and commit_of(self.root)):
                return []
            rows = self._cached("commits", {"": head}, lambda _: read_commits(self.root, head))
        except GitFailed:
            return []
        return [Commit(*row) for row in rows[""]]

    @cached_property
    def _modules(self) -> Modules:
        return Modules(self.paths)

    def _specifiers(self, path: str) -> list[str]:
        return self._with_store(lambda store: store.imports(self._entries[path].id if path in self._entries else 0))

    def _importing_dotted(self, package: str) -> dict[str, int]:
        return self.holding(import_key(as_path(package).rpartition("/")[2]))

    def _cached(self, name: str, keys: dict[str, str], compute: Callable[[str], Any]) -> dict[str, Any]:
        found = self._with_store(lambda store: store.facts(name, keys))
        if new := [
            (path, key, json.loads(json.dumps(compute(path)))) for path, key in keys.items() if path not in found
        ]:
            self._with_store(lambda store: store.save_facts(name, new))
            found.update({path: value for path, _, value in new})
        return {path: found[path] for path in keys}

    def _with_store(self, question: Callable[[Store], T]) -> T:
        """Damage can show at any read, so each one is ready to start again in the next place."""
        while True:
            try:
                return question(self._store or self._open())
            except FAILURES as error:
                self.close()
                self._failures.append(error)

    def _open(self) -> Store:
        if (location := next(self._locations, None)) is None:
            fix = "use a Python whose sqlite3 module has FTS5, as those from python.org and uv do"
            raise EnvironmentFailed(Problem("no_index", "sqlite3", f"can't hold an index: {self._failures[-1]}", fix))
        self._store = Store(location)
        self._entries = refresh(self._store, self.root, self.listed)
        self._path_of = {entry.id: path for path, entry in self._entries.items()}
        return self._store
