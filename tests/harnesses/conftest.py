import os
import shutil
from pathlib import Path

import pytest

from installing import SOURCE, bare_python, checkout
from support import Folder
from wiring import headless
from wiring.server import in_order, scripted_model


@pytest.fixture(scope="session")
def tools():
    if "HARNESS_TOOLS" not in os.environ or _has_a_route():
        pytest.exit("Run these with .ci/harnesses, which installs the harnesses and cuts off the network.", 2)
    return Path(os.environ["HARNESS_TOOLS"])


def _has_a_route():
    return len(Path("/proc/net/route").read_text().splitlines()) > 1


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """This project as a user would clone it."""
    return checkout(tmp_path_factory.mktemp("source"))


@pytest.fixture(autouse=True)
def python(home, tools, tmp_path, monkeypatch):
    """The only `python3` has none of our packages, and no pip. What is installed comes from local wheels."""
    python = bare_python(tmp_path / "python")
    for name in ("node", "npx", "git"):
        (python.parent / name).symlink_to(shutil.which(name))
    ripgrep = next(tools.glob("node_modules/@openai/**/rg")).parent  # OpenCode would download one.
    path = [python.parent, tools / "node_modules/.bin", ripgrep, "/usr/bin", "/bin"]
    for name in list(os.environ):
        if name.startswith(("PIP_", "UV_", "PYTHON", "COPILOT_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, path)))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("UV_OFFLINE", "1")
    for name in ("PIP_FIND_LINKS", "UV_FIND_LINKS"):
        monkeypatch.setenv(name, (tools / "wheels").as_uri())
    return python


@pytest.fixture
def project(tmp_path):
    folder = Folder(tmp_path / "a b(c)")
    folder.commit("start", SOURCE)
    return folder


@pytest.fixture
def converse(project, home):
    """Start a harness with a prompt and a scripted model's steps. Returns what the model was sent."""

    def run(harness, prompt, *steps, skill="", options=(), below=""):
        row = headless.HEADLESS[harness]
        if skill and row.load_skill:
            steps = (row.load_skill(skill), *steps)
        with scripted_model(in_order(*steps)) as model:
            env = headless.scripted_environment(harness, model.url, project.path, home.path, os.environ["PATH"])
            command = row.command_line(prompt, skill, [*row.scripted_options, *options])
            done = headless.run(command, project.path / below, env, seconds=180)
        assert done.returncode == 0 and model.requests, done.stdout + done.stderr
        return model.requests

    return run


@pytest.fixture
def claude(project, home):
    def run(*args):
        with scripted_model(in_order()) as model:
            env = headless.scripted_environment("claude-code", model.url, project.path, home.path, os.environ["PATH"])
            done = headless.run(["claude", *map(str, args)], project.path, env, seconds=180)
        assert done.returncode == 0, done.stdout + done.stderr

    return run
