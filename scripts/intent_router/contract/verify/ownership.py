"""Whose is each commit that a checkout has gained since the work began: the work's, someone else's, or unknown?"""

import re
from collections import defaultdict
from pathlib import Path
from typing import Literal, NamedTuple

from intent_router.contract.verify.changes import NAMES_ONLY
from intent_router.workspace.git import current_branch, git

Owner = Literal["work", "others", "unknown"]

_SHARED = re.compile(
    r"main|master|trunk|dev(el(op(ment)?)?)?|next|staging|stable|integration|production|releases?([-/].*)?"
)
# The reflog's entries for a commit that was written here. A fetched, rebased or cherry-picked one was not.
_WRITTEN = re.compile(r"commit(?! \(cherry)|revert|am:|[^:]*\((squash|fixup|reword)\)|[^:]*: Merge made")
_DETACHED = "HEAD"


class Commit(NamedTuple):
    id: str
    parents: list[str]
    author: str
    authored: int
    committed: int
    subject: str
    files: frozenset[str]
    # From the reflog: the branch that it was on, and how it got there.
    branch: str
    action: str

    @property
    def identity(self) -> tuple[str, int, str, frozenset[str]]:
        """What a rebase and a cherry-pick keep."""
        return self.author, self.authored, self.subject, self.files


def log(root: Path, *args: str) -> list[Commit]:
    """A merge lists no files."""
    # No path starts with a slash, so that marks the start of a commit.
    output = git(root, "log", "--format=%x00/%H%n%P%n%ae%n%at%n%ct%n%gD%n%gs%n%s", *NAMES_ONLY, *args, "--")
    commits = []
    for entry in output.split("\0/")[1:]:
        header, _, names = entry.partition("\0")
        id, parents, author, authored, committed, ref, action, subject = header.split("\n", 7)
        files = frozenset(filter(None, names.removeprefix("\n").split("\0")))
        branch = ref.partition("@{")[0].removeprefix("refs/heads/")
        commits.append(
            Commit(id, parents.split(), author, int(authored), int(committed), subject, files, branch, action)
        )
    return commits


class Branches:
    """What the clone's branches and reflogs say about `commits`. The work began on the branch `first`."""

    def __init__(self, root: Path, commits: list[Commit], first: str | None) -> None:
        self._root, self._first, self._current = root, first, current_branch(root) or _DETACHED
        self._since = f"--since=@{min(commit.authored for commit in commits)} +0000"
        self.me = git(root, "var", "GIT_AUTHOR_IDENT", ok=(0, 128)).partition("<")[2].partition(">")[0]

        names, defaults = _branches(root)
        self._shared_names = {name for name in names.values() if name in defaults or _SHARED.fullmatch(name)}
        self._own_names = {self._current} | ({first} - self._shared_names if first else set())
        self.shared = [ref for ref, name in names.items() if name in self._shared_names]
        side = [ref for ref, name in names.items() if name not in self._shared_names | self._own_names]

        on_shared = log(root, self._since, *self.shared) if self.shared else []
        self.on_shared = {commit.id for commit in on_shared}
        self._copied_from_shared = {commit.identity for commit in on_shared}
        self._on_side_branch = self._reachable(side)
        self._inherited = self._reachable([self._created_at()])
        self._written_on = self._reflog()

    def owner(self, commit: Commit) -> Owner:
        written_on = self.written_on(commit)
        if written_on & self._own_names:
            return "work"
        inherited = commit.id in self._inherited
        if commit.id in self.on_shared or commit.identity in self._copied_from_shared:
            # The work itself may have reached a shared branch, or have begun on one.
            from_a_side_branch = written_on and not written_on & self._shared_names
            if from_a_side_branch and (inherited or self._current in self._shared_names):
                return "unknown"
            taken_along = inherited or commit.id not in self.on_shared
            return "unknown" if taken_along and self._first in written_on else "others"
        by_a_teammate = not written_on and commit.author != self.me
        if commit.id in self._on_side_branch:
            if by_a_teammate:
                return "unknown" if inherited else "others"
            return "work" if inherited else "unknown"
        return "unknown" if by_a_teammate and not inherited else "work"

    def written_on(self, commit: Commit) -> set[str]:
        return self._written_on.get(commit.id) or self._written_on.get(commit.identity, set())

    def _reachable(self, tips: list[str]) -> set[str]:
        return set(git(self._root, "rev-list", self._since, "--stdin", stdin="".join(f"{t}\n" for t in tips)).split())

    def _created_at(self) -> str:
        """The commit that this branch started with, in this clone."""
        if self._current == _DETACHED:
            return "HEAD"
        entries = git(self._root, "log", "--walk-reflogs", "--format=%H", f"refs/heads/{self._current}", "--")
        return entries.split()[-1] if entries else "HEAD"

    def _reflog(self) -> dict[object, set[str]]:
        """The branches that commits were written on, by id and by identity. A deleted branch reads as `HEAD`."""
        written_on: defaultdict[object, set[str]] = defaultdict(set)
        for entry in log(self._root, "--walk-reflogs", self._since, "HEAD", "--branches"):
            if _WRITTEN.match(entry.action):
                written_on[entry.id].add(entry.branch)
                written_on[entry.identity].add(entry.branch)
        return {key: names - {_DETACHED} or names for key, names in written_on.items()}


def _branches(root: Path) -> tuple[dict[str, str], set[str]]:
    """Each local and remote branch with its plain name, and the names that are set as a default branch."""
    names, defaults = {}, set(git(root, "config", "init.defaultBranch", ok=(0, 1)).split())
    for line in git(root, "for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes").splitlines():
        ref, _, target = line.partition(" ")
        name = re.sub(r"^refs/(heads|remotes/[^/]+)/", "", target or ref)
        if target:
            defaults.add(name)
        else:
            names[ref] = name
    return names, defaults
