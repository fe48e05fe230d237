"""What the gate judges: a pull request with any uncommitted work, or the staged changes."""

import re
from pathlib import Path
from typing import NamedTuple

from intent_router.contract.verify import changes
from intent_router.errors import BadInput, Problem
from intent_router.workspace.files import read_text
from intent_router.workspace.git import commit_of, empty_tree, git, in_repository, text_at

_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? ", re.MULTILINE)


class Change(NamedTuple):
    root: Path
    # The commit that it starts from.
    fork: str
    files: set[str]
    # The changed files in `.intent/`, which are not among `files`.
    bookkeeping: set[str]
    staged: bool = False

    def text_before(self, path: str) -> str:
        """Empty if the file is new."""
        return text_at(self.root, self.fork, path) or ""

    def text_now(self, path: str) -> str | None:
        return text_at(self.root, "", path) if self.staged else read_text(self.root, path)

    def touches(self, path: str, first: int, last: int) -> bool:
        """Whether these lines, numbered as before the change, were edited, removed or split."""
        options = ["-U0", "--no-ext-diff", "--no-textconv", "--no-renames", "--ignore-cr-at-eol"]
        if self.staged:
            options.append("--cached")
        diff = git(self.root, "diff", *options, self.fork, "--", f":(literal){path}")
        hunks = ((int(start), int(count or 1)) for start, count in _HUNK.findall(diff))
        return any(at <= last and first < at + count if count else first <= at < last for at, count in hunks)


def staged_change(root: Path) -> Change:
    """A merge brings other people's contracts and files, so it counts as no change."""
    _require_repository(root, "--staged")
    fork = commit_of(root) or empty_tree(root)
    merging = commit_of(root, "MERGE_HEAD")
    paths = set() if merging else changes.listed_by(root, "diff", "--cached", *changes.NAMES_ONLY, fork, "--")
    files = changes.without_contracts(paths)
    return Change(root, fork, files, paths - files, staged=True)


def change_since(root: Path, base: str) -> Change:
    _require_repository(root, "--base")
    commit, head, merging = commit_of(root, base), commit_of(root), commit_of(root, "MERGE_HEAD")
    if base == "HEAD" and merging:
        return staged_change(root)  # A pre-commit hook from before there was --staged.
    tips = filter(None, (head, merging))
    fork = git(root, "merge-base", commit, *tips, ok=(0, 1)).strip() if commit and head else ""
    if base == "HEAD" and head is None:
        fork = empty_tree(root)
    if not fork:
        branch = base.removeprefix("origin/")
        message = "shares no commit with HEAD in this clone" if commit else "is not a commit in this clone"
        fix = (
            f"run `git fetch origin {branch}:refs/remotes/origin/{branch}`, with --unshallow in a shallow clone; "
            "in GitHub Actions, check out with `fetch-depth: 0`"
        )
        raise BadInput(Problem("missing_base", base, message, fix))
    paths = changes.differing(root, fork)
    if commit and commit != fork:
        # What a squash or a cherry-pick brought from the base is there already.
        paths &= changes.differing(root, commit)
    files = changes.without_contracts(paths)
    return Change(root, fork, files, paths - files)


def _require_repository(root: Path, flag: str) -> None:
    if not in_repository(root):
        raise BadInput(Problem("missing_base", flag, "this workspace has no git history", f"leave {flag} out"))
