"""The launcher fetches our packages with a real pip, from local wheels."""

import importlib.util
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from installing import INSTALLER, call, main_job, snapshot, succeed
from support import LAUNCHER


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
def with_pip(python, pip, monkeypatch, tmp_path):
    monkeypatch.setenv("INTENT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_COMPILE", "0")
    monkeypatch.setenv("PYTHONPATH", str(pip))


def test_after_installing_the_scripts_need_no_network_and_no_writable_cache(folder, python, with_pip, tmp_path):
    untouched = snapshot(python.parents[1])
    folder.write({"pip.py": "raise SystemExit('the workspace ran')"})
    succeed([python, INSTALLER, "--skill", "intent-router"], folder.path)
    assert snapshot(python.parents[1]) == untouched

    # Root writes whatever the mode, so a file stands where each of the cache's other folders would go.
    command, without_pip = [python, ".claude/skills/intent-router/scripts/intent.py"], {"PYTHONPATH": ""}
    succeed([*command, "probe", "auth"], folder.path, env=without_pip)
    for used in [path for path in (tmp_path / "cache").iterdir() if path.is_dir() and path.name != "packages"]:
        shutil.rmtree(used)
        used.touch()
    main_job(command, folder, without_pip)


def test_first_runs_may_race_and_a_damaged_cache_is_rebuilt(folder, python, with_pip, tmp_path):
    def start(_=None):
        return succeed([python, LAUNCHER, "list"], folder.path)

    with ThreadPoolExecutor() as pool:
        assert any("installing PyYAML" in outcome.err for outcome in list(pool.map(start, range(2))))
    assert start().err == ""
    (packages,) = (tmp_path / "cache/packages").iterdir()
    shutil.rmtree(packages / "yaml")
    assert "installing" in start().err


def test_offline_it_says_what_to_install_and_the_skills_still_install(folder, python, with_pip, monkeypatch):
    links = os.environ["PIP_FIND_LINKS"]
    monkeypatch.delenv("PIP_FIND_LINKS")
    outcome = call([python, LAUNCHER, "probe", "auth", "--json"], folder.path)
    assert (outcome.code, outcome.codes) == (3, ["dependencies"])
    assert 'pip install "PyYAML>=6"' in outcome.err and "by-hand procedure" in outcome.err

    assert "can't run yet" in succeed([python, INSTALLER, "--skill", "intent-router"], folder.path).out
    assert call([python, LAUNCHER, "doctor", "--json"], folder.path).codes == ["cannot_start"]

    suggested = re.search(r"`([^`]* -m pip install [^`]*)`", outcome.err)[1]
    succeed(["sh", "-c", suggested], folder.path, env={"PIP_FIND_LINKS": links})
    succeed([python, LAUNCHER, "list"], folder.path, env={"INTENT_AUTO_INSTALL": "off"})
