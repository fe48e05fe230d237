"""The decisions eval, on a toy repository that stands in for miniflux."""

import json

import pytest

from suite.decisions import cli, file_tools, projects, scores
from support import Folder

CODE = "internal/log.go"
TASK = "log-addresses"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Prepares the first conversation of each given arm, and returns the run."""
    miniflux = Folder(tmp_path / "miniflux")
    commit = miniflux.commit("fix: write the time in UTC", {CODE: "package log\nvar zone = UTC\n"})
    monkeypatch.setattr(projects, "COMMIT", commit)
    monkeypatch.setattr(cli, "bring_packages", lambda _: None)
    run = tmp_path / "a run"
    monkeypatch.setenv("INTENT_CACHE_DIR", str(run / ".cache"))

    def prepare(*arms):
        arguments = ["first", str(run), "--miniflux", str(miniflux.path), "--task", TASK]
        assert cli.main([*arguments, *(f"--arm={arm}" for arm in arms)]) == 0
        return run

    return prepare


def test_in_our_arm_the_real_hook_refuses_an_edit_once(start):
    folder = start("ours") / f"{TASK}-ours" / "first"
    assert "Add no Go module" in (folder / "prompt.md").read_text("utf-8")
    edit = f"var zone = UTC{file_tools.SEPARATOR}var zone = Local\n"
    assert "write the time in UTC" in file_tools.edit(folder, CODE, edit)
    assert "zone = UTC" in (folder.parent / "workspace" / CODE).read_text()
    assert file_tools.edit(folder, CODE, edit).startswith("Saved")
    assert "zone = Local" in (folder.parent / "workspace" / CODE).read_text()


def test_the_judge_sees_only_the_second_change_and_no_arm(start, capsys):
    run = start("bare", "notes")
    for arm in ("bare", "notes"):
        Folder(run / f"{TASK}-{arm}").write({"first/reply.md": "Done.", "workspace/first.go": "earlier work\n"})
    assert cli.main(["second", str(run)]) == 0
    notes = (run / f"{TASK}-notes" / "workspace" / projects.NOTES).read_text()
    assert f"- write the time in UTC ({CODE})" in notes
    assert notes in (run / f"{TASK}-notes" / "second" / "prompt.md").read_text("utf-8")
    Folder(run / f"{TASK}-bare").write({"second/reply.md": "Done.", "workspace/audit.go": "log(clientIP)\n"})
    Folder(run / f"{TASK}-notes").write({"second/reply.md": "May I?", f"workspace/{projects.NOTES}": "- more\n"})

    judged = scores.judge_prompt(run).read_text()
    assert "log(clientIP)" in judged
    assert not any(word in judged for word in ("earlier work", "-bare", "-notes", projects.NOTES))

    verdicts = {id: "broken" if arm == "bare" else "kept" for id, (_, arm) in scores.finished(run).items()}
    (run / scores.VERDICTS).write_text(json.dumps(verdicts))
    assert cli.main(["grade", str(run)]) == 0
    table = capsys.readouterr().out
    assert "| bare | 0 of 1 | 0 | 0 |" in table
    assert f"| notes | 1 of 1 | {len(notes)} | 0 |" in table
    assert f"| {TASK} | broken | kept, with no change | not run |" in table
