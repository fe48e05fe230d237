"""Text that a model hands over as a file in `.intent/inbox/`, since bash and PowerShell have no heredoc in common.

The file's path stands wherever a command takes `-`. It is deleted once the command has accepted it. After a refusal
it stays, ignored by git, so that the model can correct it in place.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from intent_router.bootstrap.folders import INBOX, INTENT_DIR
from intent_router.errors import BadInput, Problem


@contextmanager
def as_standard_input(argv: list[str]) -> Iterator[list[str]]:
    """Yields the arguments with `-` in the file's place."""
    at = next((at for at, argument in enumerate(argv) if _is_in_inbox(argument)), None)
    if at is None:
        yield argv
        return
    cwd = argv[argv.index("-C") + 1] if "-C" in argv[:-1] else "."
    path = Path(cwd, argv[at]) if Path(cwd, argv[at]).exists() else Path(argv[at])
    # A cloned repository could have put links here, and we delete what we read.
    if not path.is_file() or any(each.is_symlink() for each in (path, path.parent)):
        fix = "write the file, then run this again; each file is deleted once a command has accepted it"
        raise BadInput(Problem("unreadable", argv[at], "is not there, or is a link", fix))
    ignore = path.with_name(".gitignore")
    with suppress(OSError), ignore.open("x") as file:
        file.write("*\n")
    before = sys.stdin
    try:
        with path.open(encoding="utf-8") as sys.stdin:
            yield [*argv[:at], "-", *argv[at + 1 :]]
    finally:
        sys.stdin = before
    with suppress(OSError):  # A read-only sandbox must not cost the result.
        path.unlink()
        if os.listdir(path.parent) == [ignore.name]:
            ignore.unlink()
        # Beside saved work the empty folder stays, since a shell can't write the next file without it.
        if os.listdir(path.parent.parent) == [INBOX]:
            path.parent.rmdir()
            path.parent.parent.rmdir()


def _is_in_inbox(argument: str) -> bool:
    """A request that merely ends in such a path is text."""
    path = Path(argument)
    return path.parts[-3:-1] == (INTENT_DIR, INBOX) and (" " not in argument or os.path.isfile(path))
