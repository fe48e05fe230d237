"""What a graph and each of its tasks must satisfy."""

import re
from collections.abc import Iterator, Sequence

from intent_router.contract.drafting.draft import check_problems
from intent_router.contract.model import Contract
from intent_router.contract.verify.judging import listed
from intent_router.errors import Problem
from intent_router.plan import graph, scopes
from intent_router.plan.browser import touches_interface
from intent_router.plan.model import Plan, Task
from intent_router.routing.team.roles import role_named

_PROSE_WORDS = "the should must is are works passes pass correctly properly manually looks sure that tbd todo"
_ROLE_JOINS = re.compile(r"[+,&/]|\band\b")


def graph_problems(plan: Plan) -> Iterator[Problem]:
    for task in plan.tasks.values():
        if unknown := [id for id in task.blocked_by if id not in plan.tasks]:
            fix = f"name only the plan's ids: {listed(list(plan.tasks))}"
            yield Problem("unknown_dependency", task.id, f"is blocked by {listed(unknown)}, which is no task", fix)
    for cycle in graph.cycles(plan.tasks):
        yield Problem("cycle", cycle[0], f"is in a cycle: {' -> '.join(cycle)}", "remove one of these dependencies")
    if len(last := graph.last_tasks(plan)) > 1:
        fix = "end with one task that verifies the whole, and put these in its `blocked_by`"
        yield Problem("no_last_task", listed(last), "nothing waits for these; one last task must depend on all", fix)


def task_problems(task: Task, contract: Contract, always: Sequence[str]) -> Iterator[Problem]:
    yield from _acceptance_problems(task)
    yield from scope_problems(task, contract, always)
    roles = {role_named("-".join(part.lower().split())) for part in _ROLE_JOINS.split(task.agent_role)}
    if len(roles) > 1 and all(roles):
        yield Problem("two_roles", task.id, f"names several roles: {task.agent_role}", "split it, one role a task")
    if unknown := [id for id in task.covers if not contract.constraint(id)]:
        fix = f"name the contract's ids: {listed([constraint.id for constraint in contract.constraints]) or 'none'}"
        yield Problem("unknown_constraint", task.id, f"covers {listed(unknown)}, which is no constraint", fix)
    if task.browser_acceptance is None and touches_interface(task):
        fix = "add what to open and what must be seen, or the project's defaults in .intent/quality.md"
        yield Problem("no_browser_acceptance", task.id, "touches the interface, and has no `browser_acceptance`", fix)


def scope_problems(task: Task, contract: Contract, always: Sequence[str]) -> Iterator[Problem]:
    for entry in filter(scopes.is_malformed, task.scope):
        fix = "write a file, folder or glob from the workspace's root, such as `src/routes/`"
        yield Problem("bad_pattern", task.id, f"{entry!r} is not a path in this workspace", fix)
    if outside := scopes.outside(task, contract.scope, always):
        fix = "narrow the task's scope, or widen the contract's with `intent emit`"
        yield Problem("out_of_scope", task.id, f"{listed(outside)} is outside the contract's scope", fix)


def _acceptance_problems(task: Task) -> Iterator[Problem]:
    fix = "write a command that exits non-zero until the task is done, such as its test"
    yield from (problem._replace(fix=fix) for problem in check_problems(task.acceptance, task.id))
    if _is_prose(task.acceptance):
        yield Problem("not_a_command", task.id, f"the acceptance `{task.acceptance}` is a description", fix)


def _is_prose(text: str) -> bool:
    """Only what can hardly be a command: no option, path or quote, and a sentence's words."""
    words = re.split(r"[\s,，。]+", text.lower().rstrip(".。"))
    return all(map(str.isalpha, words)) and (not words[0].isascii() or not set(words).isdisjoint(_PROSE_WORDS.split()))
