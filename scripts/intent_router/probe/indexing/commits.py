"""The latest commits, each with its subject and the files that it changed."""

from pathlib import Path
from typing import NamedTuple

from intent_router.workspace.git import git
from intent_router.workspace.secrets import redact

MAX_COMMITS = 3000
MAX_PATHS = 40


class Commit(NamedTuple):
    """`paths` is empty for a sweeping commit, which says nothing about any one file."""

    sha: str
    subject: str
    paths: list[str]


def read_commits(root: Path, head: str) -> list[Commit]:
    """Newest first, without merges. Paths are relative to the root, which may lie below the repository's top."""
    options = (f"--max-count={MAX_COMMITS}", "--no-merges", "--no-renames", "--name-only", "--relative", "-z")
    log = git(root, "log", *options, "--format=%x00%H %s", head, "--")
    commits = []
    # No path is empty, so two NULs in a row can only start a commit.
    for record in f"\0{log}".split("\0\0")[1:]:
        header, *paths = record.replace("\0\n", "\0", 1).rstrip("\0").split("\0")
        sha, _, subject = header.partition(" ")
        commits.append(Commit(sha, redact(subject)[:200], paths if len(paths) <= MAX_PATHS else []))
    return commits
