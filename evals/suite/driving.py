"""Put each attempt of a run through a harness."""

import shlex
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from suite import prompts, steps
from suite.errors import HarnessFailed
from suite.grading import Grade, grade
from suite.runs import Attempt
from suite.turns import Harness
from suite.workspaces import bring_packages, install_skills
from wiring.headless import HEADLESS
from wiring.server import Script, in_order

# So many errors with no reply among them mean a harness that is logged out or broken, and the rest can wait.
GIVE_UP_AFTER = 3


def set_up(attempt: Attempt, harness: str = "claude-code") -> Path | None:
    """A fresh workspace. Returns the folder of its skills, unless the case goes without."""
    attempt.set_up()
    if attempt.case.skill == "pasted":
        return None
    bring_packages(attempt.folder)
    return install_skills(attempt.workspace, harness)


def drive(attempts: Sequence[Attempt], harness: Harness, jobs: int, *, wiring: bool) -> Iterator[Grade]:
    """Each grade as it comes."""
    replied = list[bool]()
    setting_up = threading.Lock()

    def one(attempt: Attempt) -> Grade:
        if len(replied) >= GIVE_UP_AFTER and not any(replied):
            return grade(attempt)
        with setting_up:  # Its commands run in this process, and are not written for threads.
            skills = set_up(attempt, harness.name)
        script = _acted_out(attempt, harness.name, skills) if wiring else None
        called = prompts.SKILL if attempt.case.skill == "called" else ""
        try:
            reply = harness.turn(attempt.workspace, attempt.folder, prompts.message(attempt), called, script)
            attempt.reply.write_text(reply, encoding="utf-8")
        except HarnessFailed as error:
            attempt.error.write_text(f"{error.reason} ({error.problems[0].fix})", encoding="utf-8")
        replied.append(attempt.reply.exists())
        return grade(attempt)

    pool = ThreadPoolExecutor(jobs)
    try:
        for future in as_completed([pool.submit(one, attempt) for attempt in attempts]):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _acted_out(attempt: Attempt, harness: str, skills: Path | None) -> Script:
    """A model that acts out the case's passing steps. Its `intent` commands go through the harness's own shell."""
    calls = []
    for step in attempt.case.passing:
        command = steps.command_of(step, attempt.said)
        if command and skills:
            launcher = skills / prompts.SKILL / "scripts" / "intent.py"
            line = shlex.join(["python3", str(launcher), *command[0]])
            calls.append(HEADLESS[harness].shell(f"{line} <<'EOF'\n{command[1]}\nEOF"))
        else:
            steps.take([step], attempt.workspace, attempt.said)
    return in_order(*calls, steps.reply_of(attempt.case.passing))
