"""Each harness's own folders and form of agent."""

import pytest

from intent_router.workspace.harnesses import HARNESSES

PAGE = "---\nname: {}\ndescription: Reviews Terraform.\n---\n"
TOML = '# mine\nname = "in-codex"\ndescription = """\nReviews Terraform."""\ndeveloper_instructions = "Be brief."\n'


def agents(folder, harness):
    entries = folder.json("agents", "list", "--harness", harness)["entries"]
    return sorted(entry["name"] for entry in entries if entry["kind"] == "agent")


@pytest.mark.parametrize("saved", [TOML, "\ufeff" + TOML.replace("\n", "\r\n")])
def test_each_harness_lists_the_agents_that_it_loads(folder, saved):
    pages = {".claude/agents": "in-claude", ".opencode/agent": "in-opencode", ".codex/agents": "page-in-codex"}
    folder.write({f"{place}/{name}.md": PAGE.format(name) for place, name in pages.items()})
    folder.write({".codex/agents/a.toml": saved, ".claude/agents/stray.toml": TOML.replace("in-codex", "stray")})
    assert {name: agents(folder, name) for name in HARNESSES} == {
        "claude-code": ["in-claude"],
        "codex": ["in-codex"],
        "gemini-cli": [],
        "opencode": ["in-opencode"],
        "github-copilot": ["in-claude"],
        "cursor": ["in-claude", "in-codex", "page-in-codex"],
    }


def test_broken_toml_is_skipped_with_its_cause(folder):
    (problem,) = folder.write({".codex/agents/a.toml": "name = "}).json("agents", "list")["problems"]
    assert problem["where"] == ".codex/agents/a.toml" and "TOML" in problem["message"]


@pytest.mark.parametrize("harness", HARNESSES)
def test_a_new_agent_is_written_in_the_harnesss_form(folder, harness):
    path = folder.json("agents", "new", "iac", "--description", 'a "b" \\ 한글', "--harness", harness)["path"]
    assert path.endswith({"codex": "/iac.toml", "github-copilot": "/iac.agent.md"}.get(harness, "/iac.md"))
    assert agents(folder, harness) == ["iac"]


def test_gemini_may_have_a_home_of_its_own(folder, home, tmp_path, monkeypatch):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path / "gemini"))
    folder.json("install", "--user", "--harness", "gemini-cli", "--skill", "agent-detector")
    folder.json("agents", "new", "iac", "--user", "--harness", "gemini-cli")
    for name in ("settings.json", "skills/agent-detector/SKILL.md", "agents/iac.md"):
        assert (tmp_path / "gemini/.gemini" / name).is_file()
    assert agents(folder, "gemini-cli") == ["iac"] and not any(home.path.iterdir())
