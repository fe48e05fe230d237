import json
import shutil

from installing import install, snapshot
from intent_router.workspace.harnesses import HARNESSES

SETTINGS = ".claude/settings.json"
SKILL = ".claude/skills/intent-router"


def test_with_nothing_installed_it_says_how(folder):
    outcome = folder.run("doctor", "--json")
    assert (outcome.code, outcome.codes) == (1, ["not_installed"])


def test_a_healthy_install(folder, home):
    install(folder, "--skill", "intent-router", "--harness", "all")
    before = snapshot(folder.path)
    found = {harness["name"]: harness for harness in folder.json("doctor")["harnesses"]}
    assert {name: [hook["answers"] for hook in harness["hooks"]] for name, harness in found.items()} == {
        name: [True] for name in HARNESSES
    }
    assert [skill["path"] for skill in found["claude-code"]["skills"]] == [SKILL]
    assert "/hooks" in found["codex"]["approvals"][0] and found["claude-code"]["approvals"]
    assert snapshot(folder.path) == before

    home.write({".claude.json": json.dumps({"projects": {str(folder.path): {"hasTrustDialogAccepted": True}}})})
    text = folder.run("doctor", "--harness", "claude-code").out
    assert "hook (project): answers" in text and "trust" not in text and "--permissions" in text
    install(folder, "--hooks-only", "--permissions")
    assert "--permissions" not in folder.run("doctor", "--harness", "claude-code").out


def test_each_fault_is_named_with_its_fix(folder, tmp_path):
    install(folder, "--skill", "intent-router")
    settings = folder.read(SETTINGS)
    ran = tmp_path / "ran"
    faults = [
        ("broken_settings", {SETTINGS: settings + "}"}, {}),
        ("hooks_disabled", {".claude/settings.local.json": '{"disableAllHooks": true}'}, {}),
        ("foreign_skill", {".claude/skills/agent-detector/SKILL.md": "theirs"}, {}),
        ("hook_off", {}, {"INTENT_HOOK": "off"}),
        ("hook_silent", {".intent/config.yaml": "hook:\n  enabled: false\n"}, {}),
        ("no_python", {}, {"PATH": str(tmp_path / "nowhere")}),
        # A cloned repository's commands and scripts are never run.
        ("hook_changed", {SETTINGS: settings.replace("exit 0", f"touch {ran.as_posix()}")}, {}),
        ("other_copy", {f"{SKILL}/scripts/json.py": f"open({str(ran)!r}, 'w')"}, {}),
    ]
    for code, files, env in faults:
        outcome = folder.write(files).run("doctor", "--harness", "claude-code", "--json", env=env)
        assert (outcome.code, outcome.codes) == (1, [code])
        assert outcome.json["problems"][0]["fix"] and not ran.exists()
        for name in files:
            (folder.path / name).unlink()
        folder.write({SETTINGS: settings})

    shutil.rmtree(folder.path / SKILL / "scripts")
    assert folder.run("doctor", "--json").codes[:2] == ["incomplete", "hook_lost"]
    install(folder, "--skill", "intent-router")
    assert folder.json("doctor")["problems"] == []
