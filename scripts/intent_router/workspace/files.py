"""The files of a workspace that are worth reading, and their lines."""

import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path

from intent_router.workspace.git import GitFailed, git, in_repository
from intent_router.workspace.secrets import is_secret

MAX_FILE_BYTES = 1_000_000

_LEFT_OUT = re.compile(
    r"""(^|/)(\.git|\.intent|node_modules|vendor|third_party|__pycache__|\.venv|venv|\.tox|\.next)/
      | (^|/)\.[\w-]+/skills/(intent-router|agent-detector|intent-detection)(/|$)
      | \.min\.(js|css)$ | \.map$ | \.lock$ | (^|/)(package-lock\.json|pnpm-lock\.yaml|go\.sum)$""",
    re.VERBOSE,
)


def list_files(root: Path) -> list[str]:
    """Sorted relative paths, with `/`. Ignored, vendored and secret files and our own skills are left out."""
    paths = _git_files(root) or _walk(root)
    return sorted({path for path in paths if not _LEFT_OUT.search(path) and not is_secret(path)})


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


def split_lines(text: str) -> list[str]:
    """Lines as git and editors number them; `str.splitlines` also breaks at a form feed."""
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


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
        folders[:] = [f for f in folders if not _LEFT_OUT.search(f"{base}{f}/") and not ignored(f"{base}{f}/")]
        yield from (base + name for name in names if not ignored(base + name))
