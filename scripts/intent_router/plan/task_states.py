"""A task's states, and the moves between them. Each move gives a new plan, or is refused."""

from collections.abc import Iterator

from intent_router.errors import Problem, Refused, refuse
from intent_router.plan import graph
from intent_router.plan.model import MAX_FAILURES, Plan, Status
from intent_router.plan.readiness import PlanState

_WAYS_ON: dict[Status, tuple[str, str]] = {
    "pending": ("not_started", "claim it first: `intent plan start {intent} {id}`"),
    "running": ("running", "wait for its worker; if that is gone, `intent plan retry {intent} {id}` frees it"),
    "failed": ("failed", "reopen it first: `intent plan retry {intent} {id}`"),
    "done": ("task_finished", "a finished task never changes; add one with `intent plan append {intent} -`"),
    "cancelled": ("task_finished", "a finished task never changes; add one with `intent plan append {intent} -`"),
}


def status_problems(plan: Plan, id: str, *allowed: Status) -> Iterator[Problem]:
    status = plan.progress[plan.task(id).id].status
    if status not in allowed:
        code, fix = _WAYS_ON[status]
        yield Problem(code, id, f"is {status}", fix.format(intent=plan.intent, id=id))


def start(state: PlanState, id: str, now: str) -> Plan:
    plan = state.plan
    refuse(status_problems(plan, id, "pending"))
    if obstacle := state.obstacle(id):
        raise Refused(obstacle)
    attempts = plan.progress[id].attempts + 1
    return plan.with_progress(id, status="running", attempts=attempts, started_at=now, ended_at=None)


def succeed(plan: Plan, id: str, now: str) -> Plan:
    refuse(status_problems(plan, id, "running"))
    return plan.with_progress(id, status="done", ended_at=now, failure=None, output=None, scope_before=None)


def fail(plan: Plan, id: str, now: str, failure: str, output: str | None) -> Plan:
    refuse(status_problems(plan, id, "running"))
    progress = plan.progress[id]
    failures = progress.failures + 1
    plan = plan.with_progress(id, status="failed", ended_at=now, failures=failures, failure=failure, output=output)
    if failures < MAX_FAILURES:
        return plan
    # From here on each attempt needs its own approval, whatever was approved before.
    return plan.with_progress(id, gates=tuple(dict.fromkeys([*progress.gates, "failures"])), approved=False)


def retry(state: PlanState, id: str) -> Plan:
    """Reopen a failed task, or free one whose worker is gone, which counts as no failure."""
    plan = state.plan
    progress = plan.progress[plan.task(id).id]
    if progress.status == "pending" and progress.attempts:
        return plan
    refuse(status_problems(plan, id, "failed", "running"))
    if "failures" in state.closed_gates(id):
        raise Refused(state.approval_needed(id))
    return plan.with_progress(id, status="pending", started_at=None)


def approve(state: PlanState, id: str) -> Plan:
    """Open a task's gates, also ahead of its turn. A task that its failures had stopped is reopened."""
    plan = state.plan
    refuse(status_problems(plan, id, "pending", "failed", "running"))
    if not state.closed_gates(id):
        return plan
    if plan.progress[id].status == "failed":
        plan = plan.with_progress(id, status="pending", started_at=None)
    return plan.with_progress(id, approved=True)


def cancel(plan: Plan, id: str, now: str) -> Plan:
    refuse(status_problems(plan, id, "pending", "failed"))
    plan = plan.with_progress(id, status="cancelled", ended_at=now, scope_before=None)
    if len(graph.last_tasks(plan)) != 1:
        fix = f"change it with `intent plan replace {plan.intent} -`, or retire all the work with `intent close`"
        raise Refused(Problem("no_last_task", id, "is the last task, which verifies the whole", fix))
    return plan
