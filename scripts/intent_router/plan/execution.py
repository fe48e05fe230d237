"""Who runs a plan: one session, subagents or a team."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from intent_router.contract.model import Contract
from intent_router.plan import graph
from intent_router.plan.model import Plan
from intent_router.routing.team.advice import TEAMS_VARIABLE
from intent_router.workspace.config import Config

Execution = Literal["solo", "subagents", "team"]


def level_of(root: Path, plan: Plan, contract: Contract, config: Config) -> int:
    """Level 3 by the route, given the files that the tasks name; a graph is never less than level 2."""
    from intent_router.routing.engine import Router  # Slow to import, and only a new plan needs it.

    files = sorted({entry for task in plan.tasks.values() for entry in task.scope})
    return max(2, Router(root, config).route(contract.request, scope=files).detection.effort.level)


def wants_team(plan: Plan) -> bool:
    strategy = graph.strategy(plan)
    return strategy in ("team", "debate") or (strategy == "fan_out" and plan.level == 3)


def execution_of(plan: Plan, environment: Mapping[str, str]) -> Execution:
    if wants_team(plan) and environment.get(TEAMS_VARIABLE) == "1":
        return "team"
    return "solo" if graph.strategy(plan) == "sequential" else "subagents"
