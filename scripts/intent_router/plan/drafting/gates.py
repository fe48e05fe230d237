"""Which tasks wait for a person."""

import re

from intent_router.plan.model import Gate, Task
from intent_router.routing.classify.danger import is_destructive

REASONS: dict[Gate, str] = {
    "requested": "the plan asks for it",
    "convergence": "it joins several tasks",
    "review": "it is a review",
    "destructive": "it migrates, deploys or deletes",
    "failures": "it has failed three times or more",
}

# A step is gated sooner than a request is: any migration, deployment or deletion counts, not only in production.
_STEP = re.compile(
    r"""\b(?:migrat(?:e|es|ing|ions?)|(?:re)?deploy(?:s|ing|ment)?|backfill|roll\ ?out)\b
      | (?:^|\band\ |\bthen\ |[,;:]\ )(?:delete|deleting|drop|truncate|publish|uninstall)\ (?!endpoint|route|button)
      | \bremove\b.{0,40}\b(?:files?|modules?|packages?|users|services?)\b
      | 迁移|部署|上线|마이그레이션|배포
      | (?:删除|删掉|삭제)(?!.{0,12}(?:按钮|功能|接口|时|버튼|기능|api|[ ]시))""",
    re.VERBOSE,
)
_ROUTE = re.compile(r"\bdelete /\S*")
_ONLY_WORDS = re.compile(r"(?:document|describe|explain)\b")
_PATH = re.compile(r"(?:^|/)(?:migrations?|migrate|alembic/versions)(?:/|$)")
_COMMAND = re.compile(
    r"""(?:\b(?:run|make|yarn|pnpm|rails|rake|prisma|artisan|flyway|fly|manage\.py)\ (?:\w+:)?|\./)(?:migrate|deploy)\b
      | \b(?:alembic\ (?:up|down)grade|kubectl\ (?:apply|delete)|terraform\ (?:apply|destroy)|git\ push|npm\ publish)\b
      | \b(?:psql|mysql|sqlite3)\b.{0,200}\b(?:drop|truncate|delete\ from)\b
      | \bgit\ (?:reset\ --hard|clean\ -)
      | \brm\ -(?:rf?|fr)\ (?!["'$.]|/tmp|(?:\S*/)?(?:dist|build|out|target|coverage|tmp|node_modules)\b)""",
    re.VERBOSE,
)


def gates_of(task: Task) -> tuple[Gate, ...]:
    applies: dict[Gate, bool] = {
        "requested": task.hitl,
        "convergence": len(task.blocked_by) > 1,
        "review": task.type == "review",
        "destructive": _destroys(task),
    }
    return tuple(gate for gate, needed in applies.items() if needed)


def _destroys(task: Task) -> bool:
    title = _ROUTE.sub("a route", task.title.lower())
    if _COMMAND.search(task.acceptance.lower()):
        return True
    if task.type in ("review", "research") or _ONLY_WORDS.match(title):
        return False
    if is_destructive(title) or is_destructive(task.description or ""):
        return True
    return bool(_STEP.search(title)) or any(_PATH.search(p.lower()) for p in task.scope)
