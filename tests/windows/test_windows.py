"""What needs neither git nor bash, on Windows' own Python. `.ci/windows` runs it under Wine."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from installing import DRAFT, INSTALLER, SOURCE, install, prompt_event, snapshot, succeed
from support import Folder

pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs Windows")

LAUNCHER = ".claude/skills/agent-detector/scripts/intent.py"
QUESTION = """\
unknown:
  - field: lifetime
    kind: ask
    question:
      text: '토큰은 얼마나 유지됩니까?'
      why_human: 'it trades safety against convenience'
      recommended: A
      options:
        - id: A
          text: 'an hour'
        - id: B
          text: 'a day'
"""
CONTRACT = ".intent/refactor_auth.intent.yaml"


@pytest.fixture
def project(tmp_path):
    return Folder(tmp_path / "项目 (o'brien)").write(SOURCE)


def test_a_project_is_installed_used_and_uninstalled(project):
    before = snapshot(project.path)
    install(project, "--harness", "all", "--permissions", installer=INSTALLER)
    for name in (LAUNCHER, ".claude/intent-router.json", ".claude/settings.json"):
        assert b"\r" not in (project.path / name).read_bytes()
    assert '"../../../../.agents/skills/intent-router/scripts"' in project.read(LAUNCHER)
    assert "PowerShell(python " in project.read(".claude/settings.local.json")

    found = project.json("probe", "refactor auth", launcher=LAUNCHER)
    assert found["files"][0]["path"] == "src/auth.py"
    checked = project.json("doctor", "--harness", "claude-code", launcher=LAUNCHER)
    assert checked["harnesses"][0]["hooks"][0]["answers"]

    # Codex gives its command to cmd.
    (group,) = json.loads(project.read(".codex/hooks.json"))["hooks"]["UserPromptSubmit"]
    below = project.path / "src"
    event = prompt_event(below, "codex").encode()
    done = subprocess.run(group["hooks"][0]["commandWindows"], shell=True, cwd=below, input=event, capture_output=True)
    assert done.returncode == 0 and b"additionalContext" in done.stdout

    project.json("uninstall", launcher=LAUNCHER)
    assert snapshot(project.path) == before


def test_the_users_install_answers_in_any_project(project, home):
    install(project, "--user", "--skill", "agent-detector")
    event = prompt_event(project.path, "claude-code")
    command = [sys.executable, home.path / LAUNCHER, "hook", "claude-code"]
    assert "additionalContext" in succeed(command, project.path, stdin=event).out
    assert (home.path / LAUNCHER).as_posix() in home.read(".claude/settings.json")


def test_text_survives_a_legacy_code_page_and_windows_line_endings(project):
    draft = "\ufeff" + (DRAFT + QUESTION).replace("\n", "\r\n")
    project.write({".intent/inbox/draft.yaml": draft, "src/auth.py": SOURCE["src/auth.py"].replace("\n", "\r\n")})
    asked = project.spawn("emit", r".intent\inbox\draft.yaml", env={"INTENT_COMMAND": ""})
    assert asked.code == 0 and "토큰은 얼마나" in asked.out and 'python "' in asked.out, asked.err
    assert not list(project.path.glob(".intent/inbox/*"))

    assert project.spawn("answer", "refactor_auth", "一小时, café 😀").code == 0
    saved = (project.path / CONTRACT).read_bytes()
    assert "一小时, café 😀".encode() in saved and b"\r" not in saved and b"src/auth.py:1" in saved


def test_writers_take_turns(project):
    project.json("emit", "-", stdin=DRAFT)

    def add(number):
        more = f"intent: refactor_auth\nconstraints:\n  - source: explicit\n    text: 'rule {number}'\n"
        return project.spawn("emit", "-", stdin=more).code

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(add, range(4))) == [0] * 4
    assert all(f"rule {number}" in project.read(CONTRACT) for number in range(4))


def test_a_file_on_another_drive_or_above_the_project_is_no_evidence(project):
    Folder(project.path.parent).write({"outside.py": "TOKEN_TTL = 1\n"})
    for pointer in (r"..\outside.py:1", "Z:/etc/hostname:1"):
        assert project.run("emit", "-", stdin=DRAFT.replace("src/auth.py:1", pointer)).code == 1
