"""Run one command: the one place where results and errors become output and an exit code."""

import io
import json
import os
import sys
from contextlib import suppress

from intent_router.bootstrap.own_command import runnable
from intent_router.cli import arguments, inbox
from intent_router.cli.command import Result
from intent_router.errors import EnvironmentFailed, IntentError, Problem

INTERRUPTED = 130


def run(argv: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    name, rest = arguments.split(argv)
    as_json, output = "--json" in rest, sys.stdout
    try:
        result = _call(name, rest)
    except KeyboardInterrupt:
        return INTERRUPTED
    except IntentError as error:
        problems = [problem._asdict() for problem in error.problems]
        result = Result({**error.beside, "problems": problems}, str(error), error.exit_code, "refused")
        output = sys.stdout if as_json else sys.stderr
    _log(name, result)
    try:
        print(_json(result, pretty=output.isatty()) if as_json else runnable(result.text), file=output)
        output.flush()
    except BrokenPipeError:
        # The reader (`| head`) has what it wants. Without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), output.fileno())
    return result.exit_code


def _json(result: Result, *, pretty: bool) -> str:
    """A model pays for every space, so only a terminal gets the indentation."""
    return json.dumps(
        result.data, ensure_ascii=False, indent=2 if pretty else None, separators=(",", ": " if pretty else ":")
    )


def _call(name: str, argv: list[str]) -> Result:
    try:
        with inbox.as_standard_input(argv) as given:
            command, args = arguments.parse(name, given)
            return command.run(args)
    except OSError as error:
        where = str(error.filename or name)
        fix = "check that it exists, its permissions and the free space, then run this again"
        raise EnvironmentFailed(Problem("environment", where, error.strerror or str(error), fix)) from error


def _log(name: str, result: Result) -> None:
    if path := os.environ.get("INTENT_LOG"):
        codes = [problem["code"] for problem in result.data.get("problems", ())]
        entry = {"command": name, "outcome": result.outcome, "exit": result.exit_code, "problems": codes}
        # A log that can't be written must not cost the result.
        with suppress(OSError), open(path, "a", encoding="utf-8") as log:
            log.write(json.dumps(entry) + "\n")
