"""Score trials, and compare arms."""

import json
import random
from collections.abc import Sequence
from typing import NamedTuple

from suite.delivery.hidden import run_hidden
from suite.delivery.tasks import ARMS, Task
from suite.delivery.trials import Trial
from suite.delivery.user import exchanges
from suite.workspaces import changed, snapshot

RESAMPLES = 10_000


class Score(NamedTuple):
    task: Task
    arm: str
    repeat: int
    tests: dict[str, bool]
    questions: int
    unanswered: int
    turns: int

    @property
    def passed(self) -> int:
        return sum(self.tests.values())


def score(trial: Trial, driven: bool) -> Score | None:
    """None if nobody ran it, or if it was `driven` by a harness that broke off."""
    if not trial.before.exists():
        return None
    said = exchanges(trial.folder)
    worked = changed(json.loads(trial.before.read_text(encoding="utf-8")), snapshot(trial.workspace))
    if not trial.closing.exists() and (driven or not (said or worked)):
        return None
    tests = run_hidden(trial.task, trial.workspace, trial.folder / "hidden.log")
    topics = [names for exchange in said for names in exchange.topics]
    return Score(trial.task, trial.arm, trial.repeat, tests, len(topics), topics.count([]), 1 + len(said))


def comparable(scores: Sequence[Score]) -> list[Score]:
    """Those whose task was run in every arm: a total must not gain from a task that another arm lacks."""
    ran = {(each.task.name, each.repeat, each.arm) for each in scores}
    return [each for each in scores if all((each.task.name, each.repeat, arm) in ran for arm in ARMS)]


def lead(scores: Sequence[Score], other: str) -> tuple[float, float, float]:
    """The skill's lead in the share of tests passed, with a 95% bootstrap interval.

    Whole tasks are resampled, because one task's tests tend to pass or fail together.
    """
    rows = []
    for name in sorted({each.task.name for each in scores}):
        ours, theirs = ([s for s in scores if (s.task.name, s.arm) == (name, arm)] for arm in ("skill", other))
        rows.append((sum(s.passed for s in ours) - sum(s.passed for s in theirs), sum(len(s.tests) for s in ours)))
    chance = random.Random(0)
    shares = sorted(_share(chance.choices(rows, k=len(rows))) for _ in range(RESAMPLES))
    return _share(rows), shares[RESAMPLES // 40], shares[-1 - RESAMPLES // 40]


def _share(rows: list[tuple[int, int]]) -> float:
    return sum(gain for gain, _ in rows) / sum(total for _, total in rows)
