"""Run a check as `make test` would, and say how it ended. Only `passed` is a pass."""

import errno
import re
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from intent_router.contract.running.output_ends import Capture, trimmed
from intent_router.contract.running.processes import end_family, exiting_on_termination, find_bash, watchdog
from intent_router.contract.running.signs import ran_no_test
from intent_router.errors import EnvironmentFailed, Problem
from intent_router.workspace.git import without_repository_variables

DEFAULT_TIME_LIMIT = 600
LAST_OUTPUT_SECONDS = 0.5

Ending = Literal["passed", "failed", "not_found", "timed_out", "no_tests"]

# Descriptor 9 tells us what the command hides from its own output. `! rg X 2>/dev/null` succeeds where there is
# no rg, and `cargo test | tail -3` shows the same lines whether the unit tests ran or not.
_PRELUDE = (
    "exec 9>&2 2>&1; "
    # Bash 3.2, which macOS has, never calls the handler, so each program is also looked up before it runs.
    'look_up_program() { local word=${1%% *}; case $word in "" | PATH=* | *[!A-Za-z_0-9./+=:-]*) ;; '
    '*=*) [[ $1 != *" "* ]] || look_up_program "${1#* }";; '
    '*) type -- "$word" &>/dev/null || [[ $word = */* && -f $word ]] || echo "check: $word: command not found" >&9;; '
    "esac; }; "
    'command_not_found_handle() { echo "check: $1: command not found" | tee >(cat >&9) >&2; return 127; }; '
    'tail() { if [[ -p /dev/stdin && " $*" != *" "[!-+0-9]* ]]; '
    'then tee >(cat >&9) | command tail "$@"; else command tail "$@"; fi; }; '
    """set -T; trap 'look_up_program "$BASH_COMMAND" "$_"' DEBUG\n"""
)
_NO_COMMAND = re.compile(r"^check: .{1,300}: command not found$", re.MULTILINE)
_NO_PATH = re.compile(r"^check: line \d+: \S{1,300}: No such file or directory$", re.MULTILINE)
_NO_SCRIPT = re.compile(
    r"^(\S*python[\d.]*(\.exe)?: (No module named|can't open file) |npm (error|ERR!) Missing script:"
    r"|make: \*\*\* No rule to make target \S+\.  Stop|error: no such (sub)?command)",
    re.MULTILINE,
)


class Run(NamedTuple):
    ending: Ending
    exit_code: int | None
    """None if it did not run to its end."""
    output: str
    """Both streams, trimmed, with secrets redacted."""
    seconds: float

    @property
    def passed(self) -> bool:
        return self.ending == "passed"

    @property
    def summary(self) -> str:
        return {
            "passed": "passed",
            "failed": f"failed (exit {self.exit_code})",
            "not_found": "command not found",
            "timed_out": f"timed out after {round(self.seconds, 1):g} s",
            "no_tests": "ran no test",
        }[self.ending]


def run_check(command: str, root: Path, time_limit: float = DEFAULT_TIME_LIMIT, env: Mapping[str, str] = {}) -> Run:
    """Run a command in bash with pipefail and no input. What it leaves running is ended."""
    started = time.monotonic()
    with exiting_on_termination(), watchdog() as watch:
        shell = _start(command, root, env)
        if shell is None:
            return Run("failed", 126, "the command is too long, or holds a NUL character", 0)
        try:
            watch(shell.pid)
            assert shell.stdout and shell.stderr
            shown, hidden = Capture(shell.stdout), Capture(shell.stderr)
            exit_code, seconds = None, time_limit
            with suppress(subprocess.TimeoutExpired):
                exit_code, seconds = shell.wait(time_limit), time.monotonic() - started
                _drain(shown, hidden)
        finally:
            end_family(shell)
    _drain(shown, hidden)
    output = shown.text()
    return Run(_ending(command, exit_code, f"{output}\n{hidden.text()}"), exit_code, trimmed(output), seconds)


def _start(command: str, root: Path, env: Mapping[str, str]) -> subprocess.Popen[bytes] | None:
    """The running shell; None if no program could be given this command."""
    script = _PRELUDE + command.replace("\r\n", "\n")
    try:
        return subprocess.Popen(
            [find_bash(), "-o", "pipefail", "-c", script, "check"],
            cwd=root,
            env={**without_repository_variables(), **env},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except ValueError:
        return None
    except OSError as error:
        if error.errno == errno.E2BIG:
            return None
        raise EnvironmentFailed(Problem("no_bash", "bash", f"can't start: {error}", "make `bash` work here")) from error


def _drain(*captures: Capture) -> None:
    """Wait for output still on its way, but not for a background child that keeps the pipe open."""
    deadline = time.monotonic() + LAST_OUTPUT_SECONDS
    for capture in captures:
        capture.join(max(0, deadline - time.monotonic()))


def _ending(command: str, exit_code: int | None, output: str) -> Ending:
    if exit_code is None:
        return "timed_out"
    if exit_code == 127 or _NO_COMMAND.search(output) or (_NO_SCRIPT if exit_code else _NO_PATH).search(output):
        return "not_found"
    # Pytest's exit code says so even when its output is thrown away.
    if ran_no_test(output) or (exit_code == 5 and "pytest" in command):
        return "no_tests"
    return "failed" if exit_code else "passed"
