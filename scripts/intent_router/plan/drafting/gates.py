"""Which tasks wait for a person."""

import re

from intent_router.plan.model import Gate, Task
from intent_router.routing.classify.danger import is_destructive, is_risky_command, is_risky_step

REASONS: dict[Gate, str] = {
    "requested": "the plan asks for it",
    "convergence": "it joins several tasks",
    "review": "it is a review",
    "destructive": "it migrates, deploys or deletes",
    "failures": "it has failed three times or more",
}

_ONLY_WORDS = re.compile(r"(?:document|describe|explain)\b")
_PATH = re.compile(r"(?:^|/)(?:migrations?|migrate|alembic/versions)(?:/|$)")


def gates_of(task: Task) -> tuple[Gate, ...]:
    applies: dict[Gate, bool] = {
        "requested": task.hitl,
        "convergence": len(task.blocked_by) > 1,
        "review": task.type == "review",
        "destructive": _destroys(task),
    }
    return tuple(gate for gate, needed in applies.items() if needed)


def _destroys(task: Task) -> bool:
    title = task.title.lower()
    if is_risky_command(task.acceptance):
        return True
    if task.type in ("review", "research") or _ONLY_WORDS.match(title):
        return False
    if is_risky_step(title) or is_destructive(task.description or ""):
        return True
    return any(_PATH.search(p.lower()) for p in task.scope)
