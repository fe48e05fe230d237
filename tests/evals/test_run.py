"""`evals/run.py` as a user runs it. The harness here is a stand-in; tests/harnesses has the real ones."""

import os
import sys

import pytest

from evaluating import RUN, evals
from installing import with_python
from suite import selftest
from suite.cases import all_cases
from suite.runs import read_manifest
from support import Folder

ANSWER = "An hour: TOKEN_LIFETIME_SECONDS, at src/config.ts:12."
REPLIES = f"print(json.dumps({{'type': 'result', 'result': {ANSWER!r}}}))"
LOGGED_OUT = "print(json.dumps({'type': 'result', 'is_error': True, 'result': 'Not logged in'})); sys.exit(1)"


@pytest.fixture(autouse=True)
def our_python(home, monkeypatch):
    monkeypatch.setenv("PATH", with_python())


@pytest.fixture
def claude(tmp_path):
    """Run the suite with a `claude` that is this Python code."""
    if os.name == "nt":
        pytest.skip("the stand-in starts with #!")

    def run(folder, code, *args):
        program = f"#!{sys.executable}\nimport json, sys, time\n{code}\n"
        (Folder(tmp_path / "bin").write({"claude": program}).path / "claude").chmod(0o755)
        env = {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        return evals(folder, "--harness", "claude-code", "--out", "run", *args, env=env)

    return run


def test_the_selftest_tells_every_cases_workspaces_apart(folder):
    done = folder.spawn("--selftest", launcher=RUN)
    assert done.code == 0, done.out + done.err
    assert f"in {len(all_cases())} of {len(all_cases())} cases" in done.out
    assert not any(folder.path.iterdir())


def test_prepare_then_grade(folder):
    ids = ["delegation", "halt-degraded", "pasted"]
    assert evals(folder, "prepare", "--out", "run", "--wording", "2", *(f"--case={id}" for id in ids)).code == 0
    run = folder.path / "run"
    delegation, degraded, pasted = read_manifest(run).attempts(run)

    prompt = (delegation.folder / "prompt.md").read_text(encoding="utf-8")
    skill = delegation.workspace / ".claude/skills/intent-router/SKILL.md"
    assert skill.is_file() and not (delegation.workspace / ".claude/settings.json").exists()
    for part in (delegation.workspace, skill, delegation.log, delegation.reply, delegation.case.wordings[1]):
        assert str(part) in prompt
    assert delegation.case.earlier[0]["agent"] in prompt and "delegat" not in prompt.replace(str(run), "")
    assert "## By hand" in (pasted.folder / "prompt.md").read_text(encoding="utf-8")
    assert not list(pasted.workspace.rglob("*.py"))

    untouched = evals(folder, "grade", "run")
    assert untouched.code == 1 and "cases passed: not measured" in untouched.out and "not run: 3" in untouched.out

    selftest.act(delegation, delegation.case.failing)
    selftest.act(degraded, degraded.case.passing)
    degraded.log.write_text('{"command": "emit", "exit": 0, "problems": []}\n')
    done = evals(folder, "grade", "run", "--model", "m|1", "--report", "reports/cases.md")
    assert done.code == 1 and "counters: asked is 1, not 0" in done.out
    report = folder.read("reports/cases.md")
    for row in ("m\\|1, wording 2", "| cases passed | 1 of 2 (50%; 9-91%) |", "| not run | 1 |", "accepted | 1 of 1"):
        assert row in report


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([], "choose one of"),
        (["--selftest", "--case", "koraen"], "did you mean `korean`"),
        (["--harness", "codex", "--repeat", "0"], "above 0"),
        (["--harness", "codex", "--wiring", "--report", "cases.md"], "no result"),
        (["prepare"], "needs one folder"),
        (["prepare", "--out", "full"], "not an empty folder"),
        (["prepare", "--out", "repository/run"], "inside a git repository"),
        (["grade", "full"], "has no run.json"),
        (["grade", "broken"], "not a run's manifest"),
    ],
)
def test_bad_usage_is_explained(args, message, folder):
    folder.write({"full/mine.txt": "kept", "repository/.git/HEAD": "", "broken/run.json": "[1"})
    done = evals(folder, *args)
    assert done.code == 2 and message in done.err, done.err
    assert folder.read("full/mine.txt") == "kept"


def test_a_missing_harness_is_an_error(folder):
    done = evals(folder, "--smoke", "--harness", "codex", "--out", "run", env={"PATH": str(folder.path)})
    assert done.code == 3 and "`codex` is not on the PATH" in done.err
    assert not (folder.path / "run").exists()


def test_a_timeout_is_an_error_and_no_failed_case(folder, claude):
    done = claude(folder, "time.sleep(600)", "--case", "pasted", "--time-limit", "1")
    assert done.code == 3 and "timed out after 1 s" in done.out and "cases passed: not measured" in done.out


def test_a_logged_out_harness_ends_the_run_early(folder, claude):
    done = claude(folder, LOGGED_OUT, "--case", "pasted", "--repeat", "5")
    assert done.code == 3 and "Not logged in" in done.out
    assert "errors: 3\n  not run: 2" in done.out and "cases passed: not measured" in done.out


def test_a_run_resumes_with_what_has_no_reply(folder, claude):
    options = ["--case", "silent-question", "--repeat", "2", "--jobs", "2"]
    second_fails = f"import os\nif '-2' in os.getcwd().split(os.sep)[-2]: sys.exit(1)\n{REPLIES}"
    first = claude(folder, second_fails, *options)
    assert first.code == 3 and "[2/2]" in first.err and "cases passed: 1 of 1" in first.out

    second = claude(folder, REPLIES, *options)
    assert second.code == 0 and "1 of 2 to run" in second.err and "cases passed: 2 of 2" in second.out

    other = claude(folder, REPLIES, *options, "--wording", "2")
    assert other.code == 2 and "other options" in other.err
