"""The user's settings files."""

import json
import os
import random
import re

import pytest

from installing import EVENTS, install, snapshot
from intent_router.cli.main import run
from intent_router.install.hooks import json_edits

SETTINGS = ".claude/settings.json"
MINE = {"matcher": "", "hooks": [{"type": "command", "command": "python scripts/intent.py hook claude-code"}]}
FULL = {"z": 1, "hooks": {"UserPromptSubmit": [MINE], "PreToolUse": [MINE]}, "env": {"이름": "값 é"}, "a": [1.0]}
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links or modes")


@pytest.fixture
def hooks(folder, capsys):
    """`install` or `uninstall` for the hooks alone, in process, beside a stand-in for a copied skill."""
    scripts = ".claude/skills/intent-router/scripts"
    folder.write({f"{scripts}/intent.py": "", f"{scripts}/intent_router/__init__.py": ""})

    def command(name, *args):
        code = run([name, "--hooks-only", "--project", str(folder.path), "--json", *args])
        return code, json.loads(capsys.readouterr().out)

    return command


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(FULL, indent=2, ensure_ascii=False) + "\n",
        json.dumps(FULL, indent="\t"),
        json.dumps(FULL, separators=(",", ":")),
        "\ufeff" + json.dumps(FULL, indent=4).replace("\n", "\r\n") + "\r\n\r\n",
        '{ "n": 1e3, "big": 0.10000000000000000001, "url": "a\\/b // no comment", "list": [ 1,2 ] }',
        '{"hooks": {}}',
        '{"hooks": {\n}, "a": 1}',
        '{"hooks": {"SessionStart": [], "Stop": [ ]}}',
        "{}",
        "{\n}\n",
        "",
        "\n",
    ],
)
def test_settings_are_merged_and_restored_byte_for_byte(folder, hooks, text):
    before = snapshot(folder.write({SETTINGS: text}).path)
    assert hooks("install", "--stop-hook")[0] == 0

    old, new = (json.loads(each.lstrip("\ufeff").strip() or "{}") for each in (text, folder.read(SETTINGS)))
    assert list(new)[: len(old)] == list(old)
    assert {**new, "hooks": None} == {**old, "hooks": None}
    for event in (*EVENTS, "Stop"):
        assert new["hooks"][event][:-1] == old.get("hooks", {}).get(event, [])
        assert "skills/intent-router" in new["hooks"][event][-1]["hooks"][0]["command"]
    assert hooks("install")[1]["written"] == []

    assert hooks("uninstall")[0] == 0
    assert snapshot(folder.path) == before


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ('{\n  // mine\n  "a": 1\n}', "comments"),
        ('{"a": 1,}', "not valid JSON"),
        ('{"a": 1, "a": 2}', "twice"),
        ("[]", "not an object"),
        ('{"hooks": []}', "not an object"),
        ('{"hooks": null}', "not an object"),
        ('{"hooks": {"UserPromptSubmit": "x"}}', "not a list"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        ('{"a": "中文"}'.encode("gbk"), "not UTF-8"),
        ("{}".encode("utf-16"), "not UTF-8"),
    ],
)
def test_settings_that_cannot_be_rewritten_faithfully_are_left_alone(folder, hooks, content, reason):
    before = snapshot(folder.write({SETTINGS: content}).path)
    code, report = hooks("install")
    (problem,) = report["problems"]
    assert (code, problem["code"]) == (1, "settings_left_alone")
    assert reason in problem["message"]
    assert list(json.loads(problem["fix"].partition("\n")[2])["hooks"]) == EVENTS
    assert snapshot(folder.path) == before


def test_lines_added_by_hand_are_recognised(folder, hooks):
    folder.write({SETTINGS: "// mine\n{}"})
    lines = hooks("install")[1]["problems"][0]["fix"].partition("\n")[2]
    folder.write({SETTINGS: f"// mine\n{lines}"})
    assert hooks("install")[0] == 0
    assert "remove the hooks" in hooks("uninstall")[1]["problems"][0]["fix"]


def test_what_the_user_changes_afterwards_is_kept(folder, hooks):
    hooks("install")
    settings = json.loads(folder.read(SETTINGS))
    settings["hooks"]["SessionStart"][0]["hooks"][0]["timeout"] = 99
    settings["hooks"]["UserPromptSubmit"][0]["hooks"] += MINE["hooks"]
    folder.write({SETTINGS: json.dumps({**settings, "model": "opus"})})
    assert hooks("install")[1]["written"] == []
    hooks("uninstall")
    expected = {"hooks": {"UserPromptSubmit": [{"hooks": MINE["hooks"]}]}, "model": "opus"}
    assert json.loads(folder.read(SETTINGS)) == expected


@posix_only
def test_a_linked_file_stays_a_link_and_keeps_its_mode(folder, home):
    real = home.write({"dotfiles/settings.json": '{"key": "secret"}'}).path / "dotfiles/settings.json"
    real.chmod(0o600)
    (folder.path / ".claude").mkdir()
    (folder.path / SETTINGS).symlink_to(real)
    for args, hooked in ((["--skill", "intent-router"], True), (["--uninstall"], False)):
        install(folder, *args)
        assert (folder.path / SETTINGS).is_symlink()
        assert ("UserPromptSubmit" in real.read_text()) == hooked
        assert real.stat().st_mode & 0o777 == 0o600


@posix_only
@pytest.mark.parametrize("kind", ["read-only", "dangling", "the user's own"])
def test_files_that_are_not_ours_to_write(folder, home, hooks, kind):
    home.write({SETTINGS: "{}"})
    if kind == "read-only":
        (folder.write({SETTINGS: "{}"}).path / SETTINGS).chmod(0o444)
    else:
        (folder.path / SETTINGS).symlink_to(home.path / ("nowhere" if kind == "dangling" else SETTINGS))
    before = snapshot(folder.path), snapshot(home.path)
    assert hooks("install")[0] == 1
    assert (snapshot(folder.path), snapshot(home.path)) == before


def test_a_strangers_plugin_of_our_name_stays(folder, hooks):
    before = snapshot(folder.write({".opencode/plugins/intent-router.js": "theirs"}).path)
    assert hooks("install", "--harness", "opencode")[1]["problems"][0]["code"] == "foreign_hook"
    hooks("uninstall")
    assert snapshot(folder.path) == before


def test_remove_undoes_append_in_any_layout():
    chance = random.Random(7)

    def value(depth):
        items = [value(depth - 1) for _ in range(chance.randrange(3))] if depth else []
        return chance.choice([items, {f'k"}}{n}': item for n, item in enumerate(items)}, "],", 1.5])

    for _ in range(300):
        data = {"before": value(2), "at": chance.choice([[], [value(2)], [value(1), value(1)]]), "after": value(2)}
        separators = chance.choice([(",", ":"), (" , ", " : ")])
        text = json.dumps(data, indent=chance.choice([None, 0, 2, "\t"]), separators=separators)
        added = json_edits.append(text, ["at"], {"new": [1]})
        assert json.loads(added) == {**data, "at": [*data["at"], {"new": [1]}]}
        assert json_edits.remove(added, ["at", len(data["at"])]) == text
        gone = chance.choice(list(data))
        assert json.loads(json_edits.remove(text, [gone])) == {key: data[key] for key in data if key != gone}


@pytest.mark.parametrize("text", [None, '{"version": 1, "hooks": {"stop": [{"command": "mine"}]}}'])
def test_cursors_hooks_share_its_file(folder, hooks, text):
    before = snapshot(folder.write({".cursor/hooks.json": text} if text else {}).path)
    assert hooks("install", "--harness", "cursor", "--stop-hook")[0] == 0
    settings = json.loads(folder.read(".cursor/hooks.json"))
    assert settings["version"] == 1 and len(settings["hooks"]["stop"]) == (2 if text else 1)
    (entry,) = settings["hooks"]["postToolUse"]
    assert entry["matcher"] == "Read" and "hook cursor" in entry["command"]
    hooks("uninstall")
    assert snapshot(folder.path) == before


@pytest.mark.parametrize("text", [None, '{\n\t"permissions": {"allow": ["Bash(make *)"], "deny": []}\n}'])
def test_permission_rules_are_added_on_request_and_cover_nothing_that_runs_or_decides(folder, hooks, text):
    local = ".claude/settings.local.json"
    before = snapshot(folder.write({local: text} if text else {}).path)
    assert local not in hooks("install")[1]["written"]
    assert hooks("install", "--permissions")[1]["written"] == [local]
    assert hooks("install")[1]["written"] == hooks("install", "--permissions")[1]["written"] == []

    rules = json.loads(folder.read(local))["permissions"]["allow"]
    assert f'Bash(python3 "{folder.path.as_posix()}/.claude/skills/intent-router/scripts/intent.py" answer *)' in rules
    assert not [rule for rule in rules if re.search(r'" (verify|check|plan|decide|install|\*)', rule)]
    assert hooks("install", "--no-permissions")[0] == hooks("uninstall")[0] == 0
    assert snapshot(folder.path) == before
