"""What follows from a plan's edges. Nothing here recurses, so a chain of any length is fine."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from intent_router.plan.model import Plan, Task

Strategy = Literal["sequential", "fan_out", "team", "debate"]

WEIGHTS = {"small": 1, "medium": 2, "large": 4}
_MOST_CYCLES = 10


def edges(plan: Plan) -> list[list[str]]:
    return [[before, task.id] for task in plan.tasks.values() for before in task.blocked_by]


def order(plan: Plan) -> list[str]:
    """Each task after those that it depends on."""
    return list(TopologicalSorter({id: task.blocked_by for id, task in plan.tasks.items()}).static_order())


def cycles(tasks: Mapping[str, Task]) -> Iterator[list[str]]:
    """Cycles that share no task, each ending where it starts."""
    graph = {id: task.blocked_by for id, task in tasks.items()}
    for _ in range(_MOST_CYCLES):
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield error.args[1]
            graph.update(dict.fromkeys(error.args[1], ()))
        else:
            return


def ancestors(plan: Plan, ids: Iterable[str]) -> list[str]:
    """All that these tasks depend on, nearest first."""
    found: dict[str, None] = {}
    queue = list(ids)
    for id in queue:
        new = [before for before in plan.tasks[id].blocked_by if before not in found and before in plan.tasks]
        found.update(dict.fromkeys(new))
        queue += new
    return list(found)


def last_tasks(plan: Plan) -> list[str]:
    """The tasks that nothing waits for. A valid plan has one."""
    awaited = set(ancestors(plan, plan.live))
    return [id for id in plan.live if id not in awaited]


def cleared(plan: Plan) -> set[str]:
    """The tasks that hold nothing up. A cancelled one only passes on the wait for what came before it."""
    found: set[str] = set()
    for id in order(plan):
        if plan.progress[id].finished and found.issuperset(plan.tasks[id].blocked_by):
            found.add(id)
    return found


def stages(plan: Plan) -> dict[str, int]:
    """For each task, the length of the longest chain before it."""
    depth: dict[str, int] = {}
    for id in order(plan):
        depth[id] = max((depth[before] + 1 for before in plan.tasks[id].blocked_by), default=0)
    return depth


def strategy(plan: Plan) -> Strategy:
    depth = stages(plan)
    wide = sum(width > 1 for width in Counter(depth[id] for id in plan.live).values())
    if not wide:
        return "sequential"
    return "debate" if plan.debate else "fan_out" if wide == 1 else "team"


def critical_path(plan: Plan) -> list[str]:
    """The chain with the most estimated work: the plan takes at least as long as it does."""
    live = set(plan.live)
    work: dict[str, int] = {}
    for id in order(plan):
        task = plan.tasks[id]
        own = WEIGHTS[task.estimated_complexity] if id in live else 0
        work[id] = own + max((work[before] for before in task.blocked_by), default=0)
    path = last_tasks(plan)[:1]
    while path and (before := plan.tasks[path[-1]].blocked_by):
        path.append(max(before, key=work.__getitem__))
    return [id for id in reversed(path) if id in live]


def essential_edges(plan: Plan) -> list[tuple[str, str]]:
    """The edges worth drawing: those that no longer way implies."""
    bit = {id: 1 << at for at, id in enumerate(plan.tasks)}
    behind: dict[str, int] = {}
    kept = []
    for id in order(plan):
        direct = implied = 0
        for before in plan.tasks[id].blocked_by:
            direct |= bit[before]
            implied |= behind[before]
        behind[id] = direct | implied
        kept += [(before, id) for before in plan.tasks[id].blocked_by if not bit[before] & implied]
    return kept
