"""Run git, with arguments that never pass through a shell."""

import os
import re
import subprocess
from pathlib import Path

from intent_router.errors import EnvironmentFailed, Problem

TIME_LIMIT_SECONDS = 60

_REPOSITORY_VARIABLES = re.compile(
    r"GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|(INDEX|GRAFT|SHALLOW)_FILE|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES)"
    r"|PREFIX|NAMESPACE|CONFIG|QUARANTINE_PATH|NO_REPLACE_OBJECTS|REPLACE_REF_BASE)"
)


class GitFailed(EnvironmentFailed):
    def __init__(self, reason: str) -> None:
        super().__init__(Problem("git_failed", "git", reason, "make `git status` work here, then run this again"))
        self.reason = reason


def git(root: Path, *args: str, stdin: str = "", ok: tuple[int, ...] = (0,), env: dict[str, str] | None = None) -> str:
    """Git's output. Put a user's text after `--` or `--end-of-options`, or in an `--option=VALUE`."""
    command = ["git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.quotePath=false"]
    command += ["-c", "log.showSignature=false", "-c", "color.ui=false", *args]
    try:
        given = stdin.encode("utf-8", "surrogateescape")
        done = subprocess.run(command, cwd=root, env=env, input=given, capture_output=True, timeout=TIME_LIMIT_SECONDS)
    except FileNotFoundError as error:
        raise GitFailed("git is not installed") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitFailed(f"git {args[0]} did not finish: {error}") from error
    if done.returncode not in ok:
        raise GitFailed(done.stderr.decode("utf-8", "replace").strip().partition("\n")[0] or f"git {args[0]} failed")
    return done.stdout.decode("utf-8", "surrogateescape")


def without_repository_variables() -> dict[str, str]:
    """Our environment, less what a git hook sets. With those, any scratch repository would be the user's."""
    return {name: value for name, value in os.environ.items() if not _REPOSITORY_VARIABLES.fullmatch(name)}


def in_repository(root: Path) -> bool:
    """Whether there is a history to ask about, even if git itself is missing."""
    return any(os.path.exists(folder / ".git") for folder in (root, *root.parents))


def commit_of(root: Path, revision: str = "HEAD") -> str | None:
    """The full id of a commit; None if there is no such commit, as in a repository with none yet."""
    found = git(root, "rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}", ok=(0, 1))
    return found.strip() or None


def is_shallow(root: Path) -> bool:
    return git(root, "rev-parse", "--is-shallow-repository").strip() == "true"


def current_branch(root: Path) -> str | None:
    return git(root, "symbolic-ref", "--quiet", "HEAD", ok=(0, 1)).strip().removeprefix("refs/heads/") or None


def empty_tree(root: Path) -> str:
    """What stands in for a commit where there is none yet."""
    return git(root, "hash-object", "-t", "tree", "--stdin").strip()


def text_at(root: Path, revision: str, path: str) -> str | None:
    """A file's text in a commit, or in the index if `revision` is empty. None if it is not there."""
    return git(root, "cat-file", "blob", f"{revision}:./{path}", ok=(0, 128)).removeprefix("\ufeff") or None


def outside_checkout(root: Path) -> set[str]:
    """The tracked files that a sparse checkout has left out."""
    listing = git(root, "ls-files", "-z", "-t").split("\0")
    return {entry[2:] for entry in listing if entry.startswith("S ") and not os.path.lexists(root / entry[2:])}
