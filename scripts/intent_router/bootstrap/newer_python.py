"""Start the launcher again in a Python that is new enough: macOS's own `python3` is 3.9.

An old Python runs this file by its path, so it imports nothing of ours and keeps to old syntax.
"""

import os
import shutil
import subprocess
import sys

NAMES = ["python3." + str(minor) for minor in range(16, 9, -1)] + ["python3", "python", "py"]
# A harness that was started from the Dock has none of these on its PATH.
USUAL_FOLDERS = ["~/.local/bin", "~/.cargo/bin"] + (
    ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"] if sys.platform == "darwin" else []
)
PRINT_PATH_IF_NEW = "import os, sys; sys.version_info >= (3, 10) and os.write(1, os.fsencode(sys.executable))"
HOW_TO_GET_ONE = (
    "Install one from https://www.python.org/downloads/ (on macOS, `brew install python` does too), "
    "or install uv, which fetches one. Then run this again."
)


def restart(is_hook: bool) -> None:
    """Never returns. The hook downloads nothing, and exits with 0 so that the prompt goes through."""
    python = _find(offline=is_hook or os.environ.get("INTENT_AUTO_INSTALL") == "off")
    if not python:
        found = "this is " + sys.version.split()[0] + ", and no newer one was found"
        sys.stderr.write("Intent Router needs Python 3.10 or newer; " + found + ".\n" + HOW_TO_GET_ONE + "\n")
        sys.exit(0 if is_hook else 3)
    if os.name == "nt":  # There, `exec` would return to the shell before the command ends.
        sys.exit(subprocess.call([python, *sys.argv]))
    os.execv(python, [python, *sys.argv])


def _find(offline: bool) -> str:
    folders = list(filter(os.path.isabs, [*os.get_exec_path(), *map(os.path.expanduser, USUAL_FOLDERS)]))
    uv = ["uv", "run", "--quiet", "--no-project", "--python", ">=3.10"] + (["--offline"] if offline else [])
    for name, *options in [[name] for name in NAMES] + [[*uv, "python"]]:
        for program in filter(None, (shutil.which(os.path.join(folder, name + _suffix())) for folder in folders)):
            # Each is tried, since a name may be a version manager's shim with nothing behind it. And not in the
            # workspace, where uv would take the Python of a `.venv` that a cloned repository brought.
            command = [program, *options, "-I", "-S", "-c", PRINT_PATH_IF_NEW]
            try:
                path = subprocess.check_output(command, cwd=os.sep, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            except (OSError, subprocess.CalledProcessError):
                continue
            if path:
                return os.fsdecode(path)
    return ""


def _suffix() -> str:
    return ".exe" if os.name == "nt" else ""
