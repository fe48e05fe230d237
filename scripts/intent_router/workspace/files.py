"""The files of a workspace that are worth reading, and their lines."""

import os
import re
import stat
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from intent_router.errors import BadInput, Problem
from intent_router.workspace.git import GitFailed, git, in_repository
from intent_router.workspace.inputs import read_file
from intent_router.workspace.secrets import is_secret

MAX_FILE_BYTES = 1_000_000
MAX_FILES = 100_000
NARROW_DOWN = "run this in the project's folder (-C DIR); an empty `.intent/config.yaml` there marks the workspace"

_LEFT_OUT_FOLDER = re.compile(
    r"""/(?: \.git | \.hg | \.svn | \.intent
          | node_modules | bower_components | _?vendor(?:ed)? | third[_-]?party | Pods | site-packages | \.yarn
          | \.?venv | \.tox | \.nox | __pycache__ | \.(?:mypy|pytest|ruff)_cache | [^/]*\.egg-info
          | dist | _?_?generated_?_? | \.next | \.nuxt | \.svelte-kit | \.gradle | \.dart_tool | \.terraform
          | target/(?:debug|release|classes) | \.claude/worktrees
          | \.[\w-]+/skills/(?:intent-router|agent-detector|intent-detection) )/""",
    re.VERBOSE,
)
_LEFT_OUT_ENDINGS = (
    *("/intent-router.json", "/plugins/intent-router.js"),  # What our installer writes beside the skills.
    *(".lock", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json", "go.sum"),
    *(".min.js", ".min.mjs", "-min.js", ".min.css", ".bundle.js", ".map"),
    *(".pb.go", "_pb2.py", "_pb2_grpc.py", ".g.dart", ".freezed.dart", ".Designer.cs", ".generated.ts", ".gen.ts"),
)


def list_files(root: Path) -> list[str]:
    """Sorted relative paths, with `/`. Ignored, vendored, built and secret files and our own skills are left out."""
    folder_is_left_out = cache(_folder_is_left_out)
    wanted = (
        path
        for path in _git_files(root) or _walk(root)
        if not (path.endswith(_LEFT_OUT_ENDINGS) or folder_is_left_out(path.rpartition("/")[0]) or is_secret(path))
    )
    paths = list(islice(wanted, MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise BadInput(Problem("too_large", str(root), f"holds more than {MAX_FILES:,} files", NARROW_DOWN))
    return sorted(set(paths))


def inside(root: Path, path: str) -> str | None:
    """Where a path leads once links are followed, relative to the root; None if that is outside it."""
    real = Path(os.path.realpath(root / path))
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else None


def read_text(root: Path, path: str, max_bytes: int = MAX_FILE_BYTES) -> str | None:
    """A file's text; None if it is missing, binary, too large, not a regular file, a secret or outside."""
    real = inside(root, path)
    if real is None or is_secret(real):
        return None
    try:
        status = (root / real).stat()
        if not stat.S_ISREG(status.st_mode) or status.st_size > max_bytes:
            return None
        data = (root / real).read_bytes()
    except OSError:
        return None
    return None if b"\0" in data else data.decode("utf-8-sig", "replace")


def read_saved(root: Path, path: str, limit: int) -> str:
    """A file of ours in `.intent/`, where a cloned repository could have put a link or a FIFO."""
    if inside(root, path) is None or not os.path.isfile(root / path):
        raise BadInput(Problem("unreadable", path, "is not a file in this workspace", "restore it, or remove it"))
    return read_file(root / path, path, limit)


def split_lines(text: str) -> list[str]:
    """Lines as git and editors number them; `str.splitlines` also breaks at a form feed."""
    if "\r" in text:  # Many times quicker than a `replace` that finds nothing.
        text = text.replace("\r\n", "\n")
    return text.removesuffix("\n").split("\n") if text else []


def _folder_is_left_out(folder: str) -> bool:
    return bool(_LEFT_OUT_FOLDER.search(f"/{folder}/"))


def _git_files(root: Path) -> list[str]:
    if not in_repository(root):
        return []
    try:
        return git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")[:-1]
    except GitFailed:
        return []


def _walk(root: Path) -> Iterator[str]:
    from pathspec import GitIgnoreSpec

    rules: dict[str, GitIgnoreSpec] = {}

    def ignored(path: str) -> bool:
        return any(path.startswith(base) and spec.match_file(path[len(base) :]) for base, spec in rules.items())

    for folder, folders, names in os.walk(root):
        base = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        if ".gitignore" in names:
            rules[base] = GitIgnoreSpec.from_lines(split_lines(read_text(root, f"{base}.gitignore") or ""))
        folders[:] = [f for f in folders if not _folder_is_left_out(base + f) and not ignored(f"{base}{f}/")]
        yield from (base + name for name in names if not ignored(base + name))
