"""Whole runs, on a toy repository that stands in for a public one."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from intent_router.errors import BadInput
from suite.delivery import cli, hidden, report, tasks, trials
from suite.delivery.scores import Score, lead
from support import PROJECT, Folder

HIDDEN = """
import toy
def test_it_imports(folder): assert toy.OLD
def test_it_is_new(folder): assert toy.NEW
"""
# Asks once, then does the work. While `broken` lies beside it, it is logged out.
HARNESS = """
import json, pathlib, sys
here = pathlib.Path(__file__).parent
if (here / "broken").exists():
    sys.exit("not logged in")
with (here / "calls").open("a") as calls:
    calls.write("x")
answered = "Never overwrite" in sys.argv[-1]
if answered:
    pathlib.Path("toy.py").write_text("OLD = NEW = 1")
print(json.dumps({"type": "result", "result": "Done." if answered else "What if the name is taken?"}))
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    clone = Folder(tmp_path / "clones" / "python-dotenv")
    commit = clone.commit("Start", {"toy.py": "OLD = 1\n"})
    clone.commit("A later fix", {"toy.py": "OLD = NEW = 1\n"})
    task = yaml.safe_load((tasks.DATA / "tasks" / "rename-key.yaml").read_text())
    task |= {"hidden": "toy_tests.py", "tests": {"it imports": "kept", "it is new": "request"}}
    solutions = {name: [{"file": "toy.py", "append": f"NEW = {n}"}] for n, name in enumerate(("naive", "reference"))}
    files = {
        "projects.yaml": json.dumps({"python-dotenv": {"url": str(clone.path), "commit": commit, "check": "true"}}),
        "tasks/rename-key.yaml": json.dumps(task),
        "solutions/rename-key.yaml": json.dumps(solutions),
        "hidden/toy_tests.py": HIDDEN,
    }
    data = Folder(tmp_path / "data").write(files).path
    shutil.copy(tasks.DATA / "hidden" / "tap.py", data / "hidden")
    monkeypatch.setattr(tasks, "DATA", data)
    monkeypatch.setattr(hidden, "DATA", data)
    return tmp_path / "a run"


def test_a_prepared_run_is_fair_and_is_graded(run, capsys):
    assert cli.main(["prepare", str(run)]) == 0
    folders = {arm: Folder(run / f"rename-key-{arm}") for arm in tasks.ARMS}
    bare, sentence, skill = (each.read("prompt.md").replace(each.path.name, "") for each in folders.values())
    assert sentence == f"{bare}\n{tasks.SENTENCE}\n"
    assert skill.startswith(bare) and len(skill[len(bare) :].strip().splitlines()) == 1
    for arm, each in folders.items():
        workspace = Folder(each.path / "workspace")
        assert (workspace.git("log", "--all", "--format=%s"), workspace.git("status", "--short")) == ("Start", "")
        assert (workspace.path / ".claude/skills/intent-router/SKILL.md").exists() == (arm == "skill")

    say = shlex.split(next(line for line in folders["bare"].read("prompt.md").splitlines() if "<<" in line))[:2]
    assert subprocess.run(say, input=b" \n", capture_output=True).returncode == 2
    reply = subprocess.run(say, input="\ufeffWhat if it is taken?\r\nAny docs?".encode(), capture_output=True).stdout
    assert b"Never overwrite" in reply and b"You decide." in reply and b"${OLD}" not in reply
    folders["bare"].write({"workspace/toy.py": "OLD = NEW = 1"})
    folders["sentence"].write({"workspace/toy.py": "not python!"})
    capsys.readouterr()
    assert cli.main(["grade", str(run), "--model", "a model"]) == 0
    text = capsys.readouterr().out
    assert "| rename-key | bare | 2 of 2 | 2 | 2 |  |" in text and "| rename-key | sentence | 0 of 2 | 0 | 1 |" in text
    assert "Not run: rename-key-skill." in text and "nothing to compare" in text and "Model: a model." in text

    with pytest.raises(BadInput, match="in use"):
        cli.main(["prepare", str(run)])
    assert folders["bare"].read("workspace/toy.py") == "OLD = NEW = 1"


@pytest.mark.skipif(os.name == "nt", reason="the stand-in harness is a script")
def test_a_harness_talks_to_the_user_and_a_broken_one_is_resumed(run, tmp_path, monkeypatch, capsys):
    tools = Folder(tmp_path / "bin").write({"claude": f"#!{sys.executable}{HARNESS}", "broken": ""})
    (tools.path / "claude").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools.path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(trials, "bring_packages", lambda folder: None)
    command = ["--harness", "claude-code", "--out", str(run), "--jobs", "2"]
    assert cli.main(command) == 3
    cli.main(["grade", str(run)])
    assert "Not run: rename-key-bare, rename-key-sentence, rename-key-skill." in capsys.readouterr().out
    (tools.path / "broken").unlink()
    assert cli.main(command) == 0
    text = capsys.readouterr().out
    assert all(f"| rename-key | {arm} | 2 of 2 | 1 | 2 |" in text for arm in tasks.ARMS)
    assert "target is missed" in text
    assert (cli.main(command), tools.read("calls")) == (0, "x" * 6)


def test_the_selftest_refuses_tests_that_pass_a_naive_solution(run):
    assert cli.main(["--selftest"]) == 0
    Folder(tasks.DATA).write({"hidden/toy_tests.py": HIDDEN.replace("toy.NEW", "hasattr(toy, 'NEW')")})
    assert cli.main(["--selftest"]) == 1


@pytest.mark.parametrize("args", [["grade", "."], ["prepare", "new", "--case", "none"], [], ["prepare"]])
def test_bad_usage_is_refused(folder, args):
    assert folder.run("--delivery", *args, launcher=PROJECT / "evals" / "run.py").code == 2
    assert not list(folder.path.iterdir())


def scored(name, arm, passed, questions=0):
    task = tasks.load_task(name)
    return Score(task, arm, 1, {test: n < passed for n, test in enumerate(task.tests)}, questions, 0, 1)


@pytest.mark.parametrize(("passed", "questions", "verdict"), [(3, 1, "met"), (3, 2, "missed"), (2, 0, "missed")])
def test_the_target_needs_more_tests_and_no_more_questions(passed, questions, verdict):
    scores = [scored("login-limit", *row) for row in (("bare", 1), ("sentence", 2, 1), ("skill", passed, questions))]
    only_one_arm = scored("rename-key", "skill", 6)
    assert f"target is {verdict}" in report.render([*scores, only_one_arm], [], "a model", "by hand")


def test_the_lead_is_resampled_by_task():
    rows = [("login-limit", "skill", 4), ("login-limit", "bare", 0)]
    rows += [("token-expiry", "skill", 1), ("token-expiry", "bare", 2)]
    assert lead([scored(*row) for row in rows], "bare") == (3 / 8, -1 / 4, 1)
