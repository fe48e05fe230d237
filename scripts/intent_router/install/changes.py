"""The changes that one folder of skills and its hooks need, gathered before any is made."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path, PurePosixPath

from intent_router.errors import Problem
from intent_router.install import record
from intent_router.install.destinations import Place
from intent_router.install.record import digest
from intent_router.workspace.harnesses import HARNESSES
from intent_router.workspace.writes import write_atomically


class Changes:
    def __init__(self, place: Place, folder: str) -> None:
        self.place = place
        self.folder = folder
        self.record_name = record.name_beside(folder)
        self.before = record.load(place, folder)
        self.after = deepcopy(self.before)
        self.texts: dict[str, str | None] = {}  # In the order to make them. None removes the file.
        self.kept: list[str] = []  # Files of ours that the user edited.
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self._linked: dict[str, bool] = {}

    def own(self, wanted: Mapping[str, str | None]) -> None:
        """Bring files of ours to these texts, except those that the user edited."""
        for name, text in wanted.items():
            path = self.place.path(name)
            content = path.read_bytes() if path.is_file() else None
            if text is None:
                self.after.files.pop(name, None)
            elif content is not None and digest(content) == digest(text.encode()):
                self.after.files[name] = digest(content)
                continue
            edited = not self.before.wrote(name, content) if content is not None else path.exists()
            if edited or self._behind_a_link(name):
                self.kept.append(name)
                continue
            self.texts[name] = text
            if text is not None:
                self.after.files[name] = digest(text.encode())

    def _behind_a_link(self, name: str) -> bool:
        """We make no links in a skill, so what one leads to is not ours."""
        if name not in self._linked:
            parent = name.rpartition("/")[0]
            above = parent.startswith(f"{self.folder}/") and self._behind_a_link(parent)
            self._linked[name] = above or self.place.path(name).is_symlink()
        return self._linked[name]

    def apply(self) -> None:
        """The record comes first and last, so that a run which is cut short anywhere can be run again, or undone."""
        written = [name for name, text in self.texts.items() if text is not None]
        stays = bool(self.after.harnesses or self.after.files)
        if written:
            self._note_empty_folders([self.record_name, *written])
            self._write(self.record_name, self._underway().text())
        self._sweep([self.record_name, *self.texts, *self._hook_files()])
        for name, text in self.texts.items():
            if text is None:
                self._remove(name)
            else:
                self._write(name, text)
        if not stays:
            self._remove(self.record_name)
        elif written or self.after != self.before:
            self._write(self.record_name, self.after.text())

    def _underway(self) -> record.Record:
        underway = deepcopy(self.after)
        for name, old in self.before.files.items():
            underway.files[name] = " ".join(sorted({*old.split(), *self.after.files.get(name, "").split()}))
        return underway

    def _note_empty_folders(self, names: list[str]) -> None:
        # One that holds a recorded file is empty only because a run was cut short.
        for folder in _folders_of(names) - _folders_of(list(self.before.files)):
            path = self.place.path(folder)
            if path.is_dir() and not any(path.iterdir()):
                self.after.was_empty[folder] = ""

    def _sweep(self, names: list[str]) -> None:
        """What `write_atomically` left when it was killed."""
        beside = cache(lambda folder: [path.name for path in folder.glob(".*.tmp")])
        for name in names:
            path = self._target(name)
            for file in beside(path.parent):
                if file.startswith(f".{path.name}.") and file.split(".")[-2].isdecimal():
                    path.with_name(file).unlink(missing_ok=True)
                    self._prune(name)

    def _hook_files(self) -> list[str]:
        rows = (row for row in HARNESSES.values() if row.name in self.before.harnesses)
        return [self.place.hook_file(row.hooks) for row in rows]

    def _target(self, name: str) -> Path:
        """A settings file that is a link stays one. A record that is one is replaced, never written through."""
        path = self.place.path(name)
        is_plain = path.parent.is_dir() and not path.is_symlink()
        return path if is_plain or name == self.record_name else Path(os.path.realpath(path))

    def _write(self, name: str, text: str) -> None:
        path = self._target(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text)

    def _remove(self, name: str) -> None:
        path = self.place.path(name)
        if not os.path.lexists(path) and name == self.record_name:
            return
        path.unlink(missing_ok=True)
        if path.suffix == ".py":
            shutil.rmtree(path.with_name("__pycache__"), ignore_errors=True)
        self._prune(name)

    def _prune(self, name: str) -> None:
        """The folders above a file that has gone."""
        with suppress(OSError):  # The first folder that holds something ends it.
            for folder in map(str, PurePosixPath(name).parents[:-1]):
                if folder in self.after.was_empty:
                    break
                with suppress(FileNotFoundError):
                    self.place.path(folder).rmdir()


def _folders_of(names: list[str]) -> set[str]:
    return {str(folder) for name in names for folder in PurePosixPath(name).parents[:-1]}
