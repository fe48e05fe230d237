"""What the hook says about routing and unfinished contracts, at the start of a conversation and at a prompt.

By default it says only what it knows, which takes no roles, size or staffing. So those are not even imported.
"""

import os
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.errors import IntentError, Problem
from intent_router.hook import lines
from intent_router.hook.events import Event
from intent_router.routing.classify.reading import Reading, read
from intent_router.routing.session.conversation import Conversation
from intent_router.workspace.config import Config
from intent_router.workspace.path_patterns import relative

_WHOLE = ("on_change", "always")


class RoutingReply:
    def __init__(
        self, event: Event, root: Path, folder: Path, config: Config, conversation: Conversation, mistake: str
    ) -> None:
        """`mistake` names the settings file that could not be read, if there is one."""
        self.event, self.root, self.folder = event, root, folder
        self.config, self.conversation, self.mistake = config, conversation, mistake
        self.unknown_name = ""

    def at_start(self) -> str:
        if self.event.source == "resume":
            self.conversation.is_news("contracts", False)
        return lines.fitted(self._opening())

    def at_prompt(self, request: str) -> str:
        try:
            sentences = self._whole_route(request) if self.config.banner in _WHOLE else self._known(read(request))
        except IntentError as error:
            # A project's broken settings cost the choice, and must not cost the warning.
            sentences, self.mistake = [lines.IRREVERSIBLE if read(request).destructive else ""], error.problems[0].where
        # Where a compaction is not followed by a start event, its line comes with the next prompt.
        opening = self._opening() if self.conversation.is_news("prompted") and self.conversation.is_kept else []
        return lines.fitted([*sentences[:4], self.unknown_name, self._about(self.mistake), *opening, *sentences[4:]])

    def _opening(self) -> list[str]:
        if not self.conversation.is_news("contracts"):
            return []
        return [lines.WHEN_IT_APPLIES, self._contracts(None), self._rules()]

    def _whole_route(self, request: str) -> list[str]:
        from intent_router.hook import whole_route
        from intent_router.routing.engine import Router

        router = Router(self.root, self.config, self.event.harness, self.folder)
        choice, sentences = whole_route.sentences(self.root, router, request, self.conversation)
        self._note_mistakes(choice.unknown, router.catalogue.trigger_problems)
        return sentences

    def _known(self, reading: Reading) -> list[str]:
        is_work = reading.typed.kind != "none"
        # A remark can share a skill's words without asking for anything, and "use only X" has made the choice.
        is_open = is_work and not reading.typed.is_guess and not reading.only
        return [
            lines.IRREVERSIBLE if reading.destructive else "",
            self._specialist(reading, is_open) if is_open or "@" in reading.text else "",
            self._contracts(reading),
            self._rules() if is_work and not self.config.asks_for_rules_once else "",
        ]

    def _specialist(self, reading: Reading, is_open: bool) -> str:
        """Unless the choice `is_open`, this only looks for an `@name` that is not installed."""
        from intent_router.routing.inventory.catalogue import load_catalogue
        from intent_router.routing.selection.choice import choose_for, technologies_of
        from intent_router.stacks.project import load_project

        catalogue = load_catalogue(self.root, self.event.harness)
        stacks = load_project(self.root).near(reading.wording.files or [relative(self.root, self.folder)])
        choice = choose_for(reading, catalogue, self.config, None, technologies_of(name for name, _, _ in stacks), None)
        self._note_mistakes(choice.unknown, catalogue.trigger_problems)
        if is_open and (found := choice.specialist) and self.conversation.is_news("specialist", found.call):
            return lines.about_specialist(found.kind, found.call)
        return ""

    def _note_mistakes(self, unknown_name: Problem | None, in_triggers: list[Problem]) -> None:
        self.unknown_name = lines.about_unknown_name(unknown_name) if unknown_name else ""
        self.mistake = self.mistake or next((problem.where for problem in in_triggers), "")

    def _contracts(self, request: Reading | None) -> str:
        if not os.path.isdir(self.root / INTENT_DIR):
            return ""
        from intent_router.hook import unfinished_work

        return unfinished_work.mention(self.root, self.conversation, request)

    def _rules(self) -> str:
        from intent_router.routing.required_reading import gather, unread_rules

        notes = gather(self.root, "", None, self.config.conventions, os.environ)
        return lines.about_rules(unread_rules(self.root, notes, self.event.harness, self.config, self.conversation))

    def _about(self, where: str) -> str:
        return lines.about_problem(where) if where and self.conversation.is_news("mistake", where) else ""
