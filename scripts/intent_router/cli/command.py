"""What a command module provides, and the inputs that commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from intent_router.errors import BadInput, Problem
from intent_router.workspace.inputs import MAX_DOCUMENT_BYTES, MAX_REQUEST_BYTES, read_file, read_stdin


class Result(NamedTuple):
    """One outcome in both forms. `outcome` is the word for `INTENT_LOG`."""

    data: Mapping[str, Any]
    text: str
    exit_code: int = 0
    outcome: str = "ok"


class Command(Protocol):
    """A module in `cli/commands/`. The first line of its docstring is its help.

    `args.cwd` is the folder that the command runs in, and `args.root` its workspace.
    """

    def configure(self, parser: ArgumentParser) -> None: ...

    def run(self, args: Namespace) -> Result: ...


def words(argument: str) -> str:
    """An argparse type for free text, which arrives as escaped bytes under an ASCII locale."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def positive(argument: str) -> int:
    if not argument.isdecimal() or int(argument) < 1:
        raise ArgumentTypeError(f"{argument!r} is not a whole number above 0")
    return int(argument)


def read_request(argument: str) -> str:
    """`REQUEST|-`."""
    request = (read_stdin(MAX_REQUEST_BYTES) if argument == "-" else words(argument)).strip()
    if not request:
        raise BadInput(Problem("empty_request", "request", "is empty", "pass the user's words, or `-` to read them"))
    return request


def read_document(argument: str, cwd: Path, limit: int = MAX_DOCUMENT_BYTES) -> str:
    """`FILE|-`."""
    return read_stdin(limit) if argument == "-" else read_file(cwd / argument, argument, limit)


def document_name(argument: str, piped: str) -> str:
    """What messages call a `FILE|-`."""
    return piped if argument == "-" else argument
