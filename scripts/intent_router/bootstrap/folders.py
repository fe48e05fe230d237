"""Where things are: the workspace, the user's cache and settings, and the files that we ship.

The launcher and the hook need these before any package is installed, hence the standard library only.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

INTENT_DIR = ".intent"
INBOX = "inbox"
_INSTALL_RECORDS = (".claude/intent-router.json", ".agents/intent-router.json")


def find_root(start: Path) -> Path:
    """The nearest folder upward that holds `.intent/`, `.git` or a project's install of ours, else `start`."""
    start = start.resolve()
    return next(filter(_is_root, (start, *start.parents)), start)


def _is_root(folder: Path) -> bool:
    if os.path.exists(folder / ".git"):
        return True
    # An inbox alone marks nothing: a model may write its file in any folder.
    with suppress(OSError):
        if os.listdir(folder / INTENT_DIR) != [INBOX]:
            return True
    installed = any(os.path.isfile(folder / record) for record in _INSTALL_RECORDS)
    return installed and folder != Path.home().resolve()


def cache_dir() -> Path:
    if chosen := os.environ.get("INTENT_CACHE_DIR"):
        return Path(chosen).absolute()
    return _user_dir("XDG_CACHE_HOME", windows="LOCALAPPDATA", macos="Library/Caches", other=".cache")


def config_dir() -> Path:
    return _user_dir("XDG_CONFIG_HOME", windows="APPDATA", macos="Library/Application Support", other=".config")


def _user_dir(xdg: str, windows: str, macos: str, other: str) -> Path:
    base = os.environ.get(xdg) or (os.name == "nt" and os.environ.get(windows))
    return Path(base or os.path.expanduser(f"~/{macos if sys.platform == 'darwin' else other}"), "intent-router")


def shipped(name: str) -> Path:
    """A top-level file or folder of ours, such as `schema`: inside the package in a wheel, else beside `scripts/`."""
    package = Path(__file__).resolve().parents[1]
    bundled = package / "bundled"
    return (bundled if bundled.is_dir() else package.parents[1]) / name
