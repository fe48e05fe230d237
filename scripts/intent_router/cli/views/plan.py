"""A plan's state in a few lines, ending with the next step; and the same as JSON."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timezone

from intent_router.cli.command import Result
from intent_router.cli.views.escaping import line
from intent_router.contract.storage.codec import Data
from intent_router.contract.verify.judging import listed
from intent_router.plan import codec, contract_coverage, graph
from intent_router.plan.execution import execution_of, wants_team
from intent_router.plan.model import MAX_AT_ONCE, Plan, Progress
from intent_router.plan.readiness import PlanState, contract_problem
from intent_router.routing.team.advice import TEAMS_VARIABLE

STRATEGIES = {
    "sequential": "sequential",
    "fan_out": "parallel fan-out",
    "team": "mixed, for a team",
    "debate": "debate",
}

_WAYS = {
    "solo": "in this session, one task after another (a brief's agent and model apply only in a subagent)",
    "subagents": "a subagent for each ready task, side by side; without subagents, one task after another yourself",
    "team": f"as an agent team of at most {MAX_AT_ONCE}, which you lead",
}
_MOST_LISTED = 10


def result(state: PlanState, opening: Iterable[str], notices: Iterable[str] = ()) -> Result:
    notes = list(notices)
    lines = [*opening, *(f"note: {line(note)}" for note in notes), *situation(state), next_step(state)]
    return Result(as_json(state) | ({"notices": notes} if notes else {}), "\n".join(lines))


def as_json(state: PlanState) -> Data:
    plan = state.plan
    stored = codec.to_data(plan, state.config.waive_gates)
    for id in state.running:
        stored["tasks"][id]["running_seconds"] = _seconds_running(plan.progress[id])
    return {
        **{key: stored[key] for key in ("intent", "dag", "tasks", "level")},
        "ready": state.ready,
        "needs_approval": state.awaiting,
        "complete": plan.complete,
        "strategy": graph.strategy(plan),
        "execution": execution_of(plan, os.environ),
        "fallback": _fallback(plan),
        "critical_path": graph.critical_path(plan),
        "uncovered": contract_coverage.uncovered(plan, state.contract),
        "contract_changes": contract_coverage.changes(plan, state.contract),
        "next": next_step(state).removeprefix("Next: "),
    }


def headline(state: PlanState) -> str:
    return f"Plan {state.plan.intent}: {tally(state.plan)}"


def tally(plan: Plan) -> str:
    counts = Counter(progress.status for progress in plan.progress.values())
    others = [f"{counts[status]} {status}" for status in ("running", "failed", "cancelled") if counts[status]]
    return ", ".join([f"{counts['done']} of {len(plan.live)} tasks done", *others])


def how_to_run(state: PlanState) -> Iterator[str]:
    plan = state.plan
    if not plan.complete:
        strategy = graph.strategy(plan)
        yield f"strategy: {STRATEGIES[strategy]}, level {plan.level}; run it: {_WAYS[execution_of(plan, os.environ)]}"
        if fallback := _fallback(plan):
            yield f"tell the user once: {fallback}"


def coverage(state: PlanState) -> Iterator[str]:
    if uncovered := contract_coverage.uncovered(state.plan, state.contract):
        yield f"uncovered: no task `covers` {listed(uncovered)}"


def contract_notice(state: PlanState) -> Iterator[str]:
    if changes := contract_coverage.changes(state.plan, state.contract):
        yield (
            f"! The contract changed since this plan was drawn: {line(listed(changes))}. Bring the plan in line with "
            f"`intent plan replace` or `append`, or run `intent plan sync {state.plan.intent}` if it still fits."
        )


def situation(state: PlanState) -> Iterator[str]:
    """What is going on, and what is up next. Tasks that merely wait for others are left to `plan show`."""
    plan = state.plan
    yield from contract_notice(state)
    for id in state.running:
        yield line(f"running for {running_time(plan.progress[id])}: {id} {plan.tasks[id].title}")
    for id in plan.having("failed")[:_MOST_LISTED]:
        progress = plan.progress[id]
        yield line(f"failed ({progress.failures}x): {id} {plan.tasks[id].title}; {progress.failure}")
    for id in state.awaiting[:_MOST_LISTED]:
        yield line(f"needs approval: {id} {plan.tasks[id].title} ({state.why_gated(id)})")
    yield from (line(f"ready: {id} {plan.tasks[id].title}") for id in state.ready)
    if held := [id for id in state.unblocked if id not in state.ready and not state.closed_gates(id)]:
        yield f"held back: {listed(held)} (overlapping scope, scope outside the contract's, or {MAX_AT_ONCE} at once)"


def next_step(state: PlanState) -> str:
    plan, intent = state.plan, state.plan.intent
    failed = [id for id in plan.having("failed") if not state.closed_gates(id)]
    if problem := contract_problem(state.contract):
        return f"Next: the contract {problem.message}; {problem.fix}."
    if state.contract.finished:
        return "Next: nothing; the contract is verified."
    if plan.complete:
        return f"Next: `intent verify {intent} -`, with the verdicts. Until it passes, the work is not done."
    if failed:
        return f"Next: `intent plan retry {intent} {failed[0]}`, then start it again; or `plan replace` it."
    if ready := state.ready:
        others = f", and the same for {', '.join(ready[1:])}" if ready[1:] else ""
        return f"Next: `intent plan start {intent} {ready[0]}` and `intent plan brief {intent} {ready[0]}`{others}."
    if state.awaiting:
        return f"Next: {state.approval_needed(state.awaiting[0]).fix}."
    if state.running:
        named = f"{intent} {state.running[0]}"
        return (
            f"Next: when its worker reports, `intent plan done {named} --summary '...'`; "
            f"if the worker is gone, `intent plan retry {named}` frees the task."
        )
    stuck = next(filter(None, map(state.obstacle, state.unblocked)))
    return line(f"Next: {stuck.where}: {stuck.message}; {stuck.fix}.")


def running_time(progress: Progress) -> str:
    seconds = _seconds_running(progress)
    minutes, hours = seconds // 60, seconds // 3600
    if hours:
        return f"{hours // 24} d {hours % 24} h" if hours >= 24 else f"{hours} h {minutes % 60} min"
    return f"{minutes} min" if minutes else f"{seconds} s"


def _seconds_running(progress: Progress) -> int:
    try:
        started = datetime.strptime(progress.started_at or "", "%Y-%m-%dT%H:%M:%S%z")
    except ValueError:
        return 0  # A time that was edited by hand is no reason to hide the plan.
    return max(0, int((datetime.now(timezone.utc) - started).total_seconds()))


def _fallback(plan: Plan) -> str | None:
    if not wants_team(plan) or execution_of(plan, os.environ) == "team":
        return None
    return (
        "agent teams are off, so subagents do the work. "
        f"In Claude Code, {TEAMS_VARIABLE}=1 under `env` in settings.json turns teams on."
    )
