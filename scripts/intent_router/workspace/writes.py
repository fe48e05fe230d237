"""Writes that a crash or a second writer can't tear."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.errors import EnvironmentFailed, Problem

LOCK_WAIT_SECONDS = 60
_POLL_SECONDS = 0.005


def write_atomically(path: Path, text: str) -> None:
    """Readers see the old file or the new one, never a part."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        scratch.unlink(missing_ok=True)
        with scratch.open("x", encoding="utf-8", newline="\n") as file:
            with suppress(FileNotFoundError):
                scratch.chmod(path.stat().st_mode & 0o777)  # A private file stays private.
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def own_folder(root: Path, *below: str) -> Path:
    """`.intent/`, or a folder in it, made if need be. A cloned repository could have put a link there."""
    folder = root.joinpath(INTENT_DIR, *below)
    if not Path(os.path.realpath(folder)).is_relative_to(root):
        raise EnvironmentFailed(
            Problem("outside_workspace", str(folder), "is a link out of the workspace", "replace it with a folder")
        )
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def holding(lock: Path, wait_seconds: float) -> Iterator[None]:
    """Be the only holder of a lock file, or raise TimeoutError. The system frees the lock of a killed process."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(lock, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666)
    try:
        deadline = time.monotonic() + wait_seconds
        while not _took(descriptor):
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(_POLL_SECONDS)
        yield
    finally:
        os.close(descriptor)


def _took(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Windows' C libraries differ in the error that they give for a lock that is held.
        if sys.platform != "win32" and not isinstance(error, BlockingIOError | PermissionError):
            raise
        return False
    return True


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Be the only writer in `.intent/`."""
    try:
        folder = own_folder(root)
        with holding(folder / ".lock", LOCK_WAIT_SECONDS):
            for abandoned in folder.glob(".*.tmp"):
                abandoned.unlink(missing_ok=True)
            if not os.path.lexists(folder / ".gitignore"):
                write_atomically(folder / ".gitignore", ".gitignore\n.lock\n.*.tmp\n")
            yield
    except TimeoutError as error:
        message = f"another command has held the lock for {LOCK_WAIT_SECONDS} s"
        raise EnvironmentFailed(Problem("locked", INTENT_DIR, message, "wait for it, or end it")) from error
    except OSError as error:
        fix = f"make {INTENT_DIR}/ a writable folder with room on its disk, then run this again"
        raise EnvironmentFailed(Problem("unwritable", INTENT_DIR, f"can't write: {error}", fix)) from error
