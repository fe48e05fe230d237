"""Architecture decision records (ADRs): which files they are, what each decides, and whether it still stands."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from intent_router.workspace.documents import DOCUMENT_SUFFIXES, headings

# A status further down belongs to an option or an example, unless it has a heading of its own.
OPENING_LINES = 40
STATUS_CHARACTERS = 60

_PATH = r"(?i)(?:^|/)(?:(?:adrs?|decisions?|decision-records|architecture-decisions|rfcs?)/|adr[-_ ]?\d)"
_NO_LONGER = r"(?i)\b(?:superseded|superceded|deprecated|rejected|withdrawn|obsolete|replaced|retired)\b"
_NOT_YET = r"(?i)(?:proposed|draft)\b"


class DecisionRecord(NamedTuple):
    """`status` is empty if the record states none. `line` is where its decision starts; None if no heading says."""

    title: str
    status: str
    line: int | None

    @property
    def stands(self) -> bool:
        return not (re.search(_NO_LONGER, self.status) or re.match(_NOT_YET, self.status))


def is_decision_record(path: str) -> bool:
    return path.lower().endswith((*DOCUMENT_SUFFIXES, ".adoc")) and bool(re.search(_PATH, path))


def read_decision_record(lines: Sequence[str]) -> DecisionRecord:
    if len(lines) == 1 and "\r" in lines[0]:  # To git, a file whose lines end in CR alone is one line.
        return read_decision_record(lines[0].split("\r"))._replace(line=None)
    found = headings(lines)
    starts = [heading.line for heading in found if re.fullmatch(r"(?:\d+-)?decision(?:-outcome)?", heading.slug)]
    line = _next_text(lines, starts[0]) if len(starts) == 1 else None
    return DecisionRecord(found[0].title if found else "", status_of(lines), line)


def status_of(lines: Sequence[str]) -> str:
    """As written in front matter, after a label, under a heading, or in a table's row or column."""
    for number, line in enumerate(lines, 1):
        if number > OPENING_LINES and not line.startswith("#"):
            continue
        cells = _cells(line)
        labels = [cell.lower() for cell in cells]
        if labelled := re.match(r"(?i)status ?: ?(\w.*)", cells[0]):
            return labelled[1][:STATUS_CHARACTERS]
        if "status" in labels and (value := _value(lines, number, labels.index("status"))):
            return value[:STATUS_CHARACTERS]
    return ""


def _value(lines: Sequence[str], number: int, column: int) -> str:
    """What belongs to a label: the cell beside it in a table of two columns, or else the text below it."""
    cells, following = _cells(lines[number - 1]), _next_text(lines, number)
    below = _cells(lines[following - 1]) if following else []
    is_header = bool(re.fullmatch(r"[-|: ]*-[-|: ]*", "".join(lines[number : number + 1])))
    beside = cells[column + 1] if len(cells) == column + 2 == 2 else ""
    # A table that has no header must still start with one, so `| Status | Accepted |` may stand there.
    if beside and (not is_header or re.match(rf"{_NO_LONGER}|accepted|approved|proposed|draft", beside)):
        return beside
    return below[column] if column < len(below) else beside


def _cells(line: str) -> list[str]:
    """A line's cells without their markup. A line that is no table row has one."""
    plain = re.sub(r"""[*`"]|\[([^\]]*)\]\([^)]*\)""", r"\1", line[:500])
    return [cell.strip(" \t#=_:->") for cell in plain.strip().strip("|").split("|")]


def _next_text(lines: Sequence[str], number: int) -> int | None:
    """The next line that is neither blank nor a rule."""
    return next((at + 1 for at in range(number, len(lines)) if re.search(r"\w", lines[at])), None)
