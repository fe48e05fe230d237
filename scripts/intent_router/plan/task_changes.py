"""Whether a task changed anything in its scope, whoever commits what in the meantime."""

import hashlib
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.verify import changes
from intent_router.contract.verify.fingerprints import fingerprints
from intent_router.plan import scopes
from intent_router.plan.model import Plan, Task
from intent_router.workspace.files import list_files
from intent_router.workspace.git import git, in_repository


def scope_digest(root: Path, task: Task) -> str | None:
    """None for the types of task that need not change a file."""
    if task.type != "implement":
        return None
    scope = scopes.of(task)
    paths = {path for path in _files(root) if scopes.holds(scope, path) and not path.startswith(f"{INTENT_DIR}/")}
    # A file that the scope spells out counts even if git ignores it.
    paths.update(scopes.literal_paths(scope))
    present = (path for path in paths if (root / path).is_file() or (root / path).is_symlink())
    return hashlib.sha256(ascii(fingerprints(root, present)).encode()).hexdigest()[:16]


def with_baseline(root: Path, plan: Plan, id: str) -> Plan:
    """As a task starts. A later attempt keeps the first one's baseline, as its work is still there."""
    task = plan.tasks[id]
    for other in plan.tasks.values():
        before = plan.progress[other.id].scope_before
        if before and other is not task and scopes.overlap(task, other) and before == scope_digest(root, other):
            # It has changed nothing so far, and must not be credited with what this task is about to change.
            plan = plan.with_progress(other.id, scope_before=None)
    return plan.with_progress(id, scope_before=plan.progress[id].scope_before or scope_digest(root, task))


def _files(root: Path) -> set[str]:
    tracked = git(root, "ls-files", "-z").split("\0")[:-1] if in_repository(root) else []
    return {*tracked, *changes.untracked(root)} if tracked else set(list_files(root))
