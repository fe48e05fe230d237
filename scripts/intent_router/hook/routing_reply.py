"""What the hook says about routing and unfinished contracts, at the start of a conversation and at a prompt."""

import time
from pathlib import Path

from intent_router.errors import IntentError
from intent_router.hook import lines
from intent_router.hook.events import Event
from intent_router.routing.engine import Router
from intent_router.routing.session.briefing import brief, unfinished
from intent_router.routing.session.conversation import Conversation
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
        return self._contracts()

    def at_prompt(self, request: str) -> str:
        try:
            router = Router(self.root, self.config, self.event.harness, self.folder)
        except IntentError as error:
            return self._about(error.problems[0].where)
        route = router.route(request, self.conversation.recent)
        unknown = lines.about_unknown_name(route.choice.unknown) if route.choice.unknown else ""
        if not route.choice.chosen and (route.detection.is_aside or not route.agent):
            return unknown
        sentences = lines.about_route(route, brief(self.root, route, self.config, self.conversation))
        mistake = self.mistake or next((problem.where for problem in router.catalogue.trigger_problems), "")
        # Where a compaction is not followed by a start event, its line comes with the next prompt.
        contracts = self._contracts() if self.conversation.is_kept else ""
        return lines.fitted([*sentences[:4], unknown, self._about(mistake), contracts, *sentences[4:]])

    def _contracts(self) -> str:
        is_news = self.conversation.is_news("contracts")
        return lines.about_contracts(unfinished(self.root, time.time())) if is_news else ""

    def _about(self, where: str) -> str:
        return lines.about_problem(where) if where and self.conversation.is_news("mistake", where) else ""
