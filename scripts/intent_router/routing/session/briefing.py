"""What to tell the model about a route, given what this conversation was told already."""

import os
from pathlib import Path
from typing import NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.storage.summaries import Summary, summaries
from intent_router.routing.engine import Route
from intent_router.routing.required_reading import Notes, gather, rules_to_read
from intent_router.routing.session import banner
from intent_router.routing.session.conversation import Conversation
from intent_router.workspace.config import Config

RECENT_SECONDS = 14 * 24 * 60 * 60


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
        conversation.recent = route.recent
    signature = [banner.summary(route), route.role, route.needs_contract, route.choice.destructive]
    changed = is_work and conversation.is_news("route", signature)
    unread = unread_rules(root, notes, route.harness, config, conversation) if is_work else []
    phase = _phase(root, conversation)
    line = banner.banner(route, phase, notes.agile.sprint_goal if notes.agile else "")
    shown = {"always": is_work, "on_change": changed, "specialist": changed and route.specialist is not None}
    return Briefing(notes, changed, line, shown.get(config.banner, False), phase, unread)


def unread_rules(root: Path, notes: Notes, harness: str, config: Config, conversation: Conversation) -> list[str]:
    is_once = asks_for_rules_once(config)
    return [path for path in rules_to_read(root, notes, harness) if conversation.is_news(path) or not is_once]


def asks_for_rules_once(config: Config) -> bool:
    return config.rules_sentinel and os.environ.get("MEOWKIT_SKIP_SAFETY_SENTINEL") != "off"


def unfinished(root: Path, now: float) -> list[Summary]:
    """The contracts that someone may still be working on, newest first."""
    return [found for found in summaries(root) if not found.finished and now - found.modified < RECENT_SECONDS]


def _phase(root: Path, conversation: Conversation) -> str:
    for contract in unfinished(root, conversation.started)[:1]:
        planned = contract.state == "ROUTE" and os.path.isfile(root / INTENT_DIR / f"{contract.intent}.plan.json")
        return f"{banner.tidy(contract.intent, 40)} {'planned' if planned else contract.status}"
    return ""
