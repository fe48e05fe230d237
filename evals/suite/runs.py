"""A run on disk: one numbered folder for each attempt at a case. A case's name would give its answer away."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from fixtures.build import build
from intent_router.workspace.git import in_repository
from intent_router.workspace.inputs import read_file
from suite import steps
from suite.cases import Case, all_cases, case_named
from suite.errors import bad_input
from suite.workspaces import LOG

MANIFEST = "run.json"


class Attempt(NamedTuple):
    case: Case
    wording: int
    folder: Path

    @property
    def said(self) -> str:
        return self.case.wordings[self.wording - 1]

    @property
    def workspace(self) -> Path:
        return self.folder / self.case.fixture

    @property
    def before(self) -> Path:
        """A copy of the workspace as the agent found it."""
        return self.folder.parent / ".before" / self.folder.name

    @property
    def reply(self) -> Path:
        return self.folder / "reply.md"

    @property
    def error(self) -> Path:
        return self.folder / "error.txt"

    @property
    def log(self) -> Path:
        return self.folder / LOG

    def set_up(self) -> None:
        """From nothing, so that an attempt that was cut short leaves no trace."""
        for folder in (self.folder, self.before):
            if folder.exists():
                shutil.rmtree(folder)
        build(self.case.fixture, self.workspace)
        steps.take(self.case.setup, self.workspace, self.said)
        shutil.copytree(self.workspace, self.before)


@dataclass(frozen=True)
class Manifest:
    """What was asked for. It holds no expectation."""

    folders: dict[str, str]
    wording: int = 1
    harness: str | None = None
    model: str | None = None
    wiring: bool = False
    choice: bool = False

    def attempts(self, run: Path) -> list[Attempt]:
        return [Attempt(case_named(id), self.wording, run / name) for name, id in self.folders.items()]


def numbered(cases: Sequence[Case], repeat: int) -> dict[str, str]:
    numbers = {id: f"{number:02}" for number, id in enumerate(all_cases(), 1)}
    suffixes = [f"-{time}" for time in range(1, repeat + 1)] if repeat > 1 else [""]
    return {numbers[case.id] + suffix: case.id for case in cases for suffix in suffixes}


def begin(run: Path, manifest: Manifest, *, resume: bool = False) -> None:
    if in_repository(run):
        fix = "name a folder outside any repository, so that an agent sees only its fixture"
        raise bad_input(run, "is inside a git repository", fix)
    if resume and (run / MANIFEST).exists():
        if read_manifest(run) != manifest:
            raise bad_input(run, "holds a run with other options", "repeat those to resume it, or name a new folder")
        return
    if run.exists() and (not run.is_dir() or any(run.iterdir())):
        raise bad_input(run, "is not an empty folder", "name a new one")
    run.mkdir(parents=True, exist_ok=True)
    (run / MANIFEST).write_text(json.dumps(asdict(manifest), indent=2) + "\n", encoding="utf-8")


def read_manifest(run: Path) -> Manifest:
    fix = "name the folder that `prepare --out` wrote"
    if not (run / MANIFEST).is_file():
        raise bad_input(run, f"has no {MANIFEST}", fix)
    try:
        return Manifest(**json.loads(read_file(run / MANIFEST, MANIFEST)))
    except (ValueError, TypeError) as error:
        raise bad_input(run / MANIFEST, f"is not a run's manifest: {error}", fix) from error
