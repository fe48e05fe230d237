"""Each way to install ends in the main job, away from the checkout, on a Python with none of our packages."""

import json
import shutil
import sys

import pytest

from installing import SKILLS, checkout, main_job, prompt_event, skills_in, snapshot, succeed
from support import Folder

NO_TELEMETRY = {"DISABLE_TELEMETRY": "1"}


@pytest.fixture
def clone(tmp_path):
    """A repository to install from, and to delete before the main job."""
    folder = Folder(checkout(tmp_path / "clone"))
    folder.commit("release")
    return folder.path


@pytest.fixture
def uv(tools, python):
    (python.parent / "uv").symlink_to(tools / "venv/bin/uv")
    return python.parent / "uv"


def assert_hook_answers(project):
    (group,) = json.loads(project.read(".claude/settings.json"))["hooks"]["UserPromptSubmit"]
    event = prompt_event(project.path, "claude-code")
    assert "additionalContext" in succeed(["sh", "-c", group["hooks"][0]["command"]], project.path, stdin=event).out


@pytest.mark.parametrize("chosen", [*SKILLS, "*"])
def test_npx_skills_add(chosen, clone, project, python, uv):
    agents = ["claude-code", "codex"] if chosen == "*" else ["claude-code"]
    source = clone.as_uri() if chosen == "*" else clone
    succeed(["skills", "add", source, "--skill", chosen, "--agent", *agents, "--yes"], project.path, env=NO_TELEMETRY)
    shutil.rmtree(clone)
    installed = skills_in(project.path / ".claude/skills")
    assert installed == (SKILLS if chosen == "*" else [chosen])

    skill = f".claude/skills/{installed[0]}"
    main_job([python, f"{skill}/scripts/intent.py"], project)
    assert "install --hooks-only" in project.read(f"{skill}/SKILL.md")
    succeed([python, f"{skill}/scripts/intent.py", "install", "--hooks-only"], project.path)
    assert_hook_answers(project)


def test_a_copy_by_hand(clone, project, python):
    """With neither pip nor uv here, the launcher borrows a pip through venv."""
    (project.path / ".claude/skills").mkdir(parents=True)
    succeed(["cp", "-RL", clone / "skills/intent-router", ".claude/skills/"], project.path)
    shutil.rmtree(clone)
    main_job([python, ".claude/skills/intent-router/scripts/intent.py"], project)


def test_uv_run(clone, project, uv):
    main_job([uv, "run", clone / "scripts/intent.py"], project)


@pytest.mark.parametrize("origin", ["wheel", "git"])
@pytest.mark.parametrize("tool", ["pip", "uv"])
def test_the_package(tool, origin, clone, project, python, uv, home, tmp_path):
    succeed([python, clone / "install.py", "--project", Folder(tmp_path / "expected").path], project.path)
    shutil.rmtree(home.path / ".cache")
    package = f"git+{clone.as_uri()}"
    if origin == "wheel":  # By way of the source distribution, where links could lose files.
        succeed([uv, "build", "--out-dir", tmp_path / "dist"], clone)
        (package,) = (tmp_path / "dist").glob("*.whl")
    if tool == "pip":
        succeed([uv, "venv", tmp_path / "own"], project.path)
        succeed([sys.executable, "-m", "pip", "--python", tmp_path / "own", "install", package], project.path)
        intent = tmp_path / "own/bin/intent"
    else:
        succeed([uv, "tool", "install", package], project.path)
        intent = home.path / ".local/bin/intent"
    shutil.rmtree(clone)

    main_job([intent], Folder(tmp_path / "direct"))
    succeed([intent, "install"], project.path)
    assert snapshot(project.path / ".claude") == snapshot(tmp_path / "expected/.claude")
    main_job([python, ".claude/skills/intent-router/scripts/intent.py"], project, {"INTENT_AUTO_INSTALL": "off"})
    assert_hook_answers(project)
    succeed([intent, "doctor"], project.path)
