"""Who made each decision and when, from git."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from intent_router.decisions.model import Decision
from intent_router.workspace.git import GitFailed, git, in_repository

_MOST_NAMED_FILES = 50


def authors(root: Path, decisions: Sequence[Decision]) -> dict[str, tuple[str, str]]:
    """By id, the author and the date of the commit that recorded it. One that is not committed has none."""
    paths = {decision.source for decision in decisions}
    if not paths or not in_repository(root):
        return {}
    asked = paths if len(paths) <= _MOST_NAMED_FILES else {path.rpartition("/")[0] or path for path in paths}
    options = ("--reverse", "--relative", "-U0", "--no-prefix", "--no-renames", "--no-ext-diff", "--no-textconv")
    try:
        log = git(root, "log", *options, "--format=%x00%aN%n%as", "--", *(f":(literal){path}" for path in asked))
    except GitFailed:
        return {}
    edits = defaultdict(list)
    for commit in log.split("\0")[1:]:
        who, when, diff = commit.split("\n", 2)
        for part in diff.split("\n+++ ")[1:]:
            path, *lines = part.split("\n")
            added = " ".join(line[1:] for line in lines if line.startswith("+"))
            edits[path.rstrip("\t")].append((_comparable(added), (who, when)))

    def author(decision: Decision) -> tuple[str, str] | None:
        # A contract can hold an answer's words as an option long before it is chosen. The trace has `-> words`.
        words = _comparable(f"-> {decision.text}" if decision.kind == "answer" else decision.text)
        history = edits[decision.source]
        return next((made for added, made in history if words in added), history[0][1] if history else None)

    return {decision.id: made for decision in decisions if (made := author(decision))}


def _comparable(text: str) -> str:
    """Without what YAML's quoting changes."""
    return " ".join(text.replace("'", "").split())
