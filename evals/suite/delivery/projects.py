"""Fresh workspaces: a fixture with shared Node packages, or a public repository at its pinned commit."""

import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from fixtures.build import HERE as FIXTURES
from fixtures.build import build
from intent_router.errors import EnvironmentFailed, Problem
from suite.delivery.tasks import Project


class Sources(NamedTuple):
    """A folder that holds, by project name, each clone and each fixture's packages. What is missing is fetched."""

    folder: Path

    def fetch(self, project: Project) -> Path:
        source = self.folder / project.name
        if project.url and not source.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            _run(self.folder, "git", "clone", "--quiet", project.url, project.name)
        # npm writes this file last.
        if not project.url and not (source / "node_modules" / ".package-lock.json").exists():
            source.mkdir(parents=True, exist_ok=True)
            shutil.copy(FIXTURES / project.name / "package.json", source)
            _run(source, "npm", "install", "--no-audit", "--no-fund")
        return source

    def check_out(self, project: Project, workspace: Path) -> Path:
        source = self.fetch(project)
        if project.url:
            # Not a clone: later commits could hold the answer.
            workspace.mkdir(parents=True)
            _run(workspace, "git", "init", "--quiet", "--initial-branch=main")
            _run(workspace, "git", "pull", "--quiet", "--no-tags", str(source), project.commit)
        else:
            build(project.name, workspace)
            (workspace / "node_modules").symlink_to(source / "node_modules")
            # The fixture ignores a folder of that name, which a link is not.
            (workspace / ".git" / "info").mkdir(exist_ok=True)
            (workspace / ".git" / "info" / "exclude").write_text("/node_modules\n", encoding="utf-8")
        return workspace


def _run(folder: Path, *command: str) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError) as error:
        message = f"`{' '.join(command)}` failed: {str(getattr(error, 'stderr', error)).strip()}"
        fix = "install git and Node 20; without a network, name a folder of full clones with --clones"
        raise EnvironmentFailed(Problem("set_up_failed", str(folder), message, fix)) from error
