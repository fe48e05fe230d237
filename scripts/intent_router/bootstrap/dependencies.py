"""Bring our own packages: a copied skill has none, and the user's Python is not ours to change."""

import os
import sys
import zlib
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from intent_router.bootstrap.folders import cache_dir
from intent_router.errors import EnvironmentFailed, Problem

# Each with a file that an older release lacks: looking for it is far quicker than reading versions.
REQUIREMENTS = {
    "PyYAML>=6": "yaml/cyaml.py",
    "jsonschema>=4.3": "jsonschema/protocols.py",
    "pathspec>=0.10": "pathspec/gitignore.py",
}
if sys.version_info < (3, 11):
    REQUIREMENTS["tomli>=2"] = "tomli/_parser.py"


def available() -> bool:
    """Make the packages importable if that takes no install."""
    if all(map(_importable, REQUIREMENTS.values())):
        return True
    folder = _folder(list(REQUIREMENTS))
    if not all(os.path.isfile(folder / marker) for marker in REQUIREMENTS.values()):
        return False
    sys.path.insert(0, str(folder))
    return True


def provide() -> None:
    """Make the packages importable, installing them into the cache the first time."""
    folder = _folder(list(REQUIREMENTS))
    # Asked first: a folder that appears later comes from another first run, and is whole.
    existed = os.path.isdir(folder)
    if available():
        return
    if existed:
        import shutil

        shutil.rmtree(folder, ignore_errors=True)  # What a cache cleaner left of it.
    sys.path.insert(0, str(install_once(list(REQUIREMENTS))))


def provide_or_exit(as_json: bool) -> None:
    """For the launcher: `cli.main`, which prints every other error, can't be imported without the packages."""
    try:
        provide()
    except EnvironmentFailed as error:
        print(error, file=sys.stderr)
        if as_json:
            import json

            print(json.dumps({"problems": [problem._asdict() for problem in error.problems]}))
        sys.exit(error.exit_code)


def install_once(requirements: Sequence[str]) -> Path:
    """A cache folder that holds these packages. It appears whole or not at all, so first runs may race."""
    folder = _folder(requirements)
    if os.path.isdir(folder):
        return folder
    if os.environ.get("INTENT_AUTO_INSTALL") == "off":
        raise _missing(requirements, "INTENT_AUTO_INSTALL is off")

    import tempfile

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            print(f"intent: installing {', '.join(requirements)} into {folder} (once)", file=sys.stderr)
            _install(requirements, Path(scratch)).rename(folder)
    except OSError as error:
        if not os.path.isdir(folder):
            raise _missing(requirements, str(error)) from error
    return folder


def _missing(requirements: Sequence[str], reason: str) -> EnvironmentFailed:
    from intent_router.bootstrap.own_command import own_command, program, quoted

    fix = (
        "follow the skill's by-hand procedure for now. To get the scripts, run "
        f"`{own_command()} --version` once with a network and outside any sandbox"
    )
    if find_spec("pip"):
        wanted = " ".join(map(quoted, requirements))
        # With --target, since Debian and Homebrew refuse an install into their Python.
        fix += f", or `{program(sys.executable)} -m pip install {wanted} --target {quoted(str(_folder(requirements)))}`"
    message = f"the packages are missing, and can't be installed into {_folder(requirements).parent}: {reason}"
    return EnvironmentFailed(Problem("dependencies", "intent", message, fix))


def _install(requirements: Sequence[str], scratch: Path) -> Path:
    import shutil
    import subprocess

    def call(*command: str) -> None:
        # Not in the workspace: `-m pip` would run a `pip.py` that a cloned repository brought.
        # And --target leaves the user's Python alone, which is all that PIP_REQUIRE_VIRTUALENV asks.
        env = {**os.environ, "PIP_REQUIRE_VIRTUALENV": "false"}
        done = subprocess.run(command, cwd=scratch, env=env, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            raise OSError((done.stderr or done.stdout).decode(errors="replace").strip().rpartition("\n")[2])

    pip = ["-m", "pip", "install", "--quiet", "--no-user", "--disable-pip-version-check", "--no-input"]
    pip += ["--retries", "1", "--timeout", "10"]  # Offline, someone is waiting to be told so.
    if find_spec("pip"):
        installer = [sys.executable, *pip]
    elif uv := shutil.which("uv"):
        installer = [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", sys.executable]
    elif not (find_spec("venv") and find_spec("ensurepip")):
        raise OSError("this Python has neither pip nor venv (on Debian and Ubuntu: apt install python3-venv)")
    else:
        call(sys.executable, "-m", "venv", "venv")
        installer = [str(scratch / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"), *pip]
    call(*installer, "--target", "packages", *requirements)
    return scratch / "packages"


def _importable(marker: str) -> bool:
    package, _, file = marker.partition("/")
    spec = find_spec(package)
    return bool(spec and spec.origin and Path(spec.origin).with_name(file).exists())


def _folder(requirements: Sequence[str]) -> Path:
    # Compiled packages fit one Python and one platform; the extension suffix names both.
    key = zlib.crc32(" ".join([EXTENSION_SUFFIXES[0], *requirements]).encode())
    return cache_dir() / "packages" / f"{sys.implementation.cache_tag}-{key:08x}"
