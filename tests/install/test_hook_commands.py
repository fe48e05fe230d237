"""The registered commands, run by a real shell as a harness would."""

import json
import os
import shutil

import pytest

from installing import call, install, prompt_event
from intent_router import __version__
from intent_router.workspace.harnesses import HARNESSES
from support import PROJECT, Folder

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs sh")

SH = shutil.which("sh")
EVERYWHERE = ("--skill", "intent-router", "--harness", "all")
IN_A_SHELL = [row for row in HARNESSES.values() if row.hooks.shape != "plugin"]


def commands(base, user=False):
    """Each harness's for a prompt, Windows' included: those must be right in sh too."""
    for harness in IN_A_SHELL:
        hooks = harness.hooks
        (listed,) = json.loads(base.read(hooks.user_file if user else hooks.file))["hooks"][hooks.prompt]
        entry = listed["hooks"][0] if hooks.shape == "nested" else listed
        for key in {hooks.command_key, hooks.windows_key} - {""}:
            yield harness.name, key, entry[key]


def answer(command, harness, cwd, session, env=None):
    outcome = call([SH, "-c", command], cwd, prompt_event(cwd, harness, session), env)
    assert outcome.code == 0
    return outcome.out


@pytest.fixture(autouse=True)
def _both_names(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python").write_text(f'#!{SH}\nexec "{shutil.which("python3")}" "$@"\n')
    (tmp_path / "bin/python").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")


def test_a_teammates_clone_answers_from_a_subfolder_and_never_blocks(folder, tmp_path):
    install(folder, *EVERYWHERE)
    folder.commit("install", {"src/pathlib.py": "raise SystemExit('the workspace ran')"})
    folder.git("clone", "--quiet", ".", tmp_path / "a b(c) $x'")
    clone, below = Folder(tmp_path / "a b(c) $x'"), tmp_path / "a b(c) $x'" / "src"
    shutil.rmtree(folder.path)
    no_prefix = {"PYTHONPYCACHEPREFIX": ""}  # Or bytecode could not land in the clone.

    for harness, key, command in commands(clone):
        assert "irreversible" in answer(command, harness, below, f"{harness}-{key}", no_prefix), (harness, key)
        assert answer(command, harness, below, "no python", {"PATH": str(tmp_path / "nowhere")}) == ""
    assert clone.git("status", "--porcelain") == ""

    # Scripts above the repository are someone else's.
    for name in (".claude", ".agents"):
        (tmp_path / name).mkdir()
        (clone.path / name / "skills").rename(tmp_path / name / "skills")
    for harness, _, command in commands(clone):
        assert answer(command, harness, below, "no scripts") == ""


def test_the_users_hook_answers_anywhere(folder, tmp_path, monkeypatch):
    home = Folder(tmp_path / "o'brien $HOME `x` 用户")
    monkeypatch.setenv("HOME", str(home.path))
    install(folder, "--user", *EVERYWHERE)
    for harness, key, command in commands(home, user=True):
        assert "irreversible" in answer(command, harness, folder.path, f"{harness}-{key}"), (harness, key)


def test_python_answers_where_python3_is_a_stub(folder, tmp_path):
    install(folder, *EVERYWHERE)
    (tmp_path / "bin/python3").write_text(f"#!{SH}\nexit 49\n")
    (tmp_path / "bin/python3").chmod(0o755)
    harness, _, command = next(commands(folder))
    assert "irreversible" in answer(command, harness, folder.path, "one")


def test_installed_three_times_it_answers_once(folder, home):
    install(folder, *EVERYWHERE)
    install(folder, "--user", *EVERYWHERE)
    plugin = json.loads((PROJECT / "hooks/hooks.json").read_text())["hooks"]["UserPromptSubmit"][0]["hooks"][0]
    registered = [plugin["command"], next(commands(folder))[2], next(commands(home, user=True))[2]]
    env = {"CLAUDE_PLUGIN_ROOT": str(PROJECT), "CLAUDE_PROJECT_DIR": str(folder.path)}
    assert [bool(answer(each, "claude-code", folder.path, "one", env)) for each in registered] == [True, False, False]


def test_the_plugin_has_our_version():
    assert json.loads((PROJECT / ".claude-plugin/plugin.json").read_text())["version"] == __version__
