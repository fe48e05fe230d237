"""The launcher on a Python that is too old, or has none of our packages and no way to get them."""

import os
import re
import shutil
import sys

import pytest

from installing import INSTALLER, bare_python, call, install, prompt_event, snapshot, succeed
from intent_router.bootstrap.dependencies import REQUIREMENTS
from support import LAUNCHER, PROJECT, Folder


@pytest.fixture
def python(tmp_path, monkeypatch):
    """Bare, first on PATH, and offline."""
    python = bare_python(tmp_path / "python")
    for name in list(os.environ):
        if name.startswith(("PIP_", "UV_", "PYTHONPATH")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PATH", os.pathsep.join([str(python.parent), os.path.dirname(shutil.which("git"))]))
    return python


def test_without_pip_or_venv_it_says_so(folder, python, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['ensurepip'] = None")
    outcome = call([python, LAUNCHER, "list"], folder.path, env={"PYTHONPATH": str(tmp_path), "PATH": ""})
    assert outcome.code == 3 and "neither pip nor venv" in outcome.err and "PyYAML" in outcome.err


def test_with_no_cache_to_write_it_says_so(folder, python, tmp_path):
    (tmp_path / "cache").touch()
    outcome = call([python, LAUNCHER, "list"], folder.path)
    assert outcome.code == 3 and "outside any sandbox" in outcome.err
    assert snapshot(folder.path) == {}


def test_the_hook_never_installs(folder, python, tmp_path):
    event = prompt_event(folder.path, "claude-code")
    for args in (["hook", "claude-code"], ["-C", ".", "hook", "claude-code"]):
        succeed([python, LAUNCHER, *args], folder.path, stdin=event)
    assert not (tmp_path / "cache/packages").exists()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Puts shell scripts on a PATH that holds only a `python3`, which says that it is 3.9."""
    if sys.platform != "linux":
        pytest.skip("needs sh, and a system where PATH alone leads to a Python")

    def add(name, script):
        Folder(tmp_path / "bin").write({name: f"#!/bin/sh\n{script}\n"})
        (tmp_path / "bin" / name).chmod(0o755)

    old = "import runpy, sys; sys.version_info = (3, 9); del sys.argv[0]; runpy.run_path(sys.argv[0], None, '__main__')"
    add("python3", f'[ "$1" = -I ] || exec "{sys.executable}" -c "{old}" "$@"')
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return add


def test_with_only_an_old_python_it_says_how_to_get_one(folder, programs):
    for command, code in (([LAUNCHER, "list"], 3), ([LAUNCHER, "hook"], 0), ([INSTALLER], 3)):
        outcome = call(["python3", *command], folder.path)
        assert outcome.code == code and "needs Python 3.10" in outcome.err and "brew install" in outcome.err
    assert snapshot(folder.path) == {}
    # Started with a Python that the hook will not find, the installer must not report success.
    assert install(folder, "--skill", "agent-detector", "--json", code=1).codes == ["no_python"]


@pytest.mark.parametrize("name", ["python3.10", "uv"])
def test_an_old_python_hands_over_to_a_newer_one(folder, programs, tmp_path, name):
    programs("python3.13", "exit 127")  # A version manager's shim.
    skip_options = 'while [ "$1" != -I ]; do shift; done'
    programs(name, f'echo "$@" >"{tmp_path}/asked"; {skip_options}; echo -n "{sys.executable}"')
    event = prompt_event(folder.path, "claude-code")
    assert "additionalContext" in succeed(["python3", LAUNCHER, "hook", "claude-code"], folder.path, stdin=event).out
    assert ("--offline" in (tmp_path / "asked").read_text()) == (name == "uv")
    assert call(["python3", LAUNCHER, "show", "nothing"], folder.path).code == 2


def test_damaged_bytecode_costs_no_result(folder, tmp_path):
    env = {"PYTHONPYCACHEPREFIX": ""}
    expected = folder.json("list", env=env)
    compiled = list((tmp_path / "cache/bytecode").rglob("*.pyc"))
    for path in compiled:
        path.write_bytes(path.read_bytes()[:40])
    assert compiled and folder.json("list", env=env) == expected


def test_the_three_lists_of_requirements_agree():
    def listed(text):
        return re.findall(r'"([\w-]+>=[\d.]+)', text.partition("dependencies = [")[2].partition("]")[0])

    assert listed(LAUNCHER.read_text()) == listed((PROJECT / "pyproject.toml").read_text())
    assert listed(LAUNCHER.read_text()) == list({**REQUIREMENTS, "tomli>=2": ""})
