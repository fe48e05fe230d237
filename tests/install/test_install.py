import json
import os
import shutil
import subprocess
import sys

import pytest

from installing import EVENTS, INSTALLER, SKILLS, checkout, install, main_job, skills_in, snapshot
from intent_router.cli.main import run
from intent_router.install import changes
from intent_router.workspace.harnesses import HARNESSES
from support import PROJECT, Folder

ONE = ("--skill", "intent-router")
SKILL = ".claude/skills/intent-router"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links, modes or a terminal")


def test_installs_into_the_current_project_and_leaves_it_as_it_was(folder):
    folder.commit("start", {"sub/file": "", ".claude/agents/mine.md": "mine"})
    (folder.path / ".github").mkdir()
    before = snapshot(folder.path)

    install(Folder(folder.path / "sub"), "--harness", "all")
    assert skills_in(folder.path / ".claude/skills") == skills_in(folder.path / ".agents/skills") == SKILLS
    for harness in HARNESSES.values():
        assert harness.hooks.prompt in folder.read(harness.hooks.file)
    installed = snapshot(folder.path)
    for name, content in installed.items():
        for absolute in (folder.path, PROJECT, sys.executable):
            assert content is True or str(absolute).encode() not in content, name

    times = [path.stat().st_mtime_ns for path in folder.path.rglob("*")]
    assert install(folder, "--harness", "all").out.startswith("Nothing to change")
    assert [path.stat().st_mtime_ns for path in folder.path.rglob("*")] == times

    install(folder, "--uninstall")
    assert snapshot(folder.path) == before


def test_one_skill_works_alone_and_uninstall_keeps_its_contracts(folder, tmp_path):
    install(Folder(tmp_path / "elsewhere"), "--project", folder.path, "--skill", "agent-detector", "--no-hooks")
    assert skills_in(folder.path / ".claude/skills") == ["agent-detector"]
    assert not (folder.path / ".claude/settings.json").exists()
    installed = snapshot(folder.path / ".claude")
    main_job([sys.executable, ".claude/skills/agent-detector/scripts/intent.py"], folder, {"PYTHONPYCACHEPREFIX": ""})
    assert snapshot(folder.path / ".claude") == installed

    contracts = snapshot(folder.path / ".intent")
    install(folder, "--uninstall", installer=INSTALLER)
    assert snapshot(folder.path / ".intent") == contracts
    assert not (folder.path / ".claude").exists()


def test_user_install_follows_moved_folders(folder, home, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    install(folder, "--user", "--harness", "all", *ONE)
    assert skills_in(home.path / ".claude/skills") == skills_in(home.path / ".agents/skills") == ["intent-router"]
    assert (tmp_path / "codex/hooks.json").exists()
    assert snapshot(folder.path) == {}
    install(folder, "--user", "--uninstall")
    assert snapshot(home.path) == {}


def test_the_home_is_never_a_project(home):
    assert install(home, *ONE, "--dry-run", "--json").json["scope"] == "user"


def test_dry_run_writes_nothing(folder, tmp_path):
    assert f"would write {SKILL}/" in install(folder, "--dry-run").out
    assert snapshot(tmp_path) == {"work space": True}


def test_in_our_own_repository_it_asks_where(tmp_path):
    ours = Folder(checkout(tmp_path / "ours"))
    outcome = install(ours, installer=ours.path / "install.py", code=2)
    assert "--project DIR" in outcome.err and "--user" in outcome.err
    assert not (ours.path / ".claude").exists()


@posix_only
def test_at_a_terminal_it_takes_the_answer(folder):
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{folder.path}\n".encode())
    subprocess.run([sys.executable, INSTALLER, *ONE], cwd=PROJECT, stdin=terminal, check=True, capture_output=True)
    os.close(keyboard)
    os.close(terminal)
    assert skills_in(folder.path / ".claude/skills") == ["intent-router"]


@pytest.mark.parametrize(
    "args", [["--harness", "vim"], ["--skill", "../x"], ["--project", "nowhere"], ["--project", ".", "--user"]]
)
def test_bad_usage_changes_nothing(folder, args):
    assert install(folder, *args, "--json", code=2).codes == ["usage"]
    assert snapshot(folder.path) == {}


def test_upgrade_removes_old_files_and_keeps_edited_ones(folder, tmp_path):
    old = Folder(checkout(tmp_path / "old"))
    old.write({"references/gone/old.md": "old", "references/edited.md": "old", "references/harness-compat.md": "old"})
    install(folder, *ONE, installer=old.path / "install.py")
    mine = {f"{SKILL}/references/edited.md": "mine", f"{SKILL}/SKILL.md": "mine", f"{SKILL}/notes.md": "mine"}
    folder.write({**mine, f"{SKILL}/references/harness-compat.md": "old"})

    assert install(folder, *ONE, "--json").json["kept"] == list(mine)[:2]
    assert not (folder.path / SKILL / "references/gone").exists()
    assert folder.read(f"{SKILL}/references/harness-compat.md") == Folder(PROJECT).read("references/harness-compat.md")

    install(folder, "--uninstall")
    assert {name: text for name, text in snapshot(folder.path).items() if text is not True} == dict.fromkeys(
        mine, b"mine"
    )


def test_line_endings_that_git_changed_are_no_edit(folder):
    install(folder, *ONE)
    for path in filter(os.path.isfile, folder.path.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert install(folder, *ONE).out.startswith("Nothing to change")
    install(folder, "--uninstall")
    assert snapshot(folder.path) == {}


def test_a_checkout_without_links_installs_whole_skills(folder, tmp_path):
    ours = checkout(tmp_path / "ours")
    for link in filter(os.path.islink, list(ours.glob("skills/*/*"))):
        target = os.readlink(link)
        link.unlink()
        link.write_text(target)
    install(folder, *ONE, installer=ours / "install.py")
    assert all((folder.path / SKILL / name).is_dir() for name in ("scripts/intent_router", "references", "schema"))

    shutil.copytree(ours / "skills/agent-detector", folder.path / ".claude/skills/agent-detector")
    assert install(folder, "--skill", "agent-detector", "--json", code=1).codes == ["lost_links"]


def test_a_strangers_skill_is_not_overwritten(folder):
    theirs = ".claude/skills/intent-detection"
    folder.write({f"{theirs}/SKILL.md": "theirs", f"{theirs}/patterns/agent-triggers.yaml": "agents: {}"})
    before = snapshot(folder.path)
    outcome = install(folder, code=1)
    assert f"copy {theirs}/patterns/agent-triggers.yaml to .intent/agent-triggers.yaml" in outcome.out
    assert skills_in(folder.path / ".claude/skills") == SKILLS
    assert not (folder.path / theirs / "scripts").exists()
    install(folder, "--uninstall")
    assert snapshot(folder.path) == before


@pytest.mark.parametrize("scope", ["project", "user"])
def test_a_copied_skill_adds_its_own_hook(folder, home, scope):
    base = folder if scope == "project" else home
    shutil.copytree(PROJECT / "skills/intent-detection", base.path / ".agents/skills/intent-detection")
    before = snapshot(base.path)
    launcher = base.path / ".agents/skills/intent-detection/scripts/intent.py"
    assert folder.json("install", "--hooks-only", launcher=launcher)["scope"] == scope
    assert ".agents/skills/intent-detection/scripts/intent.py" in base.read(".claude/settings.json")
    folder.json("uninstall", launcher=launcher)
    assert snapshot(base.path) == before


def test_hooks_alone_need_a_skill(folder):
    assert install(folder, "--hooks-only", "--json", code=1).codes == ["no_skill"]
    assert snapshot(folder.path) == {}


def test_shared_skills_stay_until_their_last_harness_goes(folder):
    install(folder, *ONE, "--harness", "codex", "--harness", "gemini-cli")
    assert "stay in .agents/skills for gemini-cli" in install(folder, "--uninstall", "--harness", "codex").out
    assert sorted(os.listdir(folder.path)) == [".agents", ".gemini"]
    install(folder, "--uninstall", "--harness", "gemini-cli")
    assert snapshot(folder.path) == {}


def test_the_hook_moves_to_a_skill_that_stays(folder):
    install(folder, *ONE, "--skill", "agent-detector", "--stop-hook")
    install(folder, "--uninstall", *ONE)
    settings = folder.read(".claude/settings.json")
    assert "skills/agent-detector/" in settings and "skills/intent-router/" not in settings and "Stop" in settings
    assert (folder.path / ".claude/skills/agent-detector/scripts/intent_router/launch.py").is_file()
    install(folder, "--uninstall", "--skill", "agent-detector")
    assert snapshot(folder.path) == {}


def test_the_stop_hook_is_off_until_asked_for_and_then_stays(folder):
    def events(*args):
        install(folder, *ONE, *args)
        return list(json.loads(folder.read(".claude/settings.json"))["hooks"])

    assert events() == EVENTS
    assert events("--stop-hook") == events() == [*EVENTS, "Stop"]
    assert events("--no-stop-hook") == EVENTS


@pytest.mark.parametrize("listed", ["../victim", f"{SKILL}/../../../victim", "victim", ".intent/config.yaml"])
def test_a_record_cannot_name_other_files(folder, listed):
    record = {"version": "0", "harnesses": [], "files": {listed: "0"}, "was_empty": {}}
    folder.write({".claude/intent-router.json": json.dumps(record)})
    assert install(folder, "--uninstall", "--json", code=2).codes == ["bad_record"]


@posix_only
def test_nothing_is_removed_through_a_link(folder, tmp_path):
    install(folder, *ONE)
    moved = (folder.path / SKILL / "references").rename(tmp_path / "mine")
    (folder.path / SKILL / "references").symlink_to(moved)
    before = snapshot(moved)
    install(folder, "--uninstall")
    assert snapshot(moved) == before


@posix_only
def test_one_skills_folder_may_be_a_link_to_the_other(folder):
    folder.write({".agents/skills/mine/SKILL.md": "mine", ".claude/mine": ""})
    (folder.path / ".claude/skills").symlink_to("../.agents/skills")
    before = snapshot(folder.path)
    install(folder, *ONE, "--harness", "all")
    install(folder, "--uninstall")
    assert snapshot(folder.path) == before


@pytest.mark.parametrize("writes", [1, 30, -2, -1])
def test_an_interrupted_run_can_be_finished_or_undone(folder, tmp_path, monkeypatch, writes):
    calls, limit = [], None

    def dying(path, text):
        calls.append(path)
        if len(calls) - 1 == limit:
            path.with_name(f".{path.name}.1.tmp").write_text(text[:5])
            raise KeyboardInterrupt
        path.write_bytes(text.encode())

    monkeypatch.setattr(changes, "write_atomically", dying)
    whole = Folder(tmp_path / "whole")
    assert run(["install", *ONE, "--project", str(whole.path)]) == 0
    cut_at = writes % len(calls)
    for then, expected in (("uninstall", {}), ("install", snapshot(whole.path))):
        calls.clear()
        limit = cut_at
        assert run(["install", *ONE, "--project", str(folder.path)]) == 130
        limit = None
        assert run([then, *ONE, "--project", str(folder.path)]) == 0
        assert snapshot(folder.path) == expected


def test_a_gbk_console_gets_no_error(tmp_path):
    project = Folder(tmp_path / "项目 한글 😀")
    assert "项目 한글 😀" in install(project, *ONE, installer=INSTALLER, env={"PYTHONIOENCODING": "gbk"}).out
