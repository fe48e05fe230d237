"""`evals/run.py`, and attempts acted out, both in this process."""

import runpy

from suite import selftest
from suite.cases import case_named
from suite.grading import grade
from suite.runs import Attempt
from support import PROJECT

RUN = PROJECT / "evals" / "run.py"
_main = runpy.run_path(str(RUN))["main"]


def evals(folder, *args, env=None):
    return folder.call(_main, *args, env=env)


def acted(id, run, steps=None):
    """An attempt at a case, after these steps or else its passing ones."""
    attempt = Attempt(case_named(id), 1, run / id)
    attempt.set_up()
    selftest.act(attempt, attempt.case.passing if steps is None else steps)
    return attempt


def checks(attempt):
    return [fault.check for fault in grade(attempt).faults]
