"""What has the team already decided, in ADRs, in agents' instructions and memory, and in its guide for contributors?"""

import re
from collections.abc import Iterator

from intent_router.probe.decision_records import is_decision_record, read_decision_record
from intent_router.probe.finding import Finding, counted
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_decision, is_guide
from intent_router.workspace.documents import DOCUMENT_SUFFIXES

MIN_SCORE = 0.45
FILES = 3

_RULE = re.compile(r"(?i)\b(?:must|never|always|do not|don't|should|only|we (?:will|use|chose|decided))\b")


def look(inquiry: Inquiry) -> Iterator[Finding]:
    documents = [*inquiry.with_suffix((*DOCUMENT_SUFFIXES, ".mdc", ".adoc", ".cursorrules")), "CONTRIBUTING"]
    paths = {path for path in documents if path in inquiry.index.lengths and is_decision(path)}
    cited = set()
    for path in inquiry.best_files(paths.__contains__, FILES * inquiry.depth):
        for finding in _on_subject(inquiry, path):
            cited.add(path)
            yield finding
    # The harness loads an agent's instructions itself, so those that are not on the subject wait to be asked for.
    for path in sorted(paths - cited, key=lambda path: (not is_guide(path), path))[: 30 if inquiry.depth > 1 else 0]:
        if kind_of(path) != "test":
            length = counted(len(inquiry.unredacted(path)), "line")
            yield inquiry.cite(path, 1, _status(inquiry, path) or length, 0.4 if is_guide(path) else 0.15)


def _on_subject(inquiry: Inquiry, path: str) -> Iterator[Finding]:
    # In a guide, a line that shares a word with the request and lays nothing down is chance.
    bonus = _rule_bonus if is_guide(path) and inquiry.depth == 1 else _bonus
    best = [row for row in inquiry.best_lines(path, bonus) if row[0] >= MIN_SCORE][: 2 * inquiry.depth]
    named = inquiry.score(path.rpartition("/")[2])
    if not best and named < MIN_SCORE:
        return
    weight = min(0.45 + 0.45 * max(named, best[0][0] if best else 0), 0.95)
    # An ADR's answer is under its Decision heading, where the subject's words may not be repeated.
    decided = read_decision_record(inquiry.lines(path)).line
    numbers = dict.fromkeys(filter(None, [decided, *(number for _, number in best)])) or [1]
    for order, number in enumerate(numbers):
        yield inquiry.cite(path, number, _status(inquiry, path), weight * 0.8**order)


def _bonus(line: str) -> float:
    return 0.7 if line.startswith("#") else 1.2 if _RULE.search(line) else 1.0


def _rule_bonus(line: str) -> float:
    return 1.2 if _RULE.search(line) else 0.5


def _status(inquiry: Inquiry, path: str) -> str:
    """A superseded or rejected decision must not be taken for the current one."""
    status = read_decision_record(inquiry.lines(path)).status if is_decision_record(path) else ""
    return f"status: {status}" if status else ""
