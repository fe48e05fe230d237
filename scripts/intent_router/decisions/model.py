"""A decision: an answer of the user's, a rule that they stated as lasting, or one of the project's own records."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.text.listing import tidy

RULES_FOLDER = f"{INTENT_DIR}/decisions"
QUOTED = "« » is quoted from the project's files"
_SHOWN_CHARACTERS = 240

# A path, its first and last governed lines, and the pin that finds them again. Lines 0 to 0 are the whole file.
Anchor = tuple[str, int, int, str]


class Decision(NamedTuple):
    id: str
    # answer, rule or record.
    kind: str
    text: str
    # The file that holds it.
    source: str
    question: str = ""
    rejected: tuple[str, ...] = ()
    because: str = ""
    # The task that it was made for.
    request: str = ""
    applies: tuple[str, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    check: str = ""
    replaces: tuple[str, ...] = ()
    # standing or replaced; a record has the status that it gives itself.
    status: str = "standing"
    replaced_by: str = ""
    # What a contract's decision is about. When the contract is redone, a new decision on that subject replaces it.
    subject: str = ""
    in_unfinished_contract: bool = False

    @property
    def fingerprint(self) -> str:
        """An answer that was changed keeps its id, and not this."""
        return f"{zlib.crc32(ascii(self.id).encode()):08x}{zlib.crc32(ascii(self.text).encode()):08x}"

    @property
    def governs_everything(self) -> bool:
        return self.kind == "rule" and not self.applies and not self.anchors

    @property
    def governs(self) -> list[str]:
        return [*self.applies, *(place(path, first, last) for path, first, last, _ in self.anchors)]


def with_statuses(decisions: Iterable[Decision]) -> list[Decision]:
    """Mark the ones that were replaced. Of those with one id or one subject, the last counts."""
    every = unique(decisions)
    latest = {decision.subject: decision.id for decision in every}
    successors = {old.id: latest[old.subject] for old in every if old.subject and latest[old.subject] != old.id}
    successors |= {old: new.id for new in every for old in new.replaces if old != new.id}
    return [d._replace(status="replaced", replaced_by=successors[d.id]) if d.id in successors else d for d in every]


def unique(decisions: Iterable[Decision]) -> list[Decision]:
    return list({decision.id: decision for decision in decisions}.values())


def place(path: str, first: int, last: int) -> str:
    if not first:
        return path
    return f"{path}:{first}-{last}" if last > first else f"{path}:{first}"


def as_line(decision: Decision, where: str = "") -> str:
    """One line for a model's context, with the user's words marked as quoted."""
    line = f"- {decision.id} ({_one_line(where)}): " if where else f"- {decision.id}: "
    if decision.question:
        line += f"asked «{_one_line(decision.question)}», answered "
    line += f"«{_one_line(decision.text)}»"
    if decision.rejected:
        line += f", not «{_one_line(' / '.join(decision.rejected))}»"
    if decision.because:
        line += f", because «{_one_line(decision.because)}»"
    return line


def fitting(lines: Iterable[str], room: int) -> list[str]:
    """The first lines, for as long as they fit in `room` characters."""
    kept = []
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            break
        kept.append(line)
    return kept


def _one_line(text: str) -> str:
    """Quoted text can neither close its quotation nor start a line."""
    return tidy(text.replace("«", "<").replace("»", ">"), _SHOWN_CHARACTERS)
