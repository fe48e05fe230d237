"""Bring decisions back at the lines that they govern: after a read, and before an edit."""

import os
from pathlib import Path

from intent_router.decisions.index import Governed, Index, open_index
from intent_router.decisions.model import QUOTED, Decision, as_line
from intent_router.hook import tools
from intent_router.hook.decision_reply import ADVICE, INDEX_SECONDS, DecisionReply, fitted_under
from intent_router.hook.events import Event, Reply, takes_context

ROOM_IN_A_REFUSAL = 4000
_GOVERNING = f"Earlier decisions of the user's govern this file ({QUOTED}). {ADVICE}"
_REFUSED = (
    f"Not applied yet: earlier decisions of the user's govern these lines ({QUOTED}). If the edit keeps to them, make"
    " it again and it will go through. If it runs against one, ask the user first."
)


class ToolReply(DecisionReply):
    def __init__(self, event: Event, root: Path, folder: Path) -> None:
        super().__init__(event, root)
        self.folder = folder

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

    def before_edit(self, may_refuse: bool) -> Reply:
        found = self._governing_the_edit()
        if not may_refuse:
            return Reply(self._said(_GOVERNING, found, "intent why PATH") if takes_context(self.event) else "")
        # The second try must go through. So all count as told, room or not, and none refuses unless it is noted.
        lines = [as_line(decision, where) for decision, where in found if self.told.add(decision.fingerprint)]
        reason = fitted_under(_REFUSED, lines, "intent why PATH", ROOM_IN_A_REFUSAL) if lines else []
        return Reply("\n".join(reason), refuses=True)

    def _governing_the_edit(self) -> list[tuple[Decision, str]]:
        index = open_index(self.root, at_a_glance=True, seconds=INDEX_SECONDS)
        found = []
        for edit in tools.edits(self.event.tool, self.event.arguments) if index.packed else ():
            if untold := [g for g in self._untold(index, edit.path) if not self._was_just_made(g.decision)]:
                lines = edit.lines(str(self.folder / edit.path))
                found += [(governed.decision, governed.where) for governed in untold if governed.distance(lines) < 1]
        return found

    def _untold(self, index: Index, named: str) -> list[Governed]:
        file = Path(os.path.realpath(self.folder / named))
        if not file.is_relative_to(self.root):
            return []
        path = file.relative_to(self.root).as_posix()
        untold = [governed for governed in index.governing(path) if not self.told.has(governed.decision.fingerprint)]
        if untold and not index.has_current_lines(self.root, path):
            current = open_index(self.root, seconds=INDEX_SECONDS)
            return [
                governed for governed in current.governing(path) if not self.told.has(governed.decision.fingerprint)
            ]
        return untold

    def _was_just_made(self, decision: Decision) -> bool:
        """The answer that the user gave a moment ago must not stop the work that it was given for."""
        return decision.in_unfinished_contract and self.told.began_before(str(self.root / decision.source))
