"""Run the tests, with pytest's own arguments. The packages go into the user's cache, never into their Python."""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(PROJECT / "scripts"))

from intent_router.bootstrap.dependencies import REQUIREMENTS, install_once  # noqa: E402
from intent_router.errors import IntentError  # noqa: E402

if __name__ == "__main__":
    try:
        packages = install_once([*REQUIREMENTS, "pytest>=8", "pytest-xdist>=3"])
    except IntentError as error:
        sys.exit(str(error))
    command = [sys.executable, "-m", "pytest", "-q", "-p", "xdist.plugin", "-n", "auto", *sys.argv[1:]]
    # Whatever plugins the user's Python has are not ours to test with.
    environment = {**os.environ, "PYTHONPATH": str(packages), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    sys.exit(subprocess.call(command, cwd=PROJECT, env=environment))
