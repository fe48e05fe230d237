"""Real processes at once, and killed."""

import signal
import subprocess
import sys
import time

import pytest

from planning import fan, task
from support import LAUNCHER, PROJECT

WAITS = "touch began; until [ -f go ]; do sleep 0.02; done; test -f go"


def together(work, commands):
    return work.run_at_once([(("plan", *args), "") for args in commands])


@pytest.fixture
def finishing(work):
    """A `plan done` of T1 that is in the middle of its acceptance."""
    work.new(task("T1", type="test", acceptance=WAITS), task("T2"), task("T3", "T1", "T2"))
    work.plan("start", "T1")
    process = subprocess.Popen([sys.executable, LAUNCHER, "plan", "done", "export", "T1"], cwd=work.path)
    while not (work.path / "began").exists():
        assert process.poll() is None
        time.sleep(0.02)
    yield process
    work.write({"go": ""})
    process.wait(60)


def test_of_twenty_claims_exactly_one_wins(work):
    work.new(task("T1"))
    assert sorted(together(work, [("start", "export", "T1")] * 20)) == [0] + [1] * 19
    assert work.plan("show")["tasks"]["T1"]["attempts"] == 1


def test_no_update_is_lost(work):
    work.new(*fan(6))
    for id in ("T1", "T2", "T3"):
        work.plan("start", id)
        work.write({f"src/{id}.py": id})
    commands = [("done", "export", id, "--summary", f"of {id}") for id in ("T1", "T2", "T3")]
    commands += [("start", "export", "T4"), ("cancel", "export", "T5"), ("approve", "export", "END")]
    assert together(work, commands) == [0] * 6
    tasks = work.plan("show")["tasks"]
    assert [tasks[id]["summary"] for id in ("T1", "T2", "T3")] == ["of T1", "of T2", "of T3"]
    assert (tasks["T4"]["status"], tasks["T5"]["status"], tasks["END"]["approved"]) == ("running", "cancelled", True)


def test_an_acceptance_does_not_hold_the_lock(work, finishing):
    work.deliver("T2")
    work.write({"go": ""})
    assert finishing.wait(60) == 0
    assert work.plan("next")["needs_approval"] == ["T3"]


def test_a_late_result_does_not_finish_a_new_claim(work, finishing):
    work.plan("retry", "T1")
    work.plan("start", "T1")
    work.write({"go": ""})
    assert finishing.wait(60) == 1
    assert work.plan("next")["tasks"]["T1"]["status"] == "running"


def test_a_kill_during_the_acceptance_loses_nothing(work, finishing):
    saved = work.saved()
    finishing.kill()
    finishing.wait()
    assert work.saved() == saved
    work.write({"go": ""})
    assert work.plan("done", "T1")["tasks"]["T1"]["status"] == "done"


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
def test_a_kill_during_the_write_leaves_the_old_plan_and_no_lock(work):
    work.new(task("T1"))
    saved = work.saved()
    script = (
        f"import os, sys; sys.path.insert(0, {str(PROJECT / 'scripts')!r}); from intent_router.cli import main\n"
        "os.fsync = lambda _: os.kill(os.getpid(), 9); main.run(['plan', 'start', 'export', 'T1'])"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=work.path).returncode == -signal.SIGKILL
    assert work.saved() == saved
    assert work.deliver("T1")["complete"]
