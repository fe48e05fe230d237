"""A route in one line."""

from intent_router.routing.engine import Route
from intent_router.text.listing import tidy


def summary(route: Route) -> str:
    """Agent, model and level. Two requests with one summary have the same route."""
    effort = route.detection.effort
    parts = [f"agent {who(route)}"] if route.agent else []
    parts += [f"skill {tidy(route.skill)}"] if route.skill else []
    parts += [
        f"model {tidy(route.model_name)}",
        f"level {effort.level} ({effort.complexity}{', unsure' * effort.unsure})",
    ]
    return " · ".join(parts + ["team"] * route.detection.team.enabled)


def banner(route: Route, phase: str = "", sprint_goal: str = "") -> str:
    """The summary, with the supporting roles and where the work stands."""
    helpers = [ranked.role for ranked in route.detection.roles[1:] if ranked.rank != "optional"][:2]
    parts = [summary(route)] + [f"with {', '.join(helpers)}"] * bool(helpers) + [f"phase {phase}"] * bool(phase)
    return " · ".join(parts + [f'sprint goal "{tidy(sprint_goal, 80)}"'] * bool(sprint_goal))


def who(route: Route) -> str:
    by_role = route.staff[0].brief and route.role
    return f"{route.agent} (role {route.role})" if by_role else tidy(route.agent)
