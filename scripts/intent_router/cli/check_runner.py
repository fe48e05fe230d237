"""The place where a command runs a repository's checks, each printed first."""

import sys
from pathlib import Path

from intent_router.cli.views.escaping import line
from intent_router.contract.verify.verification import CheckRunner
from intent_router.workspace.config import load_config


def runner_for(root: Path) -> CheckRunner:
    return CheckRunner(root, load_config(root), _announce)


def _announce(command: str) -> None:
    print(f"$ {line(command)}", file=sys.stderr, flush=True)
