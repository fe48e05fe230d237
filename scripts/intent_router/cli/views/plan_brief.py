"""The prompt for one task's worker, who knows nothing of the conversation."""

import re
from collections.abc import Iterator
from pathlib import Path

from intent_router.cli.views.contract import said, scope_text
from intent_router.cli.views.decisions import for_brief
from intent_router.cli.views.escaping import block, line
from intent_router.contract.evidence.quotes import excerpt
from intent_router.contract.verify.judging import listed
from intent_router.hook.prompts import BRIEF_MARK
from intent_router.plan import browser, contract_coverage, graph
from intent_router.plan.model import Plan, Task
from intent_router.plan.readiness import PlanState
from intent_router.routing.handoff import Assignment, assign

MOST_UPSTREAM = 20
MOST_QUALITY_LINES = 80


def brief(root: Path, state: PlanState, task: Task) -> tuple[Assignment, str]:
    plan = state.plan
    who = assign(root, task.title, task.type, task.agent_role, task.scope)
    sections = (
        _task(plan, task, who),
        _bounds(task),
        _in_browser(root, task),
        _contract(state, task),
        for_brief(root, plan.intent, task.title, task.scope or state.contract.scope.allow),
        _upstream(plan, task),
        _debate(plan, task),
        _last_failure(plan, task),
        _result_form(task),
    )
    return who, "\n\n".join(filter(None, ("\n".join(section) for section in sections)))


def _task(plan: Plan, task: Task, who: Assignment) -> Iterator[str]:
    yield line(f"{BRIEF_MARK} Task {task.id} of {plan.intent} ({task.type}): {task.title}")
    role = task.agent_role if task.agent_role == who.role else f"{task.agent_role} ({who.role})"
    yield line(f"role: {role} · agent: {who.agent} · model: {who.model}")
    if who.brief and task.type not in ("review", "research"):
        yield who.brief
    yield from block(task.description or "", "")


def _bounds(task: Task) -> Iterator[str]:
    where = line(", ".join(task.scope))
    if task.type in ("review", "research"):
        yield f"Scope: {where or 'the whole workspace'}. Report what you find; write only what the acceptance needs."
    else:
        yield f"Scope: {where or 'what the contract allows'}. Change nothing else; others may be at work beside you."
    yield "Acceptance, which must pass when run from the workspace's root:"
    # A command's spaces and line breaks matter, so it is not folded as other text is.
    yield from ("    " + re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", part) for part in task.acceptance.splitlines())


def _in_browser(root: Path, task: Task) -> Iterator[str]:
    if task.browser_acceptance:
        yield "Browser acceptance, to check in a real browser:"
        yield from (f"- {line(step)}" for step in browser.steps(task.browser_acceptance))
        if quality := browser.project_defaults(root):
            lines = block(quality.text, "  > ")
            yield f"The project's defaults, quoted from {quality.path}:"
            yield from (part[:500] for part in lines[:MOST_QUALITY_LINES])
            if lines[MOST_QUALITY_LINES:]:
                yield "  (read the rest in that file)"


def _contract(state: PlanState, task: Task) -> Iterator[str]:
    contract = state.contract
    yield f"The contract, for the request: {line(contract.request)}"
    yield f"objects: {line('; '.join(contract.objects))}"
    if scope := scope_text(contract):
        yield f"its scope: {line(scope)}"
    for c in contract.constraints:
        marks = ["the user's answer" if c.source == "asked" else c.evidence, c.id in task.covers and "yours to deliver"]
        shown = "; ".join(mark for mark in marks if isinstance(mark, str))
        yield line(f"- {c.id} {said(contract, c)}" + (f" [{shown}]" if shown else ""))
    if changes := contract_coverage.changes(state.plan, contract):
        yield f"The contract changed after this task was written ({line(listed(changes))}); the contract wins."


def _upstream(plan: Plan, task: Task) -> Iterator[str]:
    """The nearest in full; those further back in a line each."""
    done = [id for id in graph.ancestors(plan, [task.id]) if plan.progress[id].status == "done"]
    direct = set(task.blocked_by)
    if done:
        yield "Done before you, quoted from their workers:"
    for id in done[:MOST_UPSTREAM]:
        summary = plan.progress[id].summary or ""
        yield line(f"- {id} {plan.tasks[id].title}")
        yield from block(summary if id in direct else excerpt(summary), "  > ")
    if rest := done[MOST_UPSTREAM:]:
        yield f"- and {len(rest)} more: `intent plan show {plan.intent} --json` has their summaries"


def _debate(plan: Plan, task: Task) -> Iterator[str]:
    stage = graph.stages(plan)
    peers = [id for id in plan.live if id != task.id and stage[id] == stage[task.id]]
    if plan.debate and peers:
        yield "This is a debate. Make your case, challenge each of these, and say what would prove you wrong:"
        for id in peers[:MOST_UPSTREAM]:
            yield line(f"- {id} {plan.tasks[id].title}")
            yield from block(plan.progress[id].summary or "", "  > ")


def _last_failure(plan: Plan, task: Task) -> Iterator[str]:
    progress = plan.progress[task.id]
    if progress.failure:
        yield f"An earlier attempt failed, and its changes are still there; {line(progress.failure)}"
        yield from block(progress.output or "", "  > ")


def _result_form(task: Task) -> Iterator[str]:
    yield "Run no `intent` command: the lead records your result. For a decision or a wider scope, stop and ask."
    yield "End your reply with this result:"
    yield f"    task: {task.id}"
    yield "    status: done | blocked"
    yield "    files: those that you changed"
    if task.browser_acceptance:
        yield "    browser: passed | failed, then what you saw"
    yield "    summary: a few lines on what you did, and what later tasks must know"
