"""A scratch copy of the project at an earlier commit, where a check can be tried without touching the user's files."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from intent_router.workspace.git import git, without_repository_variables

# What was built from today's code must not be seen by the earlier code, nor overwritten by it.
_BUILT = re.compile(r"dist|build|out|target|\.next|\.tox|.*cache_*|\.?coverage.*|.*\.(pyc|log|xml|tsbuildinfo)")


@contextmanager
def checkout(root: Path, commit: str) -> Iterator[tuple[Path, dict[str, str]]]:
    """The copy's root, and the variables for a check there. Links to what git ignores give it the installed tools."""
    top = Path(git(root, "rev-parse", "--show-toplevel").rstrip("\n")).resolve()
    ignored = git(top, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    with TemporaryDirectory(prefix="intent-base-", ignore_cleanup_errors=True) as folder:
        copy, env = Path(folder).resolve() / top.name, without_repository_variables()
        git(top, "clone", "--quiet", "--shared", "--no-checkout", "--origin=user", "--", str(top), str(copy), env=env)
        git(copy, "config", "core.hooksPath", os.devnull, env=env)
        git(copy, "checkout", "--quiet", "--detach", commit, env=env)
        # A check may name a branch, such as `origin/main`, which a clone would not have.
        git(copy, "fetch", "--quiet", "--update-shallow", "--no-recurse-submodules", "user", "+refs/*:refs/*", env=env)
        for path in map(Path, ignored.split("\0")[:-1]):
            if not _BUILT.fullmatch(path.name):
                _link(top / path, copy / path)
        (start := copy / root.relative_to(top)).mkdir(parents=True, exist_ok=True)

        # An editable install would import today's code, and uv would point the user's environment at the copy.
        projects = git(copy, "ls-files", "-z", "*pyproject.toml", "*setup.py", env=env).split("\0")[:-1]
        folders = [(copy / project).parent for project in projects]
        sources = [str(folder / "src" if (folder / "src").is_dir() else folder) for folder in folders]
        given = env.get("PYTHONPATH", "").replace(str(top), str(copy))
        yield start, {"PYTHONPATH": os.pathsep.join(filter(None, [given, *sources])), "UV_NO_SYNC": "1"}


def _link(source: Path, link: Path) -> None:
    """`node_modules` is linked entry by entry, so that a workspace's own packages lead into the copy."""
    with suppress(OSError):
        if source.is_symlink():
            link.symlink_to(source.readlink(), source.is_dir())
        elif source.name == "node_modules" or source.name.startswith("@"):
            link.mkdir()
            for entry in source.iterdir():
                _link(entry, link / entry.name)
        else:
            link.symlink_to(source, source.is_dir())
