"""A scratch copy of the project at an earlier commit, where a check can be tried without touching the user's files."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from intent_router.workspace.git import GitFailed, git


@contextmanager
def checkout(root: Path, commit: str) -> Iterator[Path]:
    """The copy gets links to what git ignores, so that a check finds its installed packages."""
    top = Path(git(root, "rev-parse", "--show-toplevel").rstrip("\n")).resolve()
    ignored = git(root, "-C", str(top), "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    # Inside a git hook, these variables would point the checkout at the user's own repository and index.
    local = git(root, "rev-parse", "--local-env-vars").split()
    environment = {name: value for name, value in os.environ.items() if name not in local}
    with TemporaryDirectory(prefix="intent-base-", ignore_cleanup_errors=True) as folder:
        copy = Path(folder).resolve() / top.name
        in_copy = ["-C", str(copy), "-c", f"core.hooksPath={os.devnull}"]
        for arguments in (
            ["clone", "--quiet", "--shared", "--no-checkout", "--origin=user", "--", str(top), str(copy)],
            [*in_copy, "checkout", "--quiet", "--detach", commit],
            # A check may name a branch, such as `origin/main`, which a clone would not have.
            [*in_copy, "fetch", "--quiet", "--update-shallow", "--no-recurse-submodules", "user", "+refs/*:refs/*"],
        ):
            done = subprocess.run(["git", *arguments], env=environment, capture_output=True, errors="replace")
            if done.returncode:
                raise GitFailed(f"can't check out the base: {done.stderr.strip()}")
        for path in ignored.split("\0")[:-1]:
            if "__pycache__" not in path:
                with suppress(OSError):
                    (copy / path).symlink_to(top / path, target_is_directory=path.endswith("/"))
        (start := copy / root.relative_to(top)).mkdir(parents=True, exist_ok=True)
        yield start
