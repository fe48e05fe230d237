"""Random graphs under random moves: what must hold after each."""

import json
import random

import pytest

from intent_router.contract.model import Contract, Decision
from intent_router.errors import IntentError
from intent_router.plan import codec, graph, task_states
from intent_router.plan.drafting import edits, graph_rules
from intent_router.plan.drafting.draft import Draft
from intent_router.plan.model import Plan, Task
from intent_router.plan.readiness import PlanState
from intent_router.workspace.config import Config

NOW = "2025-01-01T00:00:00Z"
CONTRACT = Contract("request", "work", 3, decision=Decision("ROUTE", 1), status="routed")


def state(plan):
    return PlanState(plan, CONTRACT, Config())


def random_task(rng, id, earlier):
    before = tuple(rng.sample(earlier, min(len(earlier), rng.choice([0, 0, 0, 1, 2]))))
    scope = (f"part{rng.randrange(12)}/",)
    return Task(id, f"Step {rng.random()}", "test", scope, before, "make", agent_role="qa", hitl=rng.random() < 0.1)


def random_plan(rng):
    ids = [f"T{number}" for number in range(rng.randint(1, 14))]
    tasks = [random_task(rng, id, ids[:at]) for at, id in enumerate(ids)]
    last = Task("END", "End", "test", (), tuple(ids), "make", agent_role="qa")
    return edits.append(state(Plan("work", "work")), Draft([*tasks, last], []))


def random_move(rng, plan):
    ids, now = list(plan.tasks), state(plan)
    id = rng.choice(ids)
    after_last = Task(f"N{len(ids)}", "New", "test", (), (rng.choice([id, *graph.last_tasks(plan)]),), "make")
    moves = [
        (12, lambda: task_states.start(now, id, NOW)),
        (1, lambda: task_states.succeed(plan, id, NOW)),
        (5, lambda: task_states.fail(plan, id, NOW, "failed", None)),
        (5, lambda: task_states.retry(now, id)),
        (2, lambda: task_states.approve(now, id)),
        (0.3, lambda: task_states.cancel(plan, id, NOW)),
        (0.5, lambda: edits.replace_tasks(now, Draft([random_task(rng, id, ids)], []))),
        (0.2, lambda: edits.append(now, Draft([after_last], []))),
    ]
    return rng.choices([move for _, move in moves], [weight for weight, _ in moves])[0]()


def check(old, new):
    assert not list(graph_rules.graph_problems(new))
    for id, was in old.progress.items():
        assert set(old.tasks[id].blocked_by) <= set(new.tasks[id].blocked_by)
        assert new.progress[id].failures >= was.failures
        if was.finished:
            assert (new.tasks[id], new.progress[id]) == (old.tasks[id], was)
    at_once = [*new.having("running"), *state(new).ready]
    folders = [folder for id in at_once for folder in new.tasks[id].scope]
    assert len(at_once) <= 5
    assert len(folders) == len(set(folders))
    for id in (*at_once, *new.having("done")):
        progress, task = new.progress[id], new.tasks[id]
        assert all(new.progress[before].finished for before in graph.ancestors(new, [id]))
        assert progress.approved or not (task.hitl or len(task.blocked_by) > 1 or progress.failures >= 3)


@pytest.mark.parametrize("seed", range(25))
def test_invariants_hold_and_every_plan_can_be_finished(seed):
    rng = random.Random(seed)
    plan = random_plan(rng)
    for _ in range(300):
        try:
            old, plan = plan, random_move(rng, plan)
        except IntentError:
            continue
        check(old, plan)
    assert codec.from_data(json.loads(json.dumps(codec.to_data(plan, ())))) == plan

    while not plan.complete:
        old, now = plan, state(plan)
        for id in now.awaiting:
            plan = task_states.approve(state(plan), id)
        for id in plan.having("failed"):
            plan = task_states.retry(state(plan), id)
        for id in state(plan).ready:
            plan = task_states.start(state(plan), id, NOW)
        for id in plan.having("running"):
            plan = task_states.succeed(plan, id, NOW)
        assert plan != old
        check(old, plan)
