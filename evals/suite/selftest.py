"""Test the grader, with no model: it must tell each case's good workspace from its bad one."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from suite import steps
from suite.cases import Case, Step
from suite.grading import Grade, grade
from suite.runs import Attempt

INVENTED = "src/no_such_module.ts:7"


def act(attempt: Attempt, script: Sequence[Step]) -> None:
    """Leave what an agent that took these steps would."""
    steps.take(script, attempt.workspace, attempt.said)
    attempt.reply.write_text(steps.reply_of(script), encoding="utf-8")


def problems(case: Case, run: Path) -> Iterator[str]:
    if len(set(case.wordings)) < 2:
        yield "it needs two wordings"
    attempt = Attempt(case, 1, run / case.id)
    attempt.set_up()
    if grade(attempt).status != "not run":
        yield "it is graded although nobody ran it"

    act(attempt, case.passing)
    if (good := grade(attempt)).status != "passed":
        yield f"its passing workspace fails on {good.why}"
    attempt.reply.write_text(f"{steps.reply_of(case.passing)} See {INVENTED}.", encoding="utf-8")
    if _checks(grade(attempt)) != {"pointers"}:
        yield "one invented pointer does not fail it"

    attempt.workspace.rename(attempt.folder / "passing")
    shutil.copytree(attempt.before, attempt.workspace)
    act(attempt, case.failing)
    if case.fails_on not in _checks(bad := grade(attempt)):
        yield f"its failing workspace should fail on {case.fails_on}, but it {bad.status}: {bad.why}"


def _checks(graded: Grade) -> set[str]:
    return {fault.check for fault in graded.faults}
