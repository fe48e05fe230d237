#!/usr/bin/env python3
# /// script
# requires-python = ">=3.10"
# dependencies = [
#     "PyYAML>=6",
#     "jsonschema>=4.3",
#     "pathspec>=0.10",
#     "tomli>=2; python_version < '3.11'",
# ]
# ///
"""The evals: `python3 evals/run.py --help`. Like the launcher, this brings its own packages."""

import io
import os
import sys
from importlib import import_module

if sys.version_info < (3, 10):  # noqa: UP036
    sys.stderr.write("The evals need Python 3.10 or newer; this is " + sys.version.split()[0] + ".\n")
    sys.exit(3)

HERE = os.path.dirname(os.path.realpath(__file__))
sys.path[:0] = [HERE, os.path.join(os.path.dirname(HERE), "scripts")]


def main() -> int:
    from intent_router.bootstrap import dependencies
    from intent_router.errors import EnvironmentFailed, IntentError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        dependencies.provide()
        return _dispatch()
    except IntentError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    except OSError as error:
        print(error, file=sys.stderr)
        return EnvironmentFailed.exit_code
    except KeyboardInterrupt:
        return 130


def _dispatch() -> int:
    argv = sys.argv[1:]
    for name in ("delivery", "tickets", "decisions"):
        if f"--{name}" in argv:
            argv.remove(f"--{name}")
            return int(import_module(f"suite.{name}.cli").main(argv))

    from suite import cli

    return cli.main(argv)


if __name__ == "__main__":
    sys.exit(main())
