"""A pull request: what differs from the point where it left its base, uncommitted work included."""

import re
from pathlib import Path
from typing import NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.model import Contract
from intent_router.contract.storage.spec import parse_spec
from intent_router.contract.storage.summaries import SUFFIX
from intent_router.contract.verify import changes
from intent_router.errors import BadInput, IntentError, Problem
from intent_router.workspace.git import commit_of, git, in_repository

_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? ", re.MULTILINE)


class Change(NamedTuple):
    root: Path
    fork: str
    files: set[str]
    contracts: list[str]

    def text_before(self, path: str) -> str:
        """Empty if the file is new."""
        return git(self.root, "cat-file", "blob", f"{self.fork}:./{path}", ok=(0, 128)).removeprefix("\ufeff")

    def contract_before(self, path: str) -> Contract | None:
        try:
            return parse_spec(self.text_before(path), path).contract
        except IntentError:
            return None  # It is new, or was broken already.

    def touches(self, path: str, first: int, last: int) -> bool:
        """Whether these lines, numbered as before the change, were edited, removed or split."""
        options = ("-U0", "--no-ext-diff", "--no-textconv", "--no-renames", "--ignore-cr-at-eol")
        diff = git(self.root, "diff", *options, self.fork, "--", f":(literal){path}")
        hunks = ((int(start), int(count or 1)) for start, count in _HUNK.findall(diff))
        return any(at <= last and first < at + count if count else first <= at < last for at, count in hunks)


def change_since(root: Path, base: str) -> Change:
    if not in_repository(root):
        raise BadInput(Problem("missing_base", base, "this workspace has no git history", "leave --base out"))
    commit, head = commit_of(root, base), commit_of(root)
    if base == "HEAD" and head is None:
        fork = changes.empty_tree(root)  # The pre-commit hook, at the first commit.
    else:
        fork = git(root, "merge-base", commit, head, ok=(0, 1)).strip() if commit and head else ""
    if not fork:
        branch = base.removeprefix("origin/")
        message = "shares no commit with HEAD in this clone" if commit else "is not a commit in this clone"
        fix = (
            f"run `git fetch origin {branch}:refs/remotes/origin/{branch}`, with --unshallow in a shallow clone; "
            "in GitHub Actions, check out with `fetch-depth: 0`"
        )
        raise BadInput(Problem("missing_base", base, message, fix))
    paths = changes.differing_anywhere(root, fork)
    ours = {path for path in paths if path.startswith(f"{INTENT_DIR}/")}
    return Change(root, fork, paths - ours, sorted(path for path in ours if path.endswith(SUFFIX)))
