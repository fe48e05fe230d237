"""The whole route as a line of the hook's, which the `banner` settings `on_change` and `always` ask for."""

from pathlib import Path

from intent_router.hook.lines import IRREVERSIBLE, MAX_CHARACTERS, about_rules, file_names, fitted
from intent_router.routing.classify.detection import Recent
from intent_router.routing.engine import Route, Router
from intent_router.routing.selection.choice import Choice
from intent_router.routing.session.banner import summary
from intent_router.routing.session.briefing import Briefing, brief
from intent_router.routing.session.conversation import Conversation
from intent_router.text.listing import tidy

CONTRACT_FIRST = "More than a quick change: use the intent-router skill first."


def sentences(root: Path, router: Router, request: str, conversation: Conversation) -> tuple[Choice, list[str]]:
    route = router.route(request, Recent.restored(conversation.last_route))
    is_aside = route.detection.kind in ("question", "continue") and not route.detection.topics
    if not route.choice.chosen and (is_aside or not route.agent):
        return route.choice, [IRREVERSIBLE] if route.choice.destructive else []
    return route.choice, _about_route(route, brief(root, route, router.config, conversation))


def _about_route(route: Route, briefing: Briefing) -> list[str]:
    """What must be said comes first; the banner's extras and the optional hints take what room is left."""
    rules = about_rules(briefing.unread)
    if not briefing.changed and not briefing.show_banner:
        return [rules]
    opening = "Route (show as a one-line banner): " if briefing.show_banner else "Route: "
    needed = [CONTRACT_FIRST if route.needs_contract else "", rules, _decision(route)]
    room = MAX_CHARACTERS - len(opening) - len(fitted(needed)) - 2
    line = briefing.banner if len(briefing.banner) <= room else tidy(summary(route), max(room, 100))
    skills = f"Also load: {', '.join(map(tidy, route.skills[:2]))}." if route.skills else ""
    memory = f"Notes: {file_names(briefing.notes.memory)}." if briefing.notes.memory else ""
    return [f"{opening}{line}.", *needed, skills, memory]


def _decision(route: Route) -> str:
    choice = route.choice
    if choice.destructive:
        return IRREVERSIBLE
    if choice.research:
        return "Research with `codex exec`." if choice.research.method == "codex" else "Research with the web tools."
    if choice.decision == "confirm":
        return f"The choice of {choice.candidates[0].kind} is uncertain: confirm it with the user."
    return ""
