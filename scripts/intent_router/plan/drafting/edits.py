"""A draft's tasks join a plan. What is finished never changes, and the graph stays valid."""

from collections.abc import Iterator
from dataclasses import replace

from intent_router.contract.storage.invariants import repeated
from intent_router.contract.verify.judging import listed
from intent_router.errors import Problem, refuse
from intent_router.plan import graph
from intent_router.plan.browser import touches_interface
from intent_router.plan.contract_coverage import terms_of
from intent_router.plan.drafting import graph_rules
from intent_router.plan.drafting.draft import Draft, require_within_limit
from intent_router.plan.drafting.gates import gates_of
from intent_router.plan.model import MAX_FAILURES, Plan, Progress, Task
from intent_router.plan.readiness import PlanState
from intent_router.plan.task_states import status_problems


def append(state: PlanState, draft: Draft) -> Plan:
    """A new plan is an empty one with its draft appended."""
    plan = state.plan
    fix = f"give it a new id, or change that task with `intent plan replace {plan.intent} -`"
    taken = [Problem("duplicate_id", t.id, "is in the plan already", fix) for t in draft.tasks if t.id in plan.tasks]
    return _joined(state, draft, [task for task in draft.tasks if task.id not in plan.tasks], taken)


def replace_tasks(state: PlanState, draft: Draft) -> Plan:
    """Put tasks in the place of those with their ids. New tasks may come along, for them to depend on."""
    plan = state.plan
    known = [task.id for task in draft.tasks if task.id in plan.tasks]
    if draft.tasks and not known:
        plan.task(draft.tasks[0].id)
    fixed = [problem for id in known for problem in status_problems(plan, id, "pending", "failed")]
    tasks = [_with_inbound(task, plan.tasks.get(task.id)) for task in draft.tasks]
    return _joined(state, draft, tasks, fixed)


def with_browser_defaults(draft: Draft) -> Draft:
    """For a project that has defaults: they stand in for a missing `browser_acceptance`."""
    lacking = {task.id for task in draft.tasks if task.browser_acceptance is None and touches_interface(task)}
    tasks = [replace(task, browser_acceptance=True) if task.id in lacking else task for task in draft.tasks]
    return draft._replace(tasks=tasks)


def notices(plan: Plan, draft: Draft) -> Iterator[str]:
    """What the plan does otherwise than its drafter may expect."""
    yield from draft.hidden
    derived = set(map(tuple, graph.edges(plan)))
    if ignored := [" -> ".join(edge) for edge in draft.edges if edge not in derived]:
        yield f"`edges` come from `blocked_by`, which does not have {listed(ignored)}"
    if draft.debate and graph.strategy(plan) != "debate":
        yield "a debate needs tasks side by side; these run one after another"
    if unbounded := [task.id for task in draft.tasks if task.type == "implement" and not task.scope]:
        yield f"{listed(unbounded)}: with no scope, an `implement` task overlaps every other scope"
    if unseen := [task.id for task in draft.tasks if task.browser_acceptance is False and touches_interface(task)]:
        yield f"{listed(unseen)}: touches the interface with no check in a browser; tell the user"


def _joined(state: PlanState, draft: Draft, tasks: list[Task], earlier: list[Problem]) -> Plan:
    old = state.plan
    plan = replace(
        old,
        tasks={**old.tasks, **{task.id: task for task in tasks}},
        progress={**old.progress, **{task.id: _progress_for(task, old) for task in tasks}},
        debate=old.debate or draft.debate,
        terms=terms_of(state.contract),
    )
    require_within_limit(len(plan.tasks), "the draft")
    problems = [*draft.problems, *earlier]
    for id in repeated(task.id for task in draft.tasks):
        problems.append(Problem("duplicate_id", id, "is the id of several tasks", "give each its own"))
    for task in tasks:
        problems += graph_rules.task_problems(task, state.contract, state.config.always_allow)
    refuse([*problems, *graph_rules.graph_problems(plan)])
    return plan


def _with_inbound(task: Task, old: Task | None) -> Task:
    """A replacement keeps the old task's dependencies, and a gate that was asked for."""
    if old is None:
        return task
    blocked_by = tuple(dict.fromkeys([*old.blocked_by, *task.blocked_by]))
    return replace(task, blocked_by=blocked_by, hitl=task.hitl or old.hitl)


def _progress_for(task: Task, plan: Plan) -> Progress:
    old = plan.tasks.get(task.id)
    if old is None:
        return Progress(gates=gates_of(task))
    progress = plan.progress[task.id]
    if task == old:
        return progress
    # An approval was for the old task. Its failures stay, or rewording a task would get round their gate.
    return replace(
        progress,
        status="pending",
        gates=(*gates_of(task), "failures") if progress.failures >= MAX_FAILURES else gates_of(task),
        approved=False,
        started_at=None,
        scope_before=progress.scope_before if task.scope == old.scope else None,
    )
