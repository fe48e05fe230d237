"""Bring decisions back where they apply: at a start, at a prompt, after a read and before an edit. Each comes once."""

import os
from collections.abc import Iterable
from pathlib import Path

from intent_router.decisions.index import Governed, Index, open_index
from intent_router.decisions.model import QUOTED, Decision, as_line, fitting
from intent_router.hook import tools
from intent_router.hook.events import Event
from intent_router.hook.told import Told

ROOM = 1500
ROOM_IN_A_REFUSAL = 4000
# A harness gives a hook ten seconds.
INDEX_SECONDS = 5

_ADVICE = "Keep to them. If the task runs against one, ask the user before you change it."
_RULES = f"The user's standing rules for this project ({QUOTED}). {_ADVICE}"
_BEARING = f"Earlier decisions of the user's that bear on this request ({QUOTED}). {_ADVICE}"
_GOVERNING = f"Earlier decisions of the user's govern this file ({QUOTED}). {_ADVICE}"
_REFUSED = (
    f"Not applied yet: earlier decisions of the user's govern these lines ({QUOTED}). If the edit keeps to them, make"
    " it again and it will go through. If it runs against one, ask the user first."
)


class DecisionReply:
    def __init__(self, event: Event, root: Path, folder: Path) -> None:
        self.event, self.root, self.folder = event, root, folder
        self.told = Told(str(root), event.session, event.worker)

    def at_start(self, request: str = "") -> str:
        """The project-wide rules, and what a request bears on. A prompt can come before any start event."""
        if not self.event.worker:
            self.told.note_start()
        index = open_index(self.root, seconds=INDEX_SECONDS)
        if not index.packed:
            return ""
        rules, bearing = self._rules(index), ""
        if request:
            from intent_router.decisions.wording import clearly_bearing

            found = ((decision, ", ".join(decision.governs[:2])) for decision in clearly_bearing(index, request))
            bearing = self._said(_BEARING, found, "intent why WORDS")
        return "\n".join(filter(None, [rules, bearing]))

    def after_read(self) -> str:
        index = open_index(self.root, at_a_glance=True, seconds=INDEX_SECONDS)
        if not index.packed:
            return ""
        # Some harnesses send no event when a worker starts, or after a compaction.
        rules = self._rules(index) if self.event.worker or self.told.was_compacted else ""
        found: list[tuple[float, Governed]] = []
        for read in tools.reads(self.event.tool, self.event.arguments):
            if os.path.isfile(self.folder / read.path):
                found += [(governed.distance([read.lines]), governed) for governed in self._untold(index, read.path)]
        nearest = [(governed.decision, governed.where) for _, governed in sorted(found, key=lambda pair: pair[0])]
        return "\n".join(filter(None, [rules, self._said(_GOVERNING, nearest, "intent why PATH")]))

    def governing_the_edit(self) -> list[tuple[Decision, str]]:
        index = open_index(self.root, at_a_glance=True, seconds=INDEX_SECONDS)
        found = []
        for edit in tools.edits(self.event.tool, self.event.arguments) if index.packed else ():
            if untold := [g for g in self._untold(index, edit.path) if not self._was_just_made(g.decision)]:
                lines = edit.lines(str(self.folder / edit.path))
                found += [(governed.decision, governed.where) for governed in untold if governed.distance(lines) < 1]
        return found

    def refusal(self, found: list[tuple[Decision, str]]) -> str:
        """The second try must go through. So all count as told, room or not, and none refuses unless it is noted."""
        lines = [as_line(decision, where) for decision, where in found if self.told.add(decision)]
        return "\n".join(_fitted(_REFUSED, lines, "intent why PATH", ROOM_IN_A_REFUSAL)) if lines else ""

    def reminder(self, found: list[tuple[Decision, str]]) -> str:
        return self._said(_GOVERNING, found, "intent why PATH")

    def _rules(self, index: Index) -> str:
        if not index.project_wide or not self.told.is_news("rules"):
            return ""
        return self._said(_RULES, ((rule, "") for rule in index.rules_for_everything()), "intent why")

    def _said(self, heading: str, found: Iterable[tuple[Decision, str]], command: str) -> str:
        """Those that find no room stay untold, so that a later prompt, read or edit can bring them."""
        untold: dict[Decision, str] = {}
        for decision, where in found:
            if decision not in untold and not self.told.has(decision):
                untold[decision] = as_line(decision, where)
        fitted = _fitted(heading, list(untold.values()), command, ROOM)
        repeated = [line for decision, line in untold.items() if line in fitted and not self.told.is_news(decision)]
        return "\n".join(line for line in fitted if line not in repeated) if len(repeated) < len(untold) else ""

    def _untold(self, index: Index, named: str) -> list[Governed]:
        file = Path(os.path.realpath(self.folder / named))
        if not file.is_relative_to(self.root):
            return []
        path = file.relative_to(self.root).as_posix()
        untold = [governed for governed in index.governing(path) if not self.told.has(governed.decision)]
        if untold and not index.has_current_lines(self.root, path):
            current = open_index(self.root, seconds=INDEX_SECONDS)
            return [governed for governed in current.governing(path) if not self.told.has(governed.decision)]
        return untold

    def _was_just_made(self, decision: Decision) -> bool:
        """The answer that the user gave a moment ago must not stop the work that it was given for."""
        return decision.in_unfinished_contract and self.told.began_before(str(self.root / decision.source))


def _fitted(heading: str, lines: list[str], command: str, room: int) -> list[str]:
    if len("\n".join([heading, *lines])) <= room:
        return [heading, *lines]
    from intent_router.bootstrap.own_command import runnable

    rest = runnable(f"more: `{command}` shows them.")
    shown = fitting(lines, room - len(f"{heading}\n{len(lines)} {rest}"))
    return [heading, *shown, f"{len(lines) - len(shown)} {rest}"]
