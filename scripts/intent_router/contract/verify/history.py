"""Which files the work changed since its base, told apart from what merges, rebases and other branches brought.

Each commit since the base gets an owner. The newest commits that hold none of the work are its *starts*: the base
itself, or after a merge the base and the merged branch. A file is the work's if it differs from its start, and no one
else's commit explains that.
"""

import time
from collections.abc import Collection, Mapping
from pathlib import Path

from intent_router.contract.model import Contract
from intent_router.contract.storage.store import path_of
from intent_router.contract.verify import changes
from intent_router.contract.verify.ownership import Branches, Commit, Owner, log
from intent_router.contract.verify.scope import permits
from intent_router.workspace.git import commit_of, empty_tree, git
from intent_router.workspace.pointers import decode


def changed_since(root: Path, base: str, contract: Contract, *, named: bool) -> tuple[dict[str, str], set[str]]:
    """The changed files, each with a commit that holds it as it was; and which of them may be someone else's.

    A base that the user `named` settles every doubt.
    """
    head, merging = commit_of(root), commit_of(root, "MERGE_HEAD")
    tips = [tip for tip in (head, merging) if tip]
    since = [f"^{base}"] if commit_of(root, base) else []
    if not head or tips == [base]:
        return dict.fromkeys(changes.differing(root, base), base), set()

    commits = log(root, "--topo-order", "--reverse", *tips, *since)
    rewritten, dropped = _earlier_commits(root, base, head) if since else (set(), set())
    owners, shared = _owners(root, commits, contract, named, moved=bool(dropped))
    owners |= dict.fromkeys(rewritten, "others")
    starts, on_top = _starts(root, tips, commits, owners)

    def touched_by(owner: Owner, among: list[Commit] = commits) -> set[str]:
        return {path for commit in among if owners[commit.id] == owner for path in commit.files}

    edited = set() if merging else changes.differing(root, head)
    ours, doubtful = touched_by("work") | edited, touched_by("unknown")
    differing, merged = _differing(root, starts)
    explained = merged | touched_by("others", on_top)
    claimed = ours | doubtful
    files = {p: start for p, start in differing.items() if _within(p, claimed) or not _within(p, explained)}
    unknown = {path for path in files if _within(path, doubtful) and not _within(path, ours)}

    if dropped:
        # The base's own commits may have been amended or squashed into the work's.
        still_different = changes.differing(root, base)
        files = {p: base if p in dropped else at for p, at in files.items() if p not in dropped or p in still_different}
        unknown |= dropped & changes.between(root, _fork(root, [base, head]), starts[0]) - edited
    unknown |= _copied(root, shared, head, files, path_of(contract.intent))
    return files, set() if named else unknown


def _earlier_commits(root: Path, base: str, head: str) -> tuple[set[str], set[str]]:
    """If the base is no longer in the history: its commits as a rebase rewrote them, and the files of its others."""
    if _fork(root, [base, head]) == base:
        return set(), set()
    marked = git(root, "rev-list", "--cherry-mark", "--right-only", f"{base}...{head}").split()
    lost = log(root, "--cherry-pick", "--left-only", f"{base}...{head}")
    return {id[1:] for id in marked if id.startswith("=")}, {path for commit in lost for path in commit.files}


def _owners(
    root: Path, commits: list[Commit], contract: Contract, named: bool, *, moved: bool
) -> tuple[dict[str, Owner], list[str]]:
    """Each commit's owner, and the shared branches. A checkout that `moved` off the base may hold older work."""
    if not commits:
        return {}, []
    branches = Branches(root, commits, contract.branch and decode(contract.branch))
    owners = {commit.id: branches.owner(commit) for commit in commits}
    # If the contract came from another clone, its work may have too, and no reflog here can tell.
    fetched = [commit for commit in commits if owners[commit.id] == "others" and not branches.written_on(commit)]
    authors = {commit.author for commit in fetched if path_of(contract.intent) in commit.files}
    suspects = {c.id: c.files for c in fetched if authors and c.author in {*authors, branches.me}}
    if any(permits(contract.scope, path) for path in changes.without_contracts(set().union(*suspects.values()))):
        owners |= dict.fromkeys(suspects, "unknown")
    for commit in commits:
        if named and (commit.id not in branches.on_shared or commits[-1].id in branches.on_shared):
            owners[commit.id] = "work"
        elif owners[commit.id] == "work" and moved and _stamp(commit.committed) < (contract.routed_at or ""):
            owners[commit.id] = "unknown"
    return owners, branches.shared


def _starts(
    root: Path, tips: list[str], commits: list[Commit], owners: Mapping[str, Owner]
) -> tuple[list[str], list[Commit]]:
    """The newest commits that hold none of the work, newest first; and all the commits that hold some."""
    holding: dict[str, Commit] = {}
    for commit in commits:
        if owners[commit.id] != "others" or any(parent in holding for parent in commit.parents):
            holding[commit.id] = commit
    edges = [*tips, *(parent for commit in reversed(holding.values()) for parent in commit.parents)]
    clean = list(dict.fromkeys(id for id in edges if id not in holding))
    newest = git(root, "merge-base", "--independent", *clean).split() if len(clean) > 1 else clean
    return [id for id in clean if id in newest] or [empty_tree(root)], list(holding.values())


def _differing(root: Path, starts: list[str]) -> tuple[dict[str, str], set[str]]:
    """The files that differ from every start that changed them; and those which several starts changed."""
    differing = {start: changes.differing(root, start) for start in starts}
    if len(starts) == 1:
        return dict.fromkeys(differing[starts[0]], starts[0]), set()
    fork = _fork(root, starts)
    changed = {start: changes.between(root, fork, start) for start in starts}
    files, merged = {}, set()
    for path in set().union(*differing.values()):
        changers = [start for start in starts if _within(path, changed[start])]
        if all(path in differing[start] for start in changers or starts):
            files[path] = (changers or starts)[0]
        if len(changers) > 1:
            merged.add(path)
    return files, merged


def _copied(root: Path, shared: list[str], head: str, files: Collection[str], contract_file: str) -> set[str]:
    """Files that are just as on a shared branch that is not merged: a squash leaves no sign of who copied whom."""
    copied: set[str] = set()
    for branch in shared if files else ():
        theirs = changes.between(root, _fork(root, [head, branch]), branch)
        if contract_file not in theirs and not theirs.isdisjoint(files):
            copied |= theirs - changes.listed_by(root, "diff", *changes.NAMES_ONLY, branch, "--")
    return copied


def _fork(root: Path, commits: list[str]) -> str:
    return git(root, "merge-base", "--octopus", *commits, ok=(0, 1)).strip() or empty_tree(root)


def _stamp(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def _within(path: str, paths: set[str]) -> bool:
    """A commit lists a submodule, and not the files in it."""
    while path and path not in paths:
        path = path.rpartition("/")[0]
    return bool(path)
