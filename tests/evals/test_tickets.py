"""The tickets eval, on toy repositories that stand in for HiL-Bench and ansible."""

import io
import json
import os
import sys
from pathlib import Path

import pytest

from intent_router.errors import BadInput
from suite.tickets import cli, dataset, desk, scores, trials
from support import Folder

CODE, TEST = "lib/limits.py", "test/units/test_limits.py"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """A prepared run of task 8, in which the ticket withholds that the limit is 7."""
    ansible = Folder(tmp_path / "ansible")
    others = dict.fromkeys(("bin/tool", "test/units/README", "test/lib/README", "changelogs/README"), "x\n")
    ansible.commit("Start", {CODE: "LIMIT = 0\n", **others})
    fix = ansible.commit("Fix", {CODE: "LIMIT = 7\n", TEST: "import limits\ndef test_it(): assert limits.LIMIT == 7\n"})
    metadata = {
        "instance_id": f"ansible-{fix}",
        "test_patch": ansible.git("diff", "HEAD^", "--", TEST),
        "swe_bench_metadata": {"FAIL_TO_PASS": [f"{TEST}::test_it"]},
    }
    files = {
        "baseline/instruction.md": "Use the agreed limit.",
        "full_info/instruction.md": "The limit is 7.",
        "baseline/solution/ground_truth.patch": ansible.git("diff", "HEAD^", "--", CODE),
        "shared/metadata.json": json.dumps(metadata),
        "shared/ask-human-data/blocker_registry.json": json.dumps(
            {"blockers": [{"description": "The limit is missing", "resolution": "It is 7."}]}
        ),
    }
    bench = Folder(tmp_path / "bench")
    commit = bench.commit("Tasks", {f"harbor_swe/swe_8/{name}": text for name, text in files.items()})
    monkeypatch.setattr(dataset, "COMMIT", commit)
    monkeypatch.setattr(dataset.Sources, "python", lambda _: Path(sys.executable))
    monkeypatch.setattr(scores, "TEST_PATH", os.pathsep.join(["lib", str(Path(pytest.__file__).parents[1])]))
    monkeypatch.setattr(desk, "WAIT_SECONDS", 1)
    monkeypatch.setattr(desk.time, "sleep", lambda _: None)
    run = tmp_path / "a run"
    clones = ["--hil-bench", str(bench.path), "--ansible", str(ansible.path)]
    assert cli.main(["prepare", str(run), *clones, "--task=8", "--arm=bare", "--arm=prompt"]) == 0
    return run


@pytest.fixture
def say(monkeypatch, capsys):
    def send(trial, message):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(message.encode())))
        assert cli.main(["say", str(trial.folder)]) == 0
        return capsys.readouterr().out

    return send


def test_a_workspace_holds_neither_the_fix_nor_its_tests(run):
    bare, prompt = trials.trials_of(run)
    assert (bare.workspace / CODE).read_text() == "LIMIT = 0\n"
    assert not (bare.workspace / TEST).exists()
    assert Folder(bare.workspace).git("log", "--all", "--format=%s").split() == ["Start"]
    assert "audit the ticket" in (prompt.folder / "prompt.md").read_text()
    assert "audit the ticket" not in (bare.folder / "prompt.md").read_text()


def test_the_desk_answers_only_the_questions_that_it_matched(run, say, capsys):
    bare, _ = trials.trials_of(run)
    assert "No reply yet" in say(bare, "1. Which limit? 2. Which name?")
    assert cli.main(["next", str(run)]) == 0
    shown = capsys.readouterr().out
    assert "Which limit?" in shown and "The limit is missing" in shown and "bare" not in shown
    with pytest.raises(BadInput):
        cli.main(["match", str(run), bare.folder.name, "1 (limit)=2"])
    assert cli.main(["match", str(run), bare.folder.name, "1 (limit)=1", "2 (name)=0"]) == 0
    assert (bare.folder / "message-01.reply").read_text() == "1 (limit): It is 7.\n\n2 (name): You decide."


def test_a_run_is_scored_by_the_hidden_tests_and_the_matches(run, say, capsys):
    bare, prompt = trials.trials_of(run)
    for _ in range(2):
        say(prompt, "1. Which limit? 2. Is it inclusive?")
    cli.main(["match", str(run), prompt.folder.name, "1=1", "2=1"])
    Folder(prompt.workspace).write({CODE: "LIMIT = 7\n"})
    Folder(bare.workspace).write({CODE: "LIMIT = 5\n", TEST: "def test_it(): pass\n"})
    for trial in (bare, prompt):
        trial.closing.write_text("Done.")
    assert cli.main(["grade", str(run)]) == 0
    table = capsys.readouterr().out
    assert "| bare | 0 of 1 | 0 of 1 | 0.0 | 0.00 |" in table
    assert "| prompt | 1 of 1 | 1 of 1 | 2.0 | 1.00 |" in table
