"""Read what a user hands us: UTF-8, up to a limit."""

import sys
from pathlib import Path
from typing import IO

from intent_router.errors import BadInput, Problem

MEGABYTE = 1024 * 1024
MAX_DOCUMENT_BYTES = MEGABYTE
MAX_REQUEST_BYTES = 10 * MEGABYTE


def read_file(path: Path, name: str, limit: int = MAX_DOCUMENT_BYTES) -> str:
    try:
        with path.open("rb") as file:
            return _read(file, name, limit)
    except OSError as error:
        raise BadInput(Problem("unreadable", name, f"can't read it: {error.strerror}", "check the path")) from error


def read_stdin(limit: int = MAX_DOCUMENT_BYTES) -> str:
    return _read(sys.stdin.buffer, "standard input", limit) if sys.stdin else ""


def _read(stream: IO[bytes], name: str, limit: int) -> str:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise BadInput(Problem("too_large", name, f"is over the limit of {limit // MEGABYTE} MB", "send less"))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        message = f"is not UTF-8 (byte {error.start})"
        raise BadInput(Problem("not_utf8", name, message, "save it as UTF-8")) from error
