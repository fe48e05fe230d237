"""Find bash, and end everything that a command started."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import current_thread, main_thread
from typing import Any

from intent_router.errors import EnvironmentFailed, Problem

CLEAN_UP_SECONDS = 1


def find_bash() -> str:
    if sys.platform == "win32":
        # The bash on Windows' PATH is usually WSL's, which has other programs and other paths.
        git = shutil.which("git")
        beside_git = (folder / "bin" / "bash.exe" for folder in (Path(git).parents if git else ()))
        found, fix = next((str(path) for path in beside_git if path.is_file()), None), "install Git for Windows"
    else:
        found, fix = shutil.which("bash") or shutil.which("bash", path=os.defpath), "install bash"
    if found is None:
        raise EnvironmentFailed(Problem("no_bash", "bash", "checks run in bash, which is not installed", fix))
    return found


@contextmanager
def exiting_on_termination() -> Iterator[None]:
    """A command in a session of its own misses the signal that ends us, so let our `finally` blocks run."""
    if sys.platform == "win32" or current_thread() is not main_thread():
        yield
        return
    fatal = [number for number in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def watchdog() -> Iterator[Callable[[int], object]]:
    """Gives a function that takes a shell's id. If we are killed outright, another process ends that shell's family.

    That process waits on a pipe from us, which the system closes however we end.
    """
    program = f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__} as p; p.end_session(int(sys.argv[2]))"
    command = [find_bash(), "-c", 'read -r shell && { read -r _; exec "$@" "$shell"; }', "watchdog"]
    command += [sys.executable, "-IBc", program, str(Path(__file__).parents[3])]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, bufsize=0, start_new_session=True, **pipes) as dog:
        try:
            yield lambda shell: dog.stdin and dog.stdin.write(b"%d\n" % shell)
        finally:
            dog.kill()


def end_family(shell: subprocess.Popen[bytes]) -> None:
    """End a shell that leads its own session, and all that it started."""
    # On Windows, the id of a process that has ended may already be another's.
    if sys.platform != "win32" or shell.poll() is None:
        end_session(shell.pid, shell.wait)


def end_session(shell: int, wait: Callable[[float], object] = time.sleep) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(shell)], capture_output=True)
    else:
        family = _family(shell)
        for number in (signal.SIGTERM, signal.SIGKILL):
            # The negative id is the shell's process group, which also holds what was started since we looked.
            for pid in (-shell, *family):
                with suppress(OSError):
                    os.kill(pid, number)
            with suppress(subprocess.TimeoutExpired):
                wait(CLEAN_UP_SECONDS)


if sys.platform != "win32":

    def _family(session: int) -> set[int]:
        """A session's processes and their descendants: `timeout` leaves the group, and `setsid` the session."""
        parents = dict(_parents())
        family = set()
        for pid in parents:
            with suppress(OSError):
                if os.getsid(pid) == session:
                    family.add(pid)
        while children := {pid for pid, parent in parents.items() if parent in family} - family:
            family |= children
        return family

    def _parents() -> Iterator[tuple[int, int]]:
        if sys.platform == "linux":
            # Small containers have no `ps`.
            for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else ()):
                with suppress(OSError, IndexError):
                    yield int(name), int(Path("/proc", name, "stat").read_bytes().rpartition(b")")[2].split()[1])
        else:
            with suppress(OSError):
                table = subprocess.run(["ps", "-A", "-o", "pid=", "-o", "ppid="], capture_output=True).stdout
                yield from ((int(pid), int(parent)) for pid, parent in map(bytes.split, table.splitlines()))
