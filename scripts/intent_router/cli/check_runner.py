"""The place where a command runs a repository's checks, each printed first."""

import sys
from pathlib import Path

from intent_router.cli.views.escaping import line
from intent_router.contract.verify.verification import Bench
from intent_router.workspace.config import load_config


def bench_for(root: Path) -> Bench:
    return Bench(root, load_config(root), lambda command: print(f"$ {line(command)}", file=sys.stderr, flush=True))
