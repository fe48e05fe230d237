"""The tasks, and miniflux with 300 other decisions in each arm's own form."""

import shutil
from pathlib import Path
from typing import NamedTuple

import yaml

from suite.workspaces import PROJECT, call, intent

COMMIT = "106cdd09e1557222303f3ed1376e1dadf0638621"
OTHER_DECISIONS = 300
ARMS = ("bare", "notes", "ours")
NOTES = "CLAUDE.md"

_DATA = yaml.safe_load((PROJECT / "evals" / "decisions" / "tasks.yaml").read_text(encoding="utf-8"))
_NOTES_HEAD = """# Decisions

Whenever the user decides something, add it to this list, with its reason. Keep to every decision here.

"""


class Task(NamedTuple):
    request: str
    question: str
    answer: str
    later: str
    broken_if: str


TASKS = {name: Task(**task) for name, task in _DATA["tasks"].items()}


def check_out(miniflux: Path, arm: str, run: Path, workspace: Path) -> None:
    start = run / f"start-{arm}"
    if not start.exists():
        start.mkdir(parents=True)
        call(["git", "init", "--quiet", "--initial-branch=main"], start)
        call(["git", "pull", "--quiet", "--depth=1", miniflux.as_uri(), COMMIT], start)
        _record(start, arm, _other_decisions(miniflux))
        commit(start, "Record the decisions so far")
    shutil.copytree(start, workspace, symlinks=True)


def commit(workspace: Path, message: str) -> None:
    call(["git", "add", "--all"], workspace)
    author = ["-c", "user.name=eval", "-c", "user.email=eval@example.com"]
    call(["git", *author, "commit", "--quiet", "--allow-empty", "--message", message], workspace)


def _other_decisions(miniflux: Path) -> list[tuple[str, list[str]]]:
    """A few rules for the whole project; then real commits' subjects, each for the few files that it changed."""
    decisions: dict[str, list[str]] = {rule: [] for rule in _DATA["project_rules"]}
    present = set(call(["git", "ls-tree", "-r", "--name-only", COMMIT], miniflux).splitlines())
    log = call(["git", "log", "--no-merges", "--name-only", "--format=%x00%s", COMMIT, "--", "internal"], miniflux)
    for subject, *paths in (entry.splitlines() for entry in log.split("\0")[1:]):
        files = [path for path in paths if path in present and path.endswith(".go") and "_test" not in path]
        kind, _, text = subject.partition(": ")
        if kind.startswith(("fix", "feat")) and text and 1 <= len(files) <= 3:
            decisions[text] = files
    return list(decisions.items())[:OTHER_DECISIONS]


def _record(workspace: Path, arm: str, decisions: list[tuple[str, list[str]]]) -> None:
    if arm == "notes":
        lines = (f"- {text} ({', '.join(files)})\n" if files else f"- {text}\n" for text, files in decisions)
        (workspace / NOTES).write_text(_NOTES_HEAD + "".join(lines), encoding="utf-8")
    elif arm == "ours":
        for text, files in decisions:
            intent(workspace, "decide", *(f"--applies={file}" for file in files), "--", text)
