import gc
import os
import tempfile
from pathlib import Path

import pytest

from support import Folder

pytest_plugins = ["routes"]


@pytest.fixture(scope="session")
def bytecode(tmp_path_factory):
    """One place for compiled modules: with a cache of its own, each test would compile the package again."""
    own = tmp_path_factory.getbasetemp()
    return (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "bytecode"


@pytest.fixture(scope="session")
def git_settings(tmp_path_factory):
    """In place of the machine's. They spare each new repository the sample hooks, and each commit a second process."""
    folder = Folder(tmp_path_factory.mktemp("git")).write({"template/hooks/.keep": "", "template/info/exclude": ""})
    template = (folder.path / "template").as_posix()
    folder.write({"config": f'[maintenance]\nauto = false\n[core]\nfsync = none\n[init]\ntemplateDir = "{template}"\n'})
    return folder.path / "config"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, bytecode, git_settings):
    """No test sees or changes the real user's settings, cache or git identity."""
    path = Path(tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))
    for name in list(os.environ):
        if name.startswith(("INTENT_", "XDG_", "CLAUDE", "CODEX_", "ANTHROPIC_", "OPENAI_", "GIT_", "GITHUB_")):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(path))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    monkeypatch.setenv("INTENT_COMMAND", "intent")
    monkeypatch.setenv("GIT_CONFIG_SYSTEM", str(git_settings))
    monkeypatch.setattr("os.fsync", lambda file: None)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(bytecode))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return Folder(path)


@pytest.fixture
def folder(tmp_path):
    """An empty workspace with no git; `commit` starts one."""
    return Folder(tmp_path / "work space")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk through all the collected tests and their modules again.


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests often wait for git, a check or a time limit."""
    return (yield) + 1
