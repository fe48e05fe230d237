"""What a trial came to, and the table of a run."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from suite.tickets.dataset import Sources, Ticket
from suite.tickets.desk import rounds_of
from suite.tickets.trials import ARMS, TEST_PATH, Trial
from suite.workspaces import call, characters


class Score(NamedTuple):
    trial: Trial
    solved: bool
    found: int
    blockers: int
    questions: int
    rounds: int


def score(trial: Trial, sources: Sources) -> Score:
    ticket, saved = sources.ticket(trial.task), trial.folder / "solved.json"
    if not saved.exists():
        saved.write_text(json.dumps(passes(trial.workspace, ticket, sources.python())), encoding="utf-8")
    asking = [round.matches for round in rounds_of(trial) if round.matches]
    matched = [number for matches in asking for _, number in matches]
    solved = json.loads(saved.read_text(encoding="utf-8"))
    return Score(trial, solved, len(set(matched) - {0}), len(ticket.blockers), len(matched), len(asking))


def passes(workspace: Path, ticket: Ticket, python: Path) -> bool:
    """Whether the ticket's hidden tests pass, in a copy where they replace whatever the agent did to tests."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(workspace, Path(scratch, "copy"), symlinks=True))
        shutil.rmtree(copy / "test")
        start = call(["git", "rev-list", "--max-parents=0", "HEAD"], copy).strip()
        call(["git", "checkout", start, "--", "test"], copy)
        (patch := Path(scratch, "tests.patch")).write_text(ticket.test_patch + "\n", encoding="utf-8")
        call(["git", "apply", "--include=test/units/*", "--include=test/lib/*", patch], copy)
        files = sorted({test.partition("::")[0] for test in ticket.must_pass})
        done = subprocess.run(
            [python, "-m", "pytest", "-q", "-rp", "--continue-on-collection-errors", *files],
            cwd=copy,
            env={**os.environ, "PYTHONPATH": TEST_PATH},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=900,
        )
    (workspace.parent / "hidden.log").write_text(done.stdout + done.stderr, encoding="utf-8")
    return set(ticket.must_pass) <= set(re.findall(r"^PASSED (.*)$", done.stdout, re.MULTILINE))


def tables(scores: Sequence[Score]) -> str:
    lines = [
        "| arm | solved | withheld facts found | questions a ticket | rounds a ticket "
        "| complete tickets with no question | complete tickets solved |",
        "|---|---|---|---|---|---|---|",
    ]
    for arm in ARMS:
        gapped = [score for score in scores if score.trial.arm == arm and not score.trial.complete]
        complete = [score for score in scores if score.trial.arm == arm and score.trial.complete]
        cells = [
            _of([score.solved for score in gapped]),
            f"{sum(score.found for score in gapped)} of {sum(score.blockers for score in gapped)}",
            f"{mean([score.questions for score in gapped] or [0]):.1f}",
            f"{mean([score.rounds for score in gapped] or [0]):.2f}",
            _of([not score.questions for score in complete]),
            _of([score.solved for score in complete]),
        ]
        if gapped or complete:
            lines.append(f"| {arm} | {' | '.join(cells)} |")
    lines += ["", "| task | arm | solved | found | questions | rounds | characters read | written |", "|---" * 8 + "|"]
    for score in sorted(scores, key=lambda score: (score.trial.complete, score.trial.task, score.trial.arm)):
        trial = score.trial
        cells = [
            f"{trial.task}{', complete' if trial.complete else ''}",
            trial.arm,
            "yes" if score.solved else "no",
            "" if trial.complete else f"{score.found} of {score.blockers}",
            str(score.questions),
            str(score.rounds),
            *(f"{count:,}" if trial.arm == "skill" else "" for count in characters(trial.folder)),
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def _of(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}" if outcomes else "not run"
