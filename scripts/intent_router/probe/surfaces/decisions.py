"""What has the team already decided, in ADRs, in agents' instructions and memory, and in its guide for contributors?"""

import re
from collections.abc import Iterator

from intent_router.probe.finding import Finding, counted
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_decision, is_guide
from intent_router.workspace.documents import DOCUMENT_SUFFIXES, headings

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
    guides = [path for path in paths - cited if is_guide(path) and kind_of(path) != "test" and _applies(inquiry, path)]
    for path in sorted(guides, key=lambda path: ("contributing" in path.lower(), path))[: 2 * inquiry.depth]:
        lines = inquiry.lines(path)
        for_people = "contributing" in path.lower() and inquiry.depth == 1
        rules = [number for number, line in enumerate(lines, 1) if _RULE.search(line)]
        for order, number in enumerate(rules[: 0 if for_people else 2 * inquiry.depth] or [1]):
            note = "" if order else f"standing instructions, {counted(len(lines), 'line')}"
            yield inquiry.cite(path, number, note, 0.3 if for_people else 0.6 - 0.1 * min(order, 3))
    for path in sorted(paths - cited - set(guides))[: 30 if inquiry.depth > 1 else 0]:
        yield inquiry.cite(path, 1, _status(inquiry.lines(path)), 0.15)


def _on_subject(inquiry: Inquiry, path: str) -> Iterator[Finding]:
    lines = inquiry.lines(path)
    best = [row for row in inquiry.best_lines(path, _bonus) if row[0] >= MIN_SCORE][: 2 * inquiry.depth]
    named = inquiry.score(path.rpartition("/")[2])
    if not best and named < MIN_SCORE:
        return
    weight = min(0.45 + 0.45 * max(named, best[0][0] if best else 0), 0.95)
    # An ADR's answer is under its Decision heading, where the subject's words may not be repeated.
    decided = [heading.line + 1 for heading in headings(lines) if re.fullmatch(r"decision(-outcome)?", heading.slug)]
    numbers = dict.fromkeys([*(decided[:1] if len(decided) == 1 else []), *(number for _, number in best)]) or [1]
    for order, number in enumerate(numbers):
        yield inquiry.cite(path, number, "" if order else _status(lines), weight * 0.8**order)


def _bonus(line: str) -> float:
    return 0.7 if line.startswith("#") else 1.2 if _RULE.search(line) else 1.0


def _status(lines: list[str]) -> str:
    """A superseded or rejected decision must not be taken for the current one."""
    found = re.search(r"(?im)^[#*\- ]{0,6}status[*: ]{0,5}\s{0,6}(\w.{0,60})", "\n".join(lines[:40]))
    return f"status: {found[1].strip()}" if found else ""


def _applies(inquiry: Inquiry, path: str) -> bool:
    folder = path[: path.rfind("/") + 1]
    return folder in ("", ".github/", ".claude/", "docs/") or any(
        file.path.startswith(folder) for file in inquiry.files[:3]
    )
