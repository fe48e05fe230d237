"""What the work changed since a contract's `base`, as git and the files tell it."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.model import Contract
from intent_router.workspace.files import inside
from intent_router.workspace.git import GitFailed, commit_of, git, in_repository
from intent_router.workspace.pointers import decode, encode

Fingerprints = Mapping[str, str]

MAX_LISTED_PATHS = 1000

# Untracked files that running or installing a tool leaves behind, where no .gitignore says so.
_LITTER = (
    *("__pycache__/", ".pytest_cache/", "node_modules/", ".DS_Store", ".*/intent-router.json"),
    *(f".*/skills/{skill}" for skill in ("intent-router", "agent-detector", "intent-detection")),
)
_USUAL_DEFAULTS = ("main", "master", "trunk", "develop")
_NAMES = ("-z", "--name-only", "--no-renames", "--relative")


def starting_point(root: Path) -> tuple[str | None, Fingerprints]:
    """The commit that the work starts from, and the files that are edited already."""
    if not in_repository(root):
        return None, {}
    try:
        base = commit_of(root) or empty_tree(root)
        return base, folded(fingerprints(root, differing(root, base)))
    except GitFailed:
        return None, {}  # The contract is worth saving without it; `verify` then asks for --base.


def empty_tree(root: Path) -> str:
    return git(root, "hash-object", "-t", "tree", "--stdin").strip()


def differing(root: Path, revision: str) -> set[str]:
    """Each file outside `.intent/` that is not as in `revision`: committed, staged, unstaged or new."""
    return {path for path in differing_anywhere(root, revision) if not path.startswith(f"{INTENT_DIR}/")}


def differing_anywhere(root: Path, revision: str) -> set[str]:
    return untracked(root) | _paths(root, "diff", *_NAMES, revision, "--")


def uncommitted(root: Path) -> set[str]:
    return differing(root, commit_of(root) or empty_tree(root))


def untracked(root: Path) -> set[str]:
    return _paths(root, "ls-files", "-z", "--others", "--exclude-standard", *(f"--exclude={p}" for p in _LITTER))


def delivery(root: Path, base: str, *, merged: bool = False) -> set[str]:
    """The files changed since `base`, less what the default branch brought.

    `merged` is for a `base` given by hand, when the work may itself have reached the default branch.
    """
    return differing(root, base) - _brought(root, base, merged)


def own_work(root: Path, contract: Contract, changed: set[str]) -> set[str]:
    """Of the changed files, those that were neither edited before the contract's ROUTE nor left by its checks."""
    not_work = still_as(root, contract.edited_before, changed) | still_as(root, contract.left_by_checks, changed)
    return changed - not_work


def fingerprints(root: Path, paths: Iterable[str]) -> dict[str, str]:
    return {encode(path): _fingerprint(root, path) for path in sorted(paths)}


def changed_since(root: Path, recorded: Fingerprints) -> list[str]:
    files = ((decode(key), was) for key, was in recorded.items() if not key.endswith("/"))
    return [path for path, was in files if _fingerprint(root, path) != was]


def still_as(root: Path, recorded: Fingerprints, paths: set[str]) -> set[str]:
    """Which of `paths` are as they were recorded, one by one or as a folder."""
    same: set[str] = set()
    for key, was in recorded.items():
        name = decode(key)
        if key.endswith("/"):
            within = [path for path in paths if path.startswith(name)]
            if _digest(fingerprints(root, within)) == was:
                same.update(within)
        elif name in paths and _fingerprint(root, name) == was:
            same.add(name)
    return same


def _brought(root: Path, base: str, merged: bool) -> set[str]:
    """The files that differ from `base` only because the default branch was merged in, or rebased onto."""
    head, start = commit_of(root), commit_of(root, base)
    branch = git(root, "symbolic-ref", "--quiet", "HEAD", ok=(0, 1)).strip()
    default = _default_branch(root)
    if not head or not start or not default or default == branch:
        return set()
    upstream = git(root, "merge-base", head, default, ok=(0, 1)).strip()
    fork = git(root, "merge-base", start, upstream, ok=(0, 1)).strip() if upstream else ""
    if fork in ("", upstream) or (merged and upstream == head):
        return set()

    # Work that was pushed or merged is on the default branch as well. Only the branch's reflog knows it for ours.
    reflog = git(root, "log", "--walk-reflogs", "--format=%H %gs", branch, "--").splitlines() if branch else ()
    made_here = [line.split()[0] for line in reflog if line.partition(" ")[2].startswith(("commit", "cherry-pick"))]
    since_base = set(git(root, "rev-list", "--stdin", stdin="\n".join([*made_here, f"^{start}", ""])).split())
    unmerged = git(root, "rev-list", "--cherry-pick", "--right-only", f"{start}...{head}", f"^{upstream}").split()
    ours = _touched(root, [*since_base.intersection(made_here), *unmerged]) | differing(root, head)
    theirs = _paths(root, "diff", *_NAMES, fork, upstream, "--")
    # A file that both sides changed before the work began differs from upstream through no fault of the work.
    earlier = _paths(root, "diff", *_NAMES, fork, start, "--")
    return theirs - ours - (differing(root, upstream) - earlier)


def _default_branch(root: Path) -> str | None:
    """A remote's, `origin` first; else the local one."""
    remotes = sorted(git(root, "remote").split(), key=lambda remote: remote != "origin")
    names = [*git(root, "config", "init.defaultBranch", ok=(0, 1)).split(), *_USUAL_DEFAULTS]
    wanted = [f"refs/remotes/{remote}/{name}" for remote in remotes for name in ("HEAD", *names)]
    wanted += [f"refs/heads/{name}" for name in names]
    present = git(root, "for-each-ref", "--format=%(refname)", *wanted).split()
    return next((ref for ref in wanted if ref in present), None)


def _touched(root: Path, commits: list[str]) -> set[str]:
    if not commits:
        return set()
    return _paths(root, "log", "--stdin", "--no-walk", "--no-merges", "--format=", *_NAMES, stdin="\n".join(commits))


def _paths(root: Path, *args: str, stdin: str = "") -> set[str]:
    return {path.rstrip("/") for path in git(root, *args, stdin=stdin).split("\0") if path}


def _fingerprint(root: Path, path: str) -> str:
    """The same on a checkout with either line ending."""
    file, digest = root / path, hashlib.sha256()
    if file.is_symlink():
        digest.update(os.fsencode(os.readlink(file)))
    elif inside(root, path) is None or not file.exists():
        return "deleted"
    elif file.is_file():
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block.replace(b"\r", b""))
    return digest.hexdigest()[:12]


def _digest(prints: Fingerprints) -> str:
    return hashlib.sha256(repr(sorted(prints.items())).encode()).hexdigest()[:12]


def folded(prints: dict[str, str]) -> dict[str, str]:
    """An unignored build folder must not bury the contract: past the limit, the fullest folders get one entry."""
    sizes = Counter(key[: key.index("/") + 1] for key in prints if "/" in key)
    for folder, _ in sizes.most_common():
        if len(prints) <= MAX_LISTED_PATHS:
            break
        within = {key: prints.pop(key) for key in list(prints) if key.startswith(folder)}
        prints[folder] = _digest(within)
    return prints
