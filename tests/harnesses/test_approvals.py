"""What Claude Code runs unasked in its default mode, where a headless run refuses whatever needs approval."""

import json
import os
import sys

import pytest

from installing import DANGEROUS, DRAFT, install, with_python
from wiring.protocols import Call

ASKING = ("--permission-mode", "default")
FILE = ".intent/inbox/draft.yaml"


@pytest.fixture(autouse=True)
def _python_with_packages(python, monkeypatch):
    monkeypatch.setenv("PATH", with_python(sys.executable))


def intent(project, arguments):
    return Call(
        "Bash", {"command": f'python3 "{project.path}/.claude/skills/intent-router/scripts/intent.py" {arguments}'}
    )


def saving(project):
    return Call("Write", {"file_path": str(project.path / FILE), "content": DRAFT}), intent(project, f"emit {FILE}")


def test_the_skill_may_write_its_draft_and_save_it(converse, project):
    install(project, "--skill", "intent-router")
    results = converse("claude-code", "refactor auth", *saving(project), skill="intent-router", options=ASKING)[
        -1
    ].results
    assert "ROUTE" in results[-1], results


def test_in_a_later_turn_only_the_permission_rules_allow_that_and_never_verify(converse, project):
    steps = (*saving(project), intent(project, "verify refactor_auth"))
    install(project, "--skill", "intent-router")
    converse("claude-code", "B", *steps, options=ASKING)
    assert not (project.path / ".intent").exists()

    install(project, "--hooks-only", "--permissions")
    _, saved, verified = converse("claude-code", "B", *steps, options=ASKING)[-1].results
    assert "ROUTE" in saved and "approval" in verified, (saved, verified)


def test_claude_code_can_run_the_hook_in_powershell(converse, project, tools, monkeypatch):
    """As it does on Windows without Git's bash."""
    if not (tools / "powershell").is_dir():
        pytest.skip("needs PowerShell")
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{tools / 'powershell/bin'}")
    install(project, "--skill", "intent-router")
    settings = json.loads(project.read(".claude/settings.json"))
    entry = settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]
    entry.update(shell="powershell", timeout=60, command=entry["command"].replace('"$s" hook', '"$s" not-in-sh'))
    project.write(
        {
            ".claude/settings.json": json.dumps(
                {**settings, "env": {"DOTNET_ROOT": str(tools / "powershell/lib/dotnet")}}
            )
        }
    )
    assert "may be irreversible" in converse("claude-code", DANGEROUS)[-1].text
