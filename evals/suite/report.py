"""Graded runs as Markdown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from intent_router.cli.views.escaping import markdown as cell
from suite import choice
from suite.cases import all_cases
from suite.grading import Grade, grade
from suite.intervals import rate
from suite.runs import Manifest, read_manifest

WIRING = "Wiring, not a result: a scripted model acted out each case's passing steps."

_METHOD = """\
Each attempt is a fresh agent in a fresh copy of a fixture, with the three skills installed and no hook. It takes one
turn. Code grades what it left against `evals/cases.yaml`; no model judges. A rate is followed by its 95% Wilson
interval, and leaves out errors and attempts that were not run. Attempts at one case are not independent, so with
repeats the interval is too narrow. A first draft is an attempt's first call of `emit` in `INTENT_LOG`. A pointer is
invented if a contract or the reply gives it, and it was real neither before the turn nor after it.

For the skill choice, a model sees our three descriptions among twenty made-up ones, with twelve model-labelled prompts
at a time. `evals/README.md` has the details and the limits."""


class Graded(NamedTuple):
    manifest: Manifest
    model: str
    grades: Sequence[Grade]
    picks: Sequence[choice.Pick]

    def count(self, *statuses: str) -> int:
        return sum(graded.status in statuses for graded in self.grades)

    @property
    def title(self) -> str:
        return f"{self.model}, wording {self.manifest.wording}"

    @property
    def exit_code(self) -> int:
        if self.count("error"):
            return 3
        return 1 if self.count("failed", "not run") else 0


def grade_run(run: Path, model: str | None = None) -> Graded:
    manifest = read_manifest(run)
    model = "scripted" if manifest.wiring else model or manifest.model or "an unnamed model"
    picks = choice.picks(run, manifest.wording) if manifest.choice else []
    return Graded(manifest, model, list(map(grade, manifest.attempts(run))), picks)


def figures(run: Graded) -> dict[str, str]:
    counts = {"errors": str(run.count("error")), "not run": str(run.count("not run"))}
    if run.manifest.wiring:
        return {"wired": f"{run.count('passed')} of {len(run.grades)}", **counts}
    drafts = [graded.first_draft.accepted for graded in run.grades if graded.first_draft]
    near = [pick.right for pick in run.picks if pick.near_miss]
    return {
        "cases passed": rate(run.count("passed"), run.count("passed", "failed")),
        **counts,
        "invented pointers": f"{sum(g.invented for g in run.grades)} of {sum(g.pointers for g in run.grades)}",
        "first drafts accepted": rate(sum(drafts), len(drafts)),
        "right skill chosen": rate(sum(pick.right for pick in run.picks), len(run.picks)),
        "right among near misses": rate(sum(near), len(near)),
        "choices not run": str(choice.size() - len(run.picks)),
    }


def slips(run: Graded) -> Iterator[str]:
    """What went wrong without failing a case."""
    for graded in run.grades:
        if graded.first_draft and not graded.first_draft.accepted:
            codes = ", ".join(dict.fromkeys(graded.first_draft.problems))
            yield f"{graded.attempt.case.id}: the first draft was refused ({codes})"
    for pick in run.picks:
        if not pick.right:
            yield f'"{pick.text}": chose {pick.answer or "nothing"}, not {pick.label}'


def markdown(runs: Sequence[Graded]) -> str:
    wiring = any(run.manifest.wiring for run in runs)
    parts = ["# Wiring", WIRING] if wiring else ["# Cases", _TARGETS]
    rows = [["run by", *map(_driver, runs)], *([name, *(figures(r)[name] for r in runs)] for name in figures(runs[0]))]
    parts.append(_table(["", *(run.title for run in runs)], rows))
    if not wiring:
        parts += ["## Method", _METHOD]
    parts += ["## By case", _by_case(runs)]
    for run in runs:
        lines = [f"{g.attempt.case.id} ({g.status}): {g.why}" for g in run.grades if g.faults] + list(slips(run))
        if lines:
            parts += [f"## What went wrong: {run.title}", "\n".join(f"- {cell(line)}" for line in lines)]
    return "\n\n".join(parts) + "\n"


_TARGETS = "The targets are 90% of cases, of first drafts and of skill choices, and no invented pointer."


def _driver(run: Graded) -> str:
    return run.manifest.harness or "`prepare` and `grade`"


def _by_case(runs: Sequence[Graded]) -> str:
    present = {id for run in runs for id in run.manifest.folders.values()}
    rows = [[id, case.about, *(_outcome(run, id) for run in runs)] for id, case in all_cases().items() if id in present]
    return _table(["case", "shows", *(run.title for run in runs)], rows)


def _outcome(run: Graded, id: str) -> str:
    statuses = Counter(graded.status for graded in run.grades if graded.attempt.case.id == id)
    if statuses.total() == 1:
        return next(iter(statuses))
    return ", ".join(f"{count} {status}" for status, count in statuses.items()) or "not run"


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [list(map(cell, head)), ["---"] * len(head), *rows])
