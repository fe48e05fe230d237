"""The real `evals/run.py`, and attempts acted out in process."""

from suite import selftest
from suite.cases import case_named
from suite.grading import grade
from suite.runs import Attempt
from support import PROJECT


def evals(folder, *args, env=None):
    return folder.run(*args, env=env, launcher=PROJECT / "evals" / "run.py")


def acted(id, run, steps=None):
    """An attempt at a case, after these steps or else its passing ones."""
    attempt = Attempt(case_named(id), 1, run / id)
    attempt.set_up()
    selftest.act(attempt, attempt.case.passing if steps is None else steps)
    return attempt


def checks(attempt):
    return [fault.check for fault in grade(attempt).faults]
