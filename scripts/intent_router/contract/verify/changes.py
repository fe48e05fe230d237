"""Which files differ from a commit, as git tells it. Paths are relative to the workspace."""

import os
import stat
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.workspace.files import read_text
from intent_router.workspace.git import commit_of, empty_tree, git

NAMES_ONLY = ("-z", "--name-only", "--no-renames", "--relative")
# The board's page carries this, so that it is known under any name.
BOARD_MARK = '<meta name="generator" content="intent board">'

# Untracked files that running or installing a tool leaves behind, where no .gitignore says so.
_LITTER = (
    *("__pycache__/", ".pytest_cache/", "node_modules/", ".DS_Store", ".*/intent-router.json"),
    *(f".*/skills/{skill}" for skill in ("intent-router", "agent-detector", "intent-detection")),
)
# Claude Code's sandbox mounts /dev/null over these. Seen from outside the sandbox, they are empty files.
_PLACEHOLDERS = (
    *(".bashrc", ".bash_profile", ".zshrc", ".zprofile", ".profile", ".gitconfig", ".gitmodules", ".ripgreprc"),
    *(".mcp.json", ".idea", ".vscode", ".claude"),
)


def differing(root: Path, revision: str) -> set[str]:
    """Each file that is not as in `revision`: committed, staged, unstaged or new, and inside submodules too."""
    files = untracked(root)
    for path in listed_by(root, "diff", *NAMES_ONLY, "--ignore-submodules=none", revision, "--"):
        files |= _in_submodule(root, revision, path) if (root / path / ".git").exists() else {path}
    return files


def uncommitted(root: Path) -> set[str]:
    return without_contracts(differing(root, commit_of(root) or empty_tree(root)))


def untracked(root: Path) -> set[str]:
    paths = listed_by(root, "ls-files", "-z", "--others", "--exclude-standard", *(f"--exclude={p}" for p in _LITTER))
    return {path for path in paths if not _is_litter(root, path)}


def between(root: Path, one: str, other: str) -> set[str]:
    return listed_by(root, "diff", *NAMES_ONLY, one, other, "--")


def without_contracts(paths: set[str]) -> set[str]:
    return {path for path in paths if not path.startswith(f"{INTENT_DIR}/")}


def listed_by(root: Path, *args: str) -> set[str]:
    return {path.rstrip("/") for path in git(root, *args).split("\0") if path}


def _in_submodule(root: Path, revision: str, path: str) -> set[str]:
    """Its files, so that a scope can name one. Where git can't list them, the submodule stands for them."""
    folder = root / path
    then, now = (
        git(root, "rev-parse", "--quiet", "--verify", f"{at}:./{path}", ok=(0, 1)).strip() for at in (revision, "HEAD")
    )
    head = commit_of(folder)
    # A pull moves the recorded commit and leaves the checkout behind, which is no change of the user's.
    if then == now and head and head in _recorded_commits(root, path):
        then = head
    if not then or not commit_of(folder, then):
        return {path}
    return {f"{path}/{file}" for file in differing(folder, then)}


def _recorded_commits(root: Path, submodule: str) -> str:
    return git(root, "log", "--raw", "--no-abbrev", "--format=", "--", f":(literal){submodule}")


def _is_litter(root: Path, path: str) -> bool:
    try:
        status = os.lstat(root / path)
    except OSError:
        return True  # It has gone since git listed it.
    if not stat.S_ISREG(status.st_mode):
        return not (stat.S_ISLNK(status.st_mode) or stat.S_ISDIR(status.st_mode))
    if status.st_size == 0:
        return path.partition("/")[0] in _PLACEHOLDERS
    return path.endswith((".html", ".htm")) and BOARD_MARK in (read_text(root, path, 1 << 26) or "")[:500]
