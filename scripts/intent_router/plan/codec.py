"""A plan's stored form: the graph under `dag`, in a draft's shape, and each task's state under `tasks`."""

from collections.abc import Collection
from dataclasses import replace

from intent_router.contract.storage.codec import Data, plain, typed
from intent_router.plan import graph
from intent_router.plan.model import Plan, Progress, Task

VERSION = 1


def task_from(data: Data) -> Task:
    lists: Data = {key: tuple(dict.fromkeys(data.get(key, ()))) for key in ("scope", "blocked_by", "covers")}
    return Task(**data | lists)


def to_data(plan: Plan, waived: Collection[str]) -> Data:
    tasks = [_task_data(task, plan.progress[id], waived) for id, task in plan.tasks.items()]
    asked = {"strategy": "debate"} if plan.debate else {}
    return {
        "plan_version": VERSION,
        "intent": plan.intent,
        "level": plan.level,
        "dag": {"project": plan.project, **asked, "tasks": tasks, "edges": graph.edges(plan)},
        "tasks": {id: {"status": progress.status, **plain(progress)} for id, progress in plan.progress.items()},
        "terms": dict(plan.terms),
    }


def from_data(data: Data) -> Plan:
    dag, stored = data["dag"], data["tasks"]
    progress = {id: typed(Progress, state) for id, state in stored.items()}
    # The stored `hitl` sums the gates up; only one of them came from the draft.
    tasks = {
        task.id: replace(task, hitl="requested" in progress[task.id].gates) for task in map(task_from, dag["tasks"])
    }
    return Plan(data["intent"], dag["project"], tasks, progress, "strategy" in dag, data["level"], data["terms"])


def _task_data(task: Task, progress: Progress, waived: Collection[str]) -> Data:
    keys = {key: list(value) if isinstance(value, tuple) else value for key, value in vars(task).items()}
    keys["hitl"] = any(gate not in waived for gate in progress.gates)
    return {key: value for key, value in keys.items() if value is not None and (value or key != "covers")}
