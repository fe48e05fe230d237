"""What to tell the model about a route, given what this conversation was told already."""

import os
from pathlib import Path
from typing import NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.storage.summaries import unfinished
from intent_router.routing.engine import Route
from intent_router.routing.required_reading import Notes, gather, unread_rules
from intent_router.routing.session import banner
from intent_router.routing.session.conversation import Conversation
from intent_router.text.listing import tidy
from intent_router.workspace.config import Config


class Briefing(NamedTuple):
    notes: Notes
    changed: bool
    banner: str
    show_banner: bool
    phase: str
    # The rule and convention files that this conversation has not been asked to read.
    unread: list[str]


def brief(root: Path, route: Route, config: Config, conversation: Conversation) -> Briefing:
    notes = gather(root, route.reading.text, route.detection.kind, config.conventions, os.environ)
    is_work = bool(route.agent or route.skill)
    if is_work:
        conversation.last_route = route.recent
    signature = [banner.summary(route), route.role, route.needs_contract, route.choice.destructive]
    changed = is_work and conversation.is_news("route", signature)
    unread = unread_rules(root, notes, route.harness, config, conversation) if is_work else []
    phase = _phase(root, conversation)
    line = banner.banner(route, phase, notes.agile.sprint_goal if notes.agile else "")
    shown = {"always": is_work, "on_change": changed, "specialist": changed and route.choice.specialist is not None}
    return Briefing(notes, changed, line, shown.get(config.banner, False), phase, unread)


def _phase(root: Path, conversation: Conversation) -> str:
    for contract in unfinished(root, conversation.started)[:1]:
        planned = contract.state == "ROUTE" and os.path.isfile(root / INTENT_DIR / f"{contract.intent}.plan.json")
        return f"{tidy(contract.intent, 40)} {'planned' if planned else contract.status}"
    return ""
