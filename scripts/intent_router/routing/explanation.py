"""A whole route as `route` prints it: JSON for a program, text for a model."""

from collections.abc import Iterator
from typing import Any

from intent_router.routing.engine import Route
from intent_router.routing.selection.choice_report import choice_json, choice_text
from intent_router.routing.session.briefing import Briefing
from intent_router.routing.team.advice import BUDGETS, TEAMS_VARIABLE
from intent_router.text.language import language_of
from intent_router.text.listing import tidy
from intent_router.workspace.config import Config

APPROACHES = {
    "quick": "implement directly, without research",
    "standard": "scout first, then implement",
    "deep": "research, plan, then implement",
}


def route_json(route: Route, briefing: Briefing, config: Config) -> dict[str, Any]:
    detection, effort, notes = route.detection, route.detection.effort, briefing.notes
    roles = [
        {**ranked._asdict(), "agent": staffed.agent, "path": staffed.path or None, "brief": staffed.brief or None}
        for ranked, staffed in zip(detection.roles, route.staff, strict=False)
    ]
    return {
        "type": detection.kind,
        **choice_json(route.choice, config),
        "roles": roles,
        "complexity": effort.complexity,
        "level": effort.level,
        "model": detection.model,
        "model_name": route.model_name,
        "agent": route.agent or None,
        "skill": route.skill or None,
        "skills": route.skills,
        "approach": APPROACHES[effort.complexity],
        "estimate": {
            "files": effort.files,
            "modules": effort.modules,
            "reason": effort.reason,
            "unsure": effort.unsure,
        },
        "execution": _execution(route),
        "team": detection.team._asdict(),
        "verbosity": detection.verbosity,
        "needs_contract": route.needs_contract,
        "language": language_of(route.reading.text),
        "phase": briefing.phase or None,
        "changed": briefing.changed,
        "banner": briefing.banner if briefing.show_banner else None,
        "read": briefing.unread,
        "memory": notes.memory,
        "agile": notes.agile and notes.agile._asdict(),
    }


def route_text(route: Route, briefing: Briefing, config: Config) -> str:
    chosen, next_step = choice_text(route.choice, config)
    if not route.agent and not route.skill:
        return "\n".join([*chosen, f"next: {next_step}"])
    step = next_step if _choice_leads(route) else _step(route)
    if route.needs_contract:
        step = f"use the intent-router skill first, unless the request leaves nothing to decide. Then {step}"
    if route.choice.decision in ("unclear", "no_match") and not _choice_leads(route):
        chosen = chosen[1:]  # Nothing installed matches, but the request is clear enough.
    opening = f"banner: {briefing.banner}" if briefing.show_banner else f"route: {briefing.banner}"
    return "\n".join([opening, *chosen, *_details(route, briefing), f"next: {step}"])


def _choice_leads(route: Route) -> bool:
    """A weak match is no reason to stop and ask, where the roles are clear or the change is small."""
    is_open = route.choice.decision == "options" and not route.skill and bool(route.staff and route.staff[0].brief)
    is_gap = route.choice.decision == "no_match" or any(role.unsure for role in route.detection.roles)
    is_small = route.detection.effort.complexity == "quick" or route.detection.kind in ("question", "none")
    return bool(route.choice.chosen) or ((is_open or is_gap) and not is_small)


def _details(route: Route, briefing: Briefing) -> Iterator[str]:
    detection, effort = route.detection, route.detection.effort
    doubt = ", unsure" if effort.unsure else ""
    look = "; once you have looked, `--files PATH...` sizes it" if effort.unsure and route.needs_contract else ""
    yield f"type {detection.kind}; {effort.complexity}{doubt} ({effort.reason}){look}"
    for ranked, staffed in zip(detection.roles, route.staff, strict=False):
        rank = f"{ranked.rank}, unsure" if ranked.unsure else ranked.rank
        agent = "" if staffed.brief else f" -> {tidy(staffed.agent)}"
        yield f"  {ranked.role}{agent} ({rank}, {ranked.score}): {'; '.join(ranked.reasons)}"
    if route.staff and route.staff[0].brief:
        yield f"role brief: {route.staff[0].brief}"
    if effort.complexity == "deep" and detection.model != "opus":
        yield "consider the strongest model for the planning"
    if effort.level == 3 and not detection.team.enabled:
        unmet = [name for name, met in detection.team.conditions.items() if not met]
        switch = f"; {TEAMS_VARIABLE}=1 in the settings allows one" if unmet == ["teams_enabled"] else ""
        yield f"no team ({', '.join(unmet)} not met): run subagents in sequence{switch}"
    yield f"reply length: {detection.verbosity} ({BUDGETS[detection.verbosity][0]}%)"
    if briefing.unread:
        yield f"read first: {', '.join(briefing.unread)}"
    if briefing.notes.memory:
        yield f"earlier notes: {', '.join(briefing.notes.memory)}"
    if route.skills:
        yield f"also load: {', '.join(route.skills)}"


def _step(route: Route) -> str:
    kind = route.detection.kind
    if kind == "question" and not route.reading.typed.is_guess:
        return "answer it"
    if kind == "none" and route.detection.effort.unsure:
        return "do it yourself"
    skill = f" with the {route.skill} skill" if route.skill else ""
    how = {"solo": "", "subagents": ", in subagents", "team": ", as a team"}[_execution(route)]
    return f"{kind if kind in ('review', 'research') else APPROACHES[route.detection.effort.complexity]}{skill}{how}"


def _execution(route: Route) -> str:
    return "team" if route.detection.team.enabled else "solo" if route.detection.effort.level == 1 else "subagents"
