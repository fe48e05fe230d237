"""Requests with the files that answered them: read from a file, or drawn from a repository's history."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.workspace.git import git

LANGUAGES = {"python": (".py",), "typescript": (".ts", ".tsx"), "go": (".go",), "java": (".java",)}
MAX_FIXED_FILES = 3
MIN_SUBJECT_WORDS = 4

_NO_REQUEST = re.compile(r"(?i)^(?:chore|docs?|tests?|style|ci|build|release|revert|merge|bump)\b|typo|javadoc|\blint")
_TRAILER = re.compile(r"(?im)^(?:[a-z-]+-by:|-{5,}).*$")


class Case(NamedTuple):
    """`commit` is the workspace: the last one before the fix."""

    id: str
    repo: str
    language: str
    commit: str
    request: str
    files: list[str]


def read_cases(path: Path) -> list[Case]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]
    return [Case(row["id"], row["repo"], "python", row["commit"], row["request"], row["files"]) for row in rows]


def history_cases(clone: Path, repo: str, language: str, tip: str) -> Iterator[Case]:
    """Newest first: each commit that describes a change to a few source files, and adds, moves or deletes none."""
    log = git(
        clone, "log", "--no-merges", "--no-renames", "--name-status", "-2000", "--format=%x00%H %P%x00%B%x00", tip
    )
    fields = log.split("\0")[1:]
    for ids, message, changes in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        sha, _, parent = ids.partition(" ")
        subject = message.partition("\n")[0]
        changed = [line.split("\t") for line in changes.split("\n") if line]
        source = [(how, p) for how, p in changed if p.endswith(LANGUAGES[language]) and kind_of(p) == "source"]
        described = len(subject.split()) >= MIN_SUBJECT_WORDS and not _NO_REQUEST.search(subject)
        if parent and described and 0 < len(source) <= MAX_FIXED_FILES and all(how == "M" for how, _ in source):
            yield Case(sha[:10], repo, language, parent, _TRAILER.sub("", message).strip(), [p for _, p in source])
