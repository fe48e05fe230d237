"""Carry out an install or an uninstall, and say what it did."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from intent_router.errors import Problem
from intent_router.install.changes import Changes
from intent_router.install.destinations import Place
from intent_router.install.skills import SKILLS


@dataclass
class Report:
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def carry_out(plan: Iterable[Changes], place: Place, dry_run: bool) -> Report:
    report = Report()
    for changes in plan:
        if not dry_run:
            changes.apply()
        for name, text in changes.texts.items():
            (report.removed if text is None else report.written).append(place.shown(name))
        report.kept += map(place.shown, changes.kept)
        report.notes += changes.notes
        report.problems += changes.problems
    return report


def summarised(files: Iterable[str]) -> list[str]:
    """A skill's files as one line."""
    groups: dict[str, list[str]] = {}
    for file in files:
        slashed = file.replace("\\", "/")
        ends = [slashed.rindex(mark) + len(mark) for skill in SKILLS if (mark := f"/skills/{skill}/") in slashed]
        groups.setdefault(file[: max(ends)] if ends else file, []).append(file)
    return [f"{folder} ({len(group)} files)" if len(group) > 1 else group[0] for folder, group in groups.items()]
