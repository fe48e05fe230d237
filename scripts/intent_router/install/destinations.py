"""Where we install: one project, or the user's home for all of them."""

import os
from pathlib import Path
from typing import NamedTuple

from intent_router.workspace.harnesses import Harness, Hooks, user_path, user_skill_folders


class Place(NamedTuple):
    """Everything in a place is named by a relative path with forward slashes, as in the table of harnesses."""

    project: Path | None  # None for the user's home.

    @property
    def scope(self) -> str:
        return "project" if self.project else "user"

    @property
    def root(self) -> Path:
        return self.project or Path.home()

    def path(self, name: str) -> Path:
        return self.project / name if self.project else Path(user_path(name))

    def shown(self, name: str) -> str:
        return name if self.project else str(self.path(name))

    def skill_folders(self, harness: Harness) -> tuple[str, ...]:
        return harness.skills if self.project else user_skill_folders(harness)

    def hook_file(self, hooks: Hooks) -> str:
        return hooks.file if self.project else hooks.user_file


USER = Place(None)


def project(folder: Path) -> Place:
    """The home is never a project: its settings apply everywhere, where a relative path names a stranger's script."""
    return USER if is_home(folder) else Place(folder.resolve())


def is_home(folder: Path) -> bool:
    return os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~"))


def is_our_repository(folder: Path) -> bool:
    return all(os.path.isfile(folder / name) for name in ("install.py", "scripts/intent_router/launch.py"))
