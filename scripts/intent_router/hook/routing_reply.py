"""What the hook says about routing and unfinished contracts, at the start of a conversation and at a prompt.

By default it says only what it knows, which takes no roles, size or staffing. So those are not even imported.
"""

import os
import time
from pathlib import Path

from intent_router.contract.storage.summaries import Summary, unfinished
from intent_router.errors import IntentError
from intent_router.hook import lines
from intent_router.hook.events import Event
from intent_router.routing.classify.reading import Reading, read
from intent_router.routing.inventory.catalogue import Catalogue, load_catalogue
from intent_router.routing.selection.choice import Choice, choose_for, technologies_of
from intent_router.routing.session.conversation import Conversation
from intent_router.stacks.project import load_project
from intent_router.text.words import INSTRUCTION_TERMS, terms
from intent_router.workspace.config import Config
from intent_router.workspace.path_patterns import relative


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
        say = self._whole_route if self.config.banner in ("on_change", "always") else self._known
        try:
            catalogue, choice, sentences = say(request)
        except IntentError as error:
            return self._about(error.problems[0].where)
        unknown = lines.about_unknown_name(choice.unknown) if choice.unknown else ""
        mistake = self.mistake or next((problem.where for problem in catalogue.trigger_problems), "")
        # Where a compaction is not followed by a start event, its line comes with the next prompt.
        opening = self._opening() if self.conversation.is_news("prompted") and self.conversation.is_kept else []
        return lines.fitted([*sentences[:4], unknown, self._about(mistake), *opening, *sentences[4:]])

    def _opening(self) -> list[str]:
        if not self.conversation.is_news("contracts"):
            return []
        return [lines.WHEN_IT_APPLIES, lines.about_contracts(unfinished(self.root, time.time())), self._rules()]

    def _whole_route(self, request: str) -> tuple[Catalogue, Choice, list[str]]:
        from intent_router.hook import whole_route
        from intent_router.routing.engine import Router

        router = Router(self.root, self.config, self.event.harness, self.folder)
        return router.catalogue, *whole_route.sentences(self.root, router, request, self.conversation)

    def _known(self, request: str) -> tuple[Catalogue, Choice, list[str]]:
        reading, catalogue = read(request), load_catalogue(self.root, self.event.harness)
        places = reading.wording.files or [relative(self.root, self.folder)]
        stacks = [name for name, _, _ in load_project(self.root).near(places)]
        choice = choose_for(reading, catalogue, self.config, None, technologies_of(stacks), None)
        sentences = [lines.IRREVERSIBLE] if reading.destructive else []
        # A remark can share a skill's words without asking for anything, and "use only X" has made the choice.
        is_work = reading.typed.kind != "none"
        specialist = choice.specialist if is_work and not reading.typed.is_guess and not reading.only else None
        if specialist and self.conversation.is_news("specialist", specialist.call):
            sentences.append(lines.about_specialist(specialist.kind, specialist.call))
        meant = [contract for contract in unfinished(self.root, time.time()) if self._is_about(reading, contract)]
        rules = self._rules() if is_work and not self.config.asks_for_rules_once else ""
        return catalogue, choice, [*sentences, lines.about_contracts(meant), rules]

    def _is_about(self, reading: Reading, contract: Summary) -> bool:
        """Whether the request names work left by an earlier conversation, of which this one has not been reminded."""
        name = set(terms(contract.intent)) - INSTRUCTION_TERMS
        shared = name.intersection(terms(reading.text))
        enough = 1 if reading.typed.kind == "continue" else 2
        is_named = len(shared) >= enough or contract.intent in reading.text
        is_earlier = contract.modified < self.conversation.started
        return is_named and is_earlier and self.conversation.is_news(f"contract {contract.intent}")

    def _rules(self) -> str:
        from intent_router.routing.required_reading import gather, unread_rules

        notes = gather(self.root, "", None, self.config.conventions, os.environ)
        return lines.about_rules(unread_rules(self.root, notes, self.event.harness, self.config, self.conversation))

    def _about(self, where: str) -> str:
        return lines.about_problem(where) if where and self.conversation.is_news("mistake", where) else ""
