"""Each real harness against a scripted model. All exit 0 when a skill never loaded, so we assert on what was sent."""

import re

import pytest

from installing import DANGEROUS, DRAFT, SKILLS, succeed
from intent_router.hook.lines import IRREVERSIBLE
from intent_router.workspace.harnesses import HARNESSES
from support import PROJECT
from wiring.headless import HEADLESS

CONTRACT = ".intent/refactor_auth.intent.yaml"
REMINDER = "routed in this conversation and not verified"
LINE_RULE, PROJECT_RULE = "The mobile app needs pages of fifty", "Never add a dependency"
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


def test_every_harness_but_cursor_is_tried():
    assert list(HEADLESS) == [name for name in HARNESSES if name != "cursor"]


@each_harness
def test_the_skill_loads_and_saves_a_contract(harness, install, converse, project):
    """Codex does so inside its sandbox; Claude Code with no approval but the skill's own `allowed-tools`."""
    install("--harness", harness)
    project.commit("install")
    requests = converse(harness, "refactor auth", *main_job(harness), skill="intent-router")
    assert_main_job(requests, project)
    assert REMINDER not in requests[-1].text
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
        assert converse(harness, DANGEROUS)[-1].text.count(IRREVERSIBLE) == 1, step


@pytest.mark.parametrize("harness", ["codex", "opencode", "github-copilot"])
def test_the_hook_answers_from_a_subfolder(harness, install, converse):
    """The other two read no project hooks when they start in one."""
    install("--harness", harness)
    assert IRREVERSIBLE in converse(harness, DANGEROUS, below="src")[-1].text


def test_copilot_hears_claude_codes_hook(install, converse):
    install()
    assert converse("github-copilot", DANGEROUS)[-1].text.count(IRREVERSIBLE) == 1


@each_harness
def test_prompts_go_through_when_the_scripts_are_gone(harness, install, converse, project):
    install("--harness", harness, "--skill", "intent-router", "--stop-hook")
    next(project.path.glob(".*/skills/intent-router/scripts/intent.py")).unlink()
    (request,) = converse(harness, DANGEROUS)
    assert DANGEROUS in request.text and IRREVERSIBLE not in request.text


@pytest.mark.parametrize("harness", [name for name in HEADLESS if HARNESSES[name].hooks.stop])
def test_the_stop_hook_reminds_once(harness, install, converse):
    install("--harness", harness, "--stop-hook")
    requests = converse(harness, "refactor auth", *main_job(harness), skill="intent-router")
    assert [REMINDER in request.text for request in requests[-2:]] == [False, True]


@pytest.fixture
def governed(project):
    """The path of a file whose second line a decision governs, in a project that also has a rule for everything."""
    project.write({"src/limits.py": "RETRIES = 3\nPAGE_SIZE = 50\n"})
    project.json("decide", LINE_RULE, "--applies", "src/limits.py:2")
    project.json("decide", PROJECT_RULE)
    return str(project.path / "src/limits.py")


@each_harness
def test_the_rules_come_at_the_start_and_a_files_decision_once_it_is_read(
    harness, install, converse, governed, project
):
    install("--harness", "all")
    row = HEADLESS[harness]
    requests = converse(harness, "hello", row.read(governed), row.edit(governed, "PAGE_SIZE = 50", "PAGE_SIZE = 9"))
    assert [request.text.count(PROJECT_RULE) for request in requests] == [1, 1, 1]
    assert [request.text.count(LINE_RULE) for request in requests] == [0, 1, 1]
    assert "PAGE_SIZE = 9" in project.read("src/limits.py")


@each_harness
def test_an_edit_to_governed_lines_is_refused_once(harness, install, converse, governed, project):
    install("--harness", "all")
    row, seen = HEADLESS[harness], []
    edit = row.edit(governed, "PAGE_SIZE = 50", "PAGE_SIZE = 9")

    def again(request):
        seen.append(project.read("src/limits.py"))
        return edit

    requests = converse(harness, "hello", row.edit(governed, "RETRIES = 3", "RETRIES = 4"), edit, again)
    assert [LINE_RULE in result for result in requests[-1].results] == [False, True, False], requests[-1].results
    assert (seen, project.read("src/limits.py")) == (["RETRIES = 4\nPAGE_SIZE = 50\n"], "RETRIES = 4\nPAGE_SIZE = 9\n")


def test_copilot_hears_of_decisions_through_claude_codes_hooks(install, converse, governed):
    install()
    row = HEADLESS["github-copilot"]
    assert converse("github-copilot", "hello", row.read(governed))[-1].text.count(LINE_RULE) == 1
    assert LINE_RULE in converse("github-copilot", "hello", row.edit(governed, "50", "9"))[-1].results[0]


def test_in_codexs_sandbox_without_packages_the_model_is_told_what_to_do(install, converse, home, project):
    install("--harness", "codex", "--no-hooks")
    (home.path / ".cache").rename(home.path / "cleaned")
    (result,) = converse("codex", "refactor auth", main_job("codex")[0], skill="intent-router")[-1].results
    assert "by-hand procedure" in result and "Read-only file system" in result


def test_the_claude_code_plugin(source, converse, project, home, python, claude):
    claude("plugin", "validate", "--strict", source)
    claude("plugin", "marketplace", "add", source)
    claude("plugin", "install", "intent-router@intent-router")
    assert converse("claude-code", DANGEROUS)[-1].text.count(IRREVERSIBLE) == 1

    succeed([python, source / "scripts/intent.py", "--version"], project.path)  # The harness's run has no wheels.
    skill = "intent-router:intent-router"
    assert_main_job(converse("claude-code", "refactor auth", *main_job("claude-code"), skill=skill), project)
    report = succeed([python, source / "scripts/intent.py", "doctor", "--json"], project.path).json["harnesses"][0]
    assert sorted(skill["name"] for skill in report["skills"]) == SKILLS
    assert [(hook["scope"], hook["answers"]) for hook in report["hooks"]] == [("plugin", True)]

    succeed([python, source / "install.py"], project.path)
    assert converse("claude-code", DANGEROUS)[-1].text.count(IRREVERSIBLE) == 1
