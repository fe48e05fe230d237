"""Each real harness against a scripted model. All exit 0 when a skill never loaded, so we assert on what was sent."""

import re

import pytest

from installing import DRAFT, REQUEST, SKILLS, succeed
from intent_router.hook.lines import CONTRACT_FIRST
from intent_router.workspace.harnesses import HARNESSES
from support import PROJECT
from wiring.headless import HEADLESS

CONTRACT = ".intent/refactor_auth.intent.yaml"
REMINDER = "routed in this conversation and not verified"
each_harness = pytest.mark.parametrize("harness", HEADLESS)


@pytest.fixture
def install(project, source, python, tools):
    """With uv at hand for the packages, which is quick. The harness then runs without it, and without wheels."""

    def run(*args):
        (python.parent / "uv").symlink_to(tools / "venv/bin/uv")
        assert "can't run" not in succeed([python, source / "install.py", *args], project.path).out
        (python.parent / "uv").unlink()

    return run


def body_of(skill):
    """A line that only the skill's body has."""
    body = (PROJECT / "skills" / skill / "SKILL.md").read_text(encoding="utf-8").split("---\n", 2)[2]
    return max((line for line in body.splitlines() if not re.search(r"[$<>&\"']", line)), key=len)


def intent(harness, arguments):
    """A step that runs the launcher in the folder that the harness has named to the model."""

    def step(request):
        folder = re.findall(r"/[^\n\"<>`:=]*/skills/intent-router\b", request.text)[-1]
        return HEADLESS[harness].shell(f'python3 "{folder}/scripts/intent.py" {arguments}')

    return step


def main_job(harness):
    return intent(harness, "probe 'refactor auth'"), intent(harness, f"emit - <<'EOF'\n{DRAFT}EOF")


def assert_main_job(requests, project):
    assert body_of("intent-router") in requests[-1].text
    probed, emitted = requests[-1].results[-2:]
    assert "src/auth.py" in probed and "ROUTE" in emitted, (probed, emitted)
    assert "state: ROUTE" in project.read(CONTRACT)


def test_every_harness_with_a_hook_is_tried():
    assert list(HEADLESS) == [name for name, row in HARNESSES.items() if row.hooks]


@each_harness
def test_the_skill_loads_and_saves_a_contract(harness, install, converse, project):
    """Codex does so inside its sandbox; Claude Code with no approval but the skill's own `allowed-tools`."""
    install("--harness", harness)
    project.commit("install")
    requests = converse(harness, "refactor auth", *main_job(harness), skill="intent-router")
    assert_main_job(requests, project)
    assert CONTRACT_FIRST not in requests[-1].text and REMINDER not in requests[-1].text
    assert project.git("status", "--porcelain") == "?? .intent/"

    assert "Unfinished contracts in .intent/: refactor_auth" in converse(harness, "thanks")[-1].text


@each_harness
def test_the_other_skills_load(harness, install, converse):
    install("--harness", harness, "--no-hooks")
    for skill in set(SKILLS) - {"intent-router"}:
        assert body_of(skill) in converse(harness, "fix the login", skill=skill)[-1].text


@each_harness
def test_the_hooks_line_arrives_once_from_the_project_from_both_and_from_the_user(harness, install, converse):
    for step in ("--project=.", "--user", "--uninstall"):
        install(step, "--harness", "all", "--skill", "intent-router")
        assert converse(harness, REQUEST)[-1].text.count(CONTRACT_FIRST) == 1, step


@pytest.mark.parametrize("harness", ["codex", "opencode", "github-copilot"])
def test_the_hook_answers_from_a_subfolder(harness, install, converse):
    """The other two read no project hooks when they start in one."""
    install("--harness", harness)
    assert CONTRACT_FIRST in converse(harness, REQUEST, below="src")[-1].text


def test_copilot_hears_claude_codes_hook(install, converse):
    install()
    assert converse("github-copilot", REQUEST)[-1].text.count(CONTRACT_FIRST) == 1


@each_harness
def test_prompts_go_through_when_the_scripts_are_gone(harness, install, converse, project):
    install("--harness", harness, "--skill", "intent-router", "--stop-hook")
    next(project.path.glob(".*/skills/intent-router/scripts/intent.py")).unlink()
    (request,) = converse(harness, REQUEST)
    assert REQUEST in request.text and CONTRACT_FIRST not in request.text


@pytest.mark.parametrize("harness", [name for name in HEADLESS if HARNESSES[name].hooks.stop])
def test_the_stop_hook_reminds_once(harness, install, converse):
    install("--harness", harness, "--stop-hook")
    requests = converse(harness, "refactor auth", *main_job(harness), skill="intent-router")
    assert [REMINDER in request.text for request in requests[-2:]] == [False, True]


def test_in_codexs_sandbox_without_packages_the_model_is_told_what_to_do(install, converse, home, project):
    install("--harness", "codex", "--no-hooks")
    (home.path / ".cache").rename(home.path / "cleaned")
    (result,) = converse("codex", "refactor auth", main_job("codex")[0], skill="intent-router")[-1].results
    assert "by-hand procedure" in result and "Read-only file system" in result


def test_the_claude_code_plugin(source, converse, project, home, python, claude):
    claude("plugin", "validate", "--strict", source)
    claude("plugin", "marketplace", "add", source)
    claude("plugin", "install", "intent-router@intent-router")
    assert converse("claude-code", REQUEST)[-1].text.count(CONTRACT_FIRST) == 1

    succeed([python, source / "scripts/intent.py", "--version"], project.path)  # The harness's run has no wheels.
    skill = "intent-router:intent-router"
    assert_main_job(converse("claude-code", "refactor auth", *main_job("claude-code"), skill=skill), project)
    report = succeed([python, source / "scripts/intent.py", "doctor", "--json"], project.path).json["harnesses"][0]
    assert sorted(skill["name"] for skill in report["skills"]) == SKILLS
    assert [(hook["scope"], hook["answers"]) for hook in report["hooks"]] == [("plugin", True)]

    succeed([python, source / "install.py"], project.path)
    assert converse("claude-code", REQUEST)[-1].text.count(CONTRACT_FIRST) == 1
