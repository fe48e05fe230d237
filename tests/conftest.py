import os

import pytest

from support import Folder

pytest_plugins = ["routes"]


@pytest.fixture(scope="session")
def bytecode(tmp_path_factory):
    """One place for compiled modules: with a cache of its own, each test would compile the package again."""
    return tmp_path_factory.mktemp("bytecode")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, bytecode):
    """No test sees or changes the real user's settings, cache or git identity."""
    path = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(("INTENT_", "XDG_", "CLAUDE", "CODEX_", "ANTHROPIC_", "OPENAI_", "GIT_", "GITHUB_")):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(path))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    monkeypatch.setenv("INTENT_COMMAND", "intent")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(bytecode))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return Folder(path)


@pytest.fixture
def folder(tmp_path):
    """An empty workspace with no git; `commit` starts one."""
    return Folder(tmp_path / "work space")
