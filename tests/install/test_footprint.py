"""One copy of the package, which the project's own tools pass over."""

import json
import re
import shutil
import sys

import pytest

from installing import DRAFT, SKILLS, SOURCE, call, install, snapshot, succeed
from intent_router.install.record import digest
from support import PROJECT, Folder

BOTH = ("--harness", "claude-code", "--harness", "codex")
HOLDER = ".agents/skills/intent-router"


def packages(folder):
    found = folder.path.glob(".*/skills/*/scripts/intent_router/launch.py")
    return [path.parents[2].relative_to(folder.path).as_posix() for path in found]


def assert_every_launcher_runs(folder, count):
    launchers = list(folder.path.glob(".*/skills/*/scripts/intent.py"))
    assert len(launchers) == count
    for launcher in launchers:
        assert "usage: intent hook" in succeed([sys.executable, launcher, "hook", "--help"], folder.path).out


def test_all_skills_and_harnesses_share_one_package_that_moves_when_its_skill_goes(folder):
    install(folder)
    install(folder, "--harness", "codex", "--skill", "intent-router")
    assert packages(folder) == [HOLDER]
    assert_every_launcher_runs(folder, 4)
    for page in folder.path.glob(".*/skills/*/SKILL.md"):
        for named in re.findall(r"`((?:references|schema)/[\w./-]*)`", page.read_text(encoding="utf-8")):
            assert (page.parent / named).exists(), (page, named)

    # The copy that is running is the one that goes.
    folder.json("uninstall", "--harness", "codex", launcher=f"{HOLDER}/scripts/intent.py")
    assert packages(folder) == [".claude/skills/intent-router"]
    assert folder.json("doctor", "--harness", "claude-code")["harnesses"][0]["hooks"][0]["answers"]
    install(folder, "--uninstall")
    assert snapshot(folder.path) == {}


def test_the_installed_package_carries_the_licence(folder):
    install(folder)
    assert folder.read(".claude/skills/intent-router/scripts/intent_router/LICENSE") == Folder(PROJECT).read("LICENSE")


def test_a_launcher_whose_package_is_gone_says_so(folder):
    install(folder, *BOTH, "--skill", "agent-detector")
    shutil.rmtree(folder.path / ".agents")
    command = [sys.executable, ".claude/skills/agent-detector/scripts/intent.py"]
    outcome = call([*command, "list"], folder.path)
    assert outcome.code == 3 and "install.py" in outcome.err
    assert call([*command, "hook", "claude-code"], folder.path).code == 0
    assert folder.run("doctor", "--harness", "claude-code", "--json").codes[0] == "incomplete"


def test_an_upgrade_from_a_copy_in_each_skill_leaves_one_and_keeps_edits(folder):
    """The layout, record and hook of release 0.1.0."""
    inside = ("SKILL.md", "scripts/intent.py", "scripts/intent_router/__init__.py", "scripts/intent_router/launch.py")
    for top, harness in ((".claude", "claude-code"), (".agents", "codex")):
        files = {f"{top}/skills/{skill}/{name}": "old" for skill in SKILLS for name in inside}
        digests = dict.fromkeys(files, digest(b"old"))
        record = {"version": "0.1.0", "harnesses": [harness], "files": digests, "was_empty": {}}
        folder.write({**files, f"{top}/intent-router.json": json.dumps(record)})
    old = {"type": "command", "command": f's={HOLDER}/scripts/intent.py; python3 "$s" hook codex', "timeout": 99}
    mine = {"type": "command", "command": "mine"}
    edits = {".claude/skills/agent-detector/SKILL.md": "mine", f"{HOLDER}/notes.md": "mine"}
    folder.write({**edits, ".codex/hooks.json": json.dumps({"hooks": {"SessionStart": [{"hooks": [old, mine]}]}})})

    assert install(folder, "--json").json["kept"] == list(edits)[:1]
    assert packages(folder) == [HOLDER]
    assert_every_launcher_runs(folder, 6)
    assert {name: folder.read(name) for name in edits} == edits
    hooks = json.loads(folder.read(".codex/hooks.json"))["hooks"]
    ours, theirs = hooks["SessionStart"][0]["hooks"]
    assert (ours["timeout"], theirs) == (99, mine) and ours["command"] != old["command"]
    assert hooks["PreToolUse"][0]["matcher"] == "Edit|Write"


def test_github_folds_the_copy_and_the_lines_for_other_tools_are_printed(folder):
    settings = {
        ".pre-commit-config.yaml": "repos: []\n",
        "pytest.ini": "[pytest]\nnorecursedirs =\n  build\n",
        "tox.ini": "[pytest]\nnorecursedirs = .* build\n",
        ".prettierrc": '{"useTabs": true}',
    }
    folder.commit("start", settings)
    printed = install(folder, *BOTH).out
    assert {name: folder.read(name) for name in settings} == settings
    assert "in pytest.ini" in printed and "tox.ini" not in printed and ".prettierignore" in printed

    written = folder.git("ls-files", "--others").splitlines()
    for name in written:
        mark = {".py": "# flake8: noqa", ".js": "/* eslint-disable */"}.get(name[-3:])
        assert not mark or mark in folder.read(name).splitlines()[:2], name
    excluded = re.compile(re.search(r"exclude: '(.*)'", printed)[1])
    assert [name for name in written if not excluded.search(name)] == [".claude/settings.json", ".codex/hooks.json"]
    marks = folder.git("check-attr", "linguist-generated", "--", *(name for name in written if "/skills/" in name))
    assert {line.split(":")[0].split("/")[-1] for line in marks.splitlines() if not line.endswith(": set")} == {
        "SKILL.md"
    }


def test_a_project_in_a_larger_repository_keeps_its_own_contracts(folder):
    folder.commit("start")
    app = Folder(folder.path / "app").write(SOURCE)
    install(folder, "--project", "app", "--skill", "intent-router")
    Folder(app.path / "src").json("emit", "-", stdin=DRAFT)
    assert [path.parent for path in folder.path.rglob("refactor_auth.intent.yaml")] == [app.path / ".intent"]


@pytest.mark.parametrize("skill", SKILLS)
def test_a_skill_without_its_links_tells_the_model_what_to_do(skill):
    by_hand = Folder(PROJECT).read(f"skills/{skill}/SKILL.md").partition("## By hand")[2]
    assert "text file" in by_hand and "install.py" in by_hand
