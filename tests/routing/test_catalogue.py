"""What is installed, however it was saved, and the `agents` command."""

import json
import os
import random

import pytest
import yaml

from intent_router.bootstrap.folders import cache_dir
from intent_router.formats.front_matter import parse
from intent_router.routing.inventory.catalogue import load_catalogue
from intent_router.routing.selection.choice import choose
from intent_router.workspace.config import Config
from support import PROJECT


def page(name, description="Keeps order.", more=""):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n"


def listed(folder, *options):
    return {(e["call"], e["kind"], e["scope"]) for e in folder.json("agents", "list", *options)["entries"]}


def first(folder, text):
    return next((candidate.call for candidate in choose(text, load_catalogue(folder.path), Config()).candidates), None)


def test_project_user_and_plugins_are_found_and_the_nearest_name_wins(folder, home):
    cache = home.path / ".claude/plugins/cache/market"
    installs = {f"{name}@market": [{"installPath": str(cache / name / "2")}] for name in ("kit", "off")}
    installs["theirs@market"] = [{"installPath": str(cache / "off/2"), "projectPath": "/elsewhere"}]
    home.write(
        {
            ".claude/agents/shared.md": page("shared"),
            ".claude/skills/mine/SKILL.md": page("mine"),
            ".claude/settings.json": json.dumps({"enabledPlugins": {"off@market": False}}),
            ".claude/plugins/installed_plugins.json": json.dumps({"plugins": installs}),
            ".claude/plugins/cache/market/kit/2/.claude-plugin/plugin.json": '{"agents": ["./extra.md"]}',
            ".claude/plugins/cache/market/kit/2/extra.md": page("extra"),
            ".claude/plugins/cache/market/kit/2/skills/knit/SKILL.md": page("knit", "Knits sweaters."),
            ".claude/plugins/cache/market/kit/1/agents/old.md": page("old"),
            ".claude/plugins/cache/market/off/2/agents/off.md": page("off"),
        }
    )
    folder.write({".claude/agents/a/b/c.md": page("shared"), ".agents/skills/other/SKILL.md": page("other")})
    claude = {("shared", "agent", "project"), ("mine", "skill", "user")}
    claude |= {("kit:extra", "agent", "plugin"), ("kit:knit", "skill", "plugin")}
    assert listed(folder, "--harness", "claude-code") == claude
    assert listed(folder) == claude | {("other", "skill", "project")}
    assert first(folder, "knit a sweater") == first(folder, "@knit") == first(folder, "@kit:knit") == "kit:knit"


def test_plugins_with_no_record_are_found_but_not_a_marketplaces_shelf(folder, home):
    home.write(
        {
            ".claude/plugins/cache/m/kit/1.0/agents/a.md": page("a"),
            ".claude/plugins/marketplaces/m/agents/b.md": page("b"),
        }
    )
    assert listed(folder) == {("kit:a", "agent", "plugin")}


def test_a_malformed_file_is_named_and_hides_nothing(folder):
    bad = {
        "empty": "",
        "bare": "# No front matter",
        "open": "---\nname: open\ndescription: never ends\n",
        "bracket": page("bracket", "[unclosed"),
        "nameless": "---\ndescription: who?\n---\n",
        "silent": "---\nname: silent\n---\n",
        "list": page("[a, b]"),
        "binary": b"\xff\xfe\x00",
        "huge": page("huge") + "x" * 2_000_000,
    }
    folder.write({f".claude/agents/{name}.md": text for name, text in bad.items()})
    folder.write({".claude/agents/good.md": page("good", "Knits sweaters."), ".claude/agents/README.md": "# Ours"})
    result = folder.json("agents", "list")
    assert [entry["name"] for entry in result["entries"]] == ["good"]
    assert {problem["where"] for problem in result["problems"]} == {f".claude/agents/{name}.md" for name in bad}
    assert "skipped .claude/agents/open.md: its front matter never ends" in folder.run("agents", "list").out
    assert first(folder, "knit a sweater") == "good"


@pytest.mark.parametrize(
    "written",
    [
        "description: Use when: C# is #1, it's on",
        "Description : Use when: C# is #1,\n  it's on",
        'description: "Use when: C# is \\u00231, it\'s on"',
        "description: 'Use when: C# is #1, it''s on'",
        "description: >-\n  Use when: C# is #1,\n\n  it's on",
        "description:\n  Use when: C# is #1, it's on\n# a comment\ntools:\n  - Read",
        "description: Use when:\nC# is #1, it's on",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_front_matter_as_people_write_it(written, newline):
    text = f"\n--- \nname: a\n{written}\n------\nbody\n---\nmore".replace("\n", newline)
    fields, body = parse(text, "a.md")
    assert (fields["name"], fields["description"], body) == ("a", "Use when: C# is #1, it's on", "body\n---\nmore")


def test_a_name_with_spaces_answers_to_its_file(folder):
    folder.write({".github/agents/knitter.agent.md": page("Master Knitter")})
    assert first(folder, "@knitter go") == "Master Knitter"


def test_a_byte_order_mark(folder):
    folder.write({".claude/agents/a.md": "\ufeff" + page("knitter", "Knits: sweaters").replace("\n", "\r\n")})
    assert first(folder, "knit a sweater") == "knitter"


def test_our_own_skills_and_manual_ones_are_never_offered(folder):
    folder.write(
        {
            ".claude/skills/intent-detection/SKILL.md": (PROJECT / "skills/intent-detection/SKILL.md").read_bytes(),
            ".claude/skills/knit/SKILL.md": page("knit", "Knits sweaters.", "disable-model-invocation: true\n"),
        }
    )
    assert first(folder, "knit a sweater") is first(folder, "installed agents and their confidence") is None
    assert first(folder, "@knit") == "knit"


def test_a_new_edited_or_removed_entry_is_seen_at_once(folder):
    path = folder.write({".claude/skills/a/SKILL.md": page("a", "Knits sweaters.")}).path / ".claude/skills/a/SKILL.md"
    assert first(folder, "bake bread") is None
    folder.write({".claude/skills/b/SKILL.md": page("b", "Bakes bread.")})
    assert first(folder, "bake bread") == "b"
    before = path.stat()
    path.write_bytes(page("a", "Welds bicycles.").encode())
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert first(folder, "weld a bicycle") == "a"
    path.unlink()
    assert first(folder, "weld a bicycle") is None


def test_a_damaged_or_unwritable_cache_changes_no_result(folder, monkeypatch):
    folder.write({".claude/agents/a.md": page("a", "Knits sweaters.")})
    expected = choose("knit a sweater", load_catalogue(folder.path), Config())
    (path,) = (cache_dir() / "catalogue").iterdir()
    whole, chance = path.read_bytes(), random.Random(0)
    for at in (0, 10, 100, len(whole) // 3, len(whole) // 2, len(whole) - 5):
        for rest in (b"", bytes(len(whole) - at), chance.randbytes(len(whole) - at)):
            path.write_bytes(whole[:at] + rest)
            assert choose("knit a sweater", load_catalogue(folder.path), Config()) == expected
    monkeypatch.setenv("INTENT_CACHE_DIR", str(path))
    assert choose("knit a sweater", load_catalogue(folder.path), Config()) == expected


def test_a_wrong_trigger_is_named_with_its_file(folder):
    folder.write({".intent/agent-triggers.yaml": "agents: {a: {keyword: [x], base_confidence: high}}"})
    result = folder.run("route", "anything", "--json")
    assert (result.code, sorted(result.codes)) == (1, ["unknown_key", "wrong_type"])
    assert all(p["where"].startswith(".intent/agent-triggers.yaml: agents.a") for p in result.json["problems"])
    folder.write({".intent/agent-triggers.yaml": "agents: {a: {keywords: [x]}}"})
    assert folder.json("agents", "list")["unused_triggers"] == ["a"]


def test_a_new_agent_is_valid_yaml_whatever_its_words(folder):
    made = folder.json("agents", "new", "--domain", "C++", "--keywords", 'a: "b", #c\n---', "모듈")
    front = yaml.safe_load(folder.read(made["path"]).split("\n---\n")[0])
    assert (made["path"], front["name"]) == (".claude/agents/cpp-expert.md", "cpp-expert")
    assert front["description"].endswith('Keywords: a: "b", #c ---, 모듈.')


def test_a_new_agent_replaces_nothing_and_stays_in_its_folder(folder, home):
    folder.write({".claude/agents/broken.md": "my notes", ".claude/agents/x.md": page("taken")})
    for name, code, problem in (("broken", 1, "exists"), ("taken", 1, "exists"), ("../up", 2, "bad_name")):
        result = folder.run("agents", "new", name, "--json")
        assert (result.code, result.codes) == (code, [problem])
    assert folder.read(".claude/agents/broken.md") == "my notes"
    assert folder.run("agents", "new").code == 2
    assert folder.json("agents", "new", "terraform-expert", "--user")["file_patterns"] == ["*.tf"]
    assert "name: terraform-expert" in home.read(".claude/agents/terraform-expert.md")


def test_the_skill_fits_its_budget():
    assert len((PROJECT / "skills/intent-detection/SKILL.md").read_text(encoding="utf-8")) <= 8000
