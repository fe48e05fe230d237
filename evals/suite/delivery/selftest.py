"""Check that a task's hidden tests tell a good delivery from a naive one, and from none."""

import tempfile
from pathlib import Path

from suite.delivery.hidden import run_hidden
from suite.delivery.projects import Sources
from suite.delivery.tasks import Task, apply_solution


def failures(task: Task, sources: Sources, solution: str) -> list[str]:
    """The tests that `reference`, `naive` or `untouched` fails."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = sources.check_out(task.project, Path(folder, "workspace"))
        if solution != "untouched":
            apply_solution(task, solution, workspace)
        return [name for name, ok in run_hidden(task, workspace, Path(folder, "log")).items() if not ok]


def check(task: Task, sources: Sources) -> tuple[bool, str]:
    failed = {solution: failures(task, sources, solution) for solution in ("reference", "naive", "untouched")}
    # Failing everything would also be what a broken solution, or a broken test file, looks like.
    sound = (
        not failed["reference"]
        and 0 < len(failed["naive"]) < len(task.tests)
        and bool(failed["untouched"])
        and all(task.tests[name] != "kept" for name in failed["untouched"])
    )
    lines = [f"  {solution} fails: {'; '.join(names) or 'nothing'}" for solution, names in failed.items()]
    return sound, "\n".join([f"{task.name}: {'ok' if sound else 'UNSOUND'}", *lines])
