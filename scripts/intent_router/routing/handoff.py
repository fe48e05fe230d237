"""A route in the small forms that a contract and a plan's brief need."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from intent_router.errors import IntentError
from intent_router.routing.classify.task_size import LEVEL_2_FILES
from intent_router.routing.engine import Router
from intent_router.routing.session import banner
from intent_router.routing.team import roster
from intent_router.routing.team.roles import role_named
from intent_router.workspace.config import Config, load_config


class Assignment(NamedTuple):
    role: str
    agent: str
    # Empty when an installed agent takes the task.
    brief: str
    model: str


def route_line(root: Path, request: str, objects: Sequence[str] = (), scope: Sequence[str] = ()) -> str:
    """Agent, model and level for a contract, or nothing if all are guesses. `scope` holds its `allow` patterns."""
    route = _router(root).route(f"{request}\n{', '.join(objects)}", scope=_files_in(root, scope), kind="implement")
    effort = route.detection.effort
    # A contract with many objects is worth a plan, unless its files say otherwise.
    if len(objects) >= LEVEL_2_FILES and effort.unsure:
        route = route._replace(detection=route.detection._replace(effort=effort._replace(level=2)))
    elif effort.unsure and route.staff[0].brief and not route.choice.specialist:
        return ""
    return banner.summary(route)


def assign(root: Path, title: str, kind: str, role_text: str = "", scope: Sequence[str] = ()) -> Assignment:
    """Who takes one task of a plan. Its `role_text` may name a role or an installed agent, or describe one."""
    router = _router(root)
    name = "-".join(role_text.lower().split())
    named = name if role_named(name) or router.catalogue.find(name, "agent") else roster.QA * (kind == "test")
    opening = f"use only {named}" if named else role_text
    request_kind = kind if kind in ("review", "research") else "implement"
    route = router.route(f"{title} for {opening}. {' '.join(scope)}", scope=_files_in(root, scope), kind=request_kind)
    # A worker starts with no context, which is more than the smallest model's job unless the task is clerical.
    clerical = kind == "config" or route.role == roster.ORCHESTRATOR
    tier = "sonnet" if route.detection.model == "haiku" and not clerical else route.detection.model
    return Assignment(route.role, route.agent, route.staff[0].brief, router.model_name(tier))


def _router(root: Path) -> Router:
    try:
        return Router(root, load_config(root))
    except IntentError:
        # This is only advice; `route` and `doctor` report the config.
        return Router(root, Config())


def _files_in(root: Path, patterns: Sequence[str]) -> list[str]:
    """The files that a scope allows, if it spells them out. A folder or a glob is a fence, not an estimate."""
    paths = [pattern.removeprefix("./").lstrip("/") for pattern in patterns if not pattern.startswith("!")]
    is_open = any(path.endswith("/") or set(path) & set("*?") or (root / path).is_dir() for path in paths)
    return [] if is_open else paths
