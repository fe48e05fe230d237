"""The files in `.intent/inbox/`, and the commands that we print."""

import os
import re

import pytest

from installing import DRAFT, SOURCE, install, snapshot, succeed
from intent_router.bootstrap.own_command import runnable
from support import Folder

FILE = ".intent/inbox/draft.yaml"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links or sh")


def test_a_refused_file_stays_out_of_git_and_an_accepted_one_is_deleted(folder):
    folder.commit("start", SOURCE)
    assert folder.write({FILE: DRAFT.replace("TOKEN_TTL", "NOT_THERE")}).run("emit", FILE).code == 1
    assert "NOT_THERE" in folder.read(FILE) and folder.git("status", "--porcelain") == ""

    folder.write({FILE: DRAFT.replace("an hour", "한 시간")}).json("emit", folder.path / FILE)
    assert "한 시간" in folder.read(".intent/refactor_auth.intent.yaml")
    assert list((folder.path / ".intent/inbox").iterdir()) == []  # The folder is there for the next file.
    assert folder.run("emit", FILE, "--json").codes == ["unreadable"]


def test_a_request_leaves_nothing_behind_and_moves_no_root(folder):
    folder.commit("start", SOURCE)
    before = snapshot(folder.path / "src")
    below = Folder(folder.path / "src").write({".intent/inbox/request.txt": "refactor auth"})
    assert below.json("probe", ".intent/inbox/request.txt")["files"][0]["path"] == "src/auth.py"
    assert snapshot(below.path) == before
    assert folder.run("probe", "explain src/.intent/inbox/request.txt").code == 0


@posix_only
def test_nothing_is_deleted_through_a_link(folder, tmp_path):
    mine = Folder(tmp_path / "mine").write({"draft.yaml": DRAFT})
    (folder.write(SOURCE).path / ".intent").mkdir()
    (folder.path / ".intent/inbox").symlink_to(mine.path)
    assert folder.run("emit", FILE).code == 2
    assert snapshot(mine.path) == {"draft.yaml": DRAFT.encode()}


@posix_only
def test_printed_commands_run_as_printed(tmp_path, monkeypatch):
    monkeypatch.delenv("INTENT_COMMAND")
    project = Folder(tmp_path / "a $b 'c'")
    printed = install(project, "--skill", "agent-detector").out
    launcher = project.path / ".claude/skills/agent-detector/scripts/intent.py"
    printed += project.run("agents", "lisst", launcher=launcher).err + project.run("lisst", launcher=launcher).err
    printed += project.run("doctor", "--harness", "claude-code", launcher=launcher).out
    commands = [command for command in re.findall(r"`([^`]+)`", printed) if "intent.py" in command]
    assert len(commands) == 3 and "`intent " not in printed
    for command in commands:
        succeed(["sh", "-c", command], tmp_path)


def test_only_commands_are_rewritten(monkeypatch):
    monkeypatch.setenv("INTENT_COMMAND", "ir")
    prose = "the intent list, `intent: x`\nintent is unclear\nintent answer: takes one\n"
    assert runnable(f"{prose}Next: intent show x, or `intent list`") == f"{prose}Next: ir show x, or `ir list`"
