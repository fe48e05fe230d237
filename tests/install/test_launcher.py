"""A Python with none of our packages. Pip installs them from wheels made of the tests' own copies, with no network."""

import importlib.metadata
import importlib.util
import os
import re
import shutil
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from installing import INSTALLER, bare_python, call, install, main_job, prompt_event, snapshot, succeed
from intent_router.bootstrap.dependencies import REQUIREMENTS
from support import LAUNCHER, PROJECT, Folder


@pytest.fixture(scope="session")
def wheels(tmp_path_factory):
    path = tmp_path_factory.mktemp("wheels")
    wanted = list(REQUIREMENTS)
    for requirement in wanted:
        name = re.match(r"[\w.-]+", requirement)[0]
        for package in list(importlib.metadata.distributions(name=name))[:1]:
            tag = re.search(r"Tag: (\S+)", package.read_text("WHEEL"))[1]
            with zipfile.ZipFile(path / f"{name.replace('-', '_')}-{package.version}-{tag}.whl", "w") as wheel:
                for file in package.files:
                    if ".." not in file.parts and file.suffix != ".pyc":
                        wheel.write(file.locate(), file)
            wanted += [each for each in package.requires or () if "extra ==" not in each and each not in wanted]
    return path


@pytest.fixture(scope="session")
def pip(tmp_path_factory):
    """The one that comes with Python, unpacked so that it is compiled once."""
    bundled = importlib.util.find_spec("ensurepip")
    wheel = bundled and next(Path(bundled.origin).parent.glob("_bundled/pip-*.whl"), None)
    if not wheel:
        pytest.skip("this Python brings no pip")
    path = tmp_path_factory.mktemp("pip")
    shutil.unpack_archive(wheel, path, "zip")
    return path


@pytest.fixture
def python(tmp_path, monkeypatch):
    """Bare, first on PATH, and offline."""
    python = bare_python(tmp_path / "python")
    for name in list(os.environ):
        if name.startswith(("PIP_", "UV_", "PYTHONPATH")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_NO_COMPILE", "0")
    monkeypatch.setenv("PATH", os.pathsep.join([str(python.parent), os.path.dirname(shutil.which("git"))]))
    return python


@pytest.fixture
def with_pip(python, pip, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(pip))


def test_after_installing_the_scripts_need_no_network_and_no_writable_cache(folder, python, with_pip, wheels, tmp_path):
    untouched = snapshot(python.parents[1])
    folder.write({"pip.py": "raise SystemExit('the workspace ran')"})
    succeed([python, INSTALLER, "--skill", "intent-router"], folder.path, env={"PIP_FIND_LINKS": wheels.as_uri()})
    assert snapshot(python.parents[1]) == untouched

    # Root writes whatever the mode, so a file stands where each of the cache's other folders would go.
    command, without_pip = [python, ".claude/skills/intent-router/scripts/intent.py"], {"PYTHONPATH": ""}
    succeed([*command, "probe", "auth"], folder.path, env=without_pip)
    for used in [path for path in (tmp_path / "cache").iterdir() if path.is_dir() and path.name != "packages"]:
        shutil.rmtree(used)
        used.touch()
    main_job(command, folder, without_pip)


def test_first_runs_may_race_and_a_damaged_cache_is_rebuilt(folder, python, with_pip, wheels, tmp_path):
    def start(_=None):
        return succeed([python, LAUNCHER, "list"], folder.path, env={"PIP_FIND_LINKS": wheels.as_uri()})

    with ThreadPoolExecutor() as pool:
        assert any("installing PyYAML" in outcome.err for outcome in list(pool.map(start, range(2))))
    assert start().err == ""
    (packages,) = (tmp_path / "cache/packages").iterdir()
    shutil.rmtree(packages / "yaml")
    assert "installing" in start().err


def test_offline_it_says_what_to_install_and_the_skills_still_install(folder, python, with_pip):
    outcome = call([python, LAUNCHER, "probe", "auth", "--json"], folder.path)
    assert (outcome.code, outcome.codes) == (3, ["dependencies"])
    assert 'pip install "PyYAML>=6"' in outcome.err and "by-hand procedure" in outcome.err

    assert "can't run yet" in succeed([python, INSTALLER, "--skill", "intent-router"], folder.path).out
    assert call([python, LAUNCHER, "doctor", "--json"], folder.path).codes == ["cannot_start"]
    succeed([python, INSTALLER, "--uninstall"], folder.path)


def test_without_pip_or_venv_it_says_so(folder, python, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['ensurepip'] = None")
    outcome = call([python, LAUNCHER, "list"], folder.path, env={"PYTHONPATH": str(tmp_path), "PATH": ""})
    assert outcome.code == 3 and "neither pip nor venv" in outcome.err and "PyYAML" in outcome.err


def test_with_no_cache_to_write_it_says_so(folder, python, tmp_path):
    (tmp_path / "cache").touch()
    outcome = call([python, LAUNCHER, "list"], folder.path)
    assert outcome.code == 3 and "outside any sandbox" in outcome.err
    assert snapshot(folder.path) == {}


def test_the_hook_never_installs(folder, python, with_pip, wheels, tmp_path):
    event = prompt_event(folder.path, "claude-code")
    for args in (["hook", "claude-code"], ["-C", ".", "hook", "claude-code"]):
        succeed([python, LAUNCHER, *args], folder.path, stdin=event, env={"PIP_FIND_LINKS": wheels.as_uri()})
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
