"""What the hook says about routing and unfinished contracts, at the start of a conversation and at a prompt.

By default it says only what it knows. The `banner` settings `on_change` and `always` ask for the whole route.
"""

import os
import time
from pathlib import Path

from intent_router.contract.storage.summaries import Summary
from intent_router.errors import IntentError
from intent_router.hook import lines
from intent_router.hook.events import Event
from intent_router.routing.engine import Route, Router
from intent_router.routing.required_reading import gather
from intent_router.routing.session.briefing import asks_for_rules_once, brief, unfinished, unread_rules
from intent_router.routing.session.conversation import Conversation
from intent_router.text.words import INSTRUCTION_TERMS, terms
from intent_router.workspace.config import Config


class RoutingReply:
    def __init__(
        self, event: Event, root: Path, folder: Path, config: Config, conversation: Conversation, mistake: str
    ) -> None:
        """`mistake` names the settings file that could not be read, if there is one."""
        self.event, self.root, self.folder = event, root, folder
        self.config, self.conversation, self.mistake = config, conversation, mistake

    def at_start(self) -> str:
        if self.event.source == "resume":
            self.conversation.is_news("contracts", False)
        return lines.fitted(self._opening())

    def at_prompt(self, request: str) -> str:
        try:
            router = Router(self.root, self.config, self.event.harness, self.folder)
        except IntentError as error:
            return self._about(error.problems[0].where)
        route = router.route(request, self.conversation.recent)
        unknown = lines.about_unknown_name(route.choice.unknown) if route.choice.unknown else ""
        sentences = self._whole_route(route) if self.config.banner in ("on_change", "always") else self._known(route)
        mistake = self.mistake or next((problem.where for problem in router.catalogue.trigger_problems), "")
        # Where a compaction is not followed by a start event, its line comes with the next prompt.
        opening = self._opening() if self.conversation.is_news("prompted") and self.conversation.is_kept else []
        return lines.fitted([*sentences[:4], unknown, self._about(mistake), *opening, *sentences[4:]])

    def _opening(self) -> list[str]:
        if not self.conversation.is_news("contracts"):
            return []
        return [lines.WHEN_IT_APPLIES, lines.about_contracts(unfinished(self.root, time.time())), self._rules()]

    def _whole_route(self, route: Route) -> list[str]:
        is_aside = route.detection.kind in ("question", "continue") and not route.detection.topics
        if not route.choice.chosen and (is_aside or not route.agent):
            return [lines.IRREVERSIBLE] if route.choice.destructive else []
        return lines.about_route(route, brief(self.root, route, self.config, self.conversation))

    def _known(self, route: Route) -> list[str]:
        sentences = [lines.IRREVERSIBLE] if route.choice.destructive else []
        # A remark can share a skill's words without asking for anything.
        is_asked = route.detection.kind != "none" and not route.reading.typed.is_guess
        specialist = route.specialist if is_asked else None
        if specialist and self.conversation.is_news("specialist", specialist.call):
            sentences.append(lines.about_specialist(specialist))
        meant = [contract for contract in unfinished(self.root, time.time()) if self._is_about(route, contract)]
        rules = "" if asks_for_rules_once(self.config) or not route.agent else self._rules()
        return [*sentences, lines.about_contracts(meant), rules]

    def _is_about(self, route: Route, contract: Summary) -> bool:
        """Whether the request names work left by an earlier conversation, of which this one has not been reminded."""
        name = set(terms(contract.intent)) - INSTRUCTION_TERMS
        shared = name.intersection(terms(route.reading.text))
        enough = 1 if route.detection.kind == "continue" else 2
        is_named = len(shared) >= enough or contract.intent in route.reading.text
        is_earlier = contract.modified < self.conversation.started
        return is_named and is_earlier and self.conversation.is_news(f"contract {contract.intent}")

    def _rules(self) -> str:
        notes = gather(self.root, "", None, self.config.conventions, os.environ)
        return lines.about_rules(unread_rules(self.root, notes, self.event.harness, self.config, self.conversation))

    def _about(self, where: str) -> str:
        return lines.about_problem(where) if where and self.conversation.is_news("mistake", where) else ""
