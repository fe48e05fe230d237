"""The sections of documents that bear on a request, as `doc:` pointers."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePosixPath

from intent_router.probe.ecosystems import ecosystem_of
from intent_router.probe.finding import EXCERPT_CHARACTERS, LONG_EXCERPT, Finding, one_line
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_decision
from intent_router.workspace.documents import DOCUMENT_SUFFIXES, files_named, headings
from intent_router.workspace.pointers import Place, encode

MIN_SCORE, MIN_SCORE_BESIDE_CODE = 0.45, 0.65

# These mention everything and settle nothing.
_NOT_GUIDANCE = r"(?i)changelog|changes\.|release|history\.|news\.|licen[cs]e|conduct"


def sections(inquiry: Inquiry, leading: bool) -> Iterator[Finding]:
    """`leading` says that documents, not code, are what the request is about."""

    def wanted(path: str) -> bool:
        return path.lower().endswith(DOCUMENT_SUFFIXES) and not is_decision(path) and not ecosystem_of(path)

    count = (8 if leading else 2) * inquiry.depth
    scored = []
    for path in inquiry.best_files(wanted, count):
        named = inquiry.score(PurePosixPath(path).stem)
        factor = 0.3 if re.search(_NOT_GUIDANCE, path) else 1
        scored += [
            ((score + 0.5 * named) * factor, path, slug, number)
            for score, slug, number in _scored_sections(inquiry, path, named)
        ]
    for score, path, slug, number in sorted(scored, key=lambda row: -row[0])[:count]:
        if score < (MIN_SCORE if leading or inquiry.depth > 1 else MIN_SCORE_BESIDE_CODE):
            return
        weight = min(0.5 + 0.3 * score, 0.95) if leading else min(0.2 + 0.2 * score, 0.6)
        if not slug:
            yield inquiry.cite(path, number, "", weight)
            continue
        lines = inquiry.lines(path)
        rest = takewhile(lambda line: line[:1].isalnum(), lines[number : number + 3] if leading else [])
        text = " ".join([lines[number - 1], *rest])
        focus = next((cue.opening for cue in inquiry.cues_in(text)), "")
        excerpt = one_line(text, LONG_EXCERPT if leading else EXCERPT_CHARACTERS, focus)
        yield Finding(f"doc:{_name(inquiry, path)}#{encode(slug)}", excerpt, f"at {Place(path, number)}", weight)


def _scored_sections(inquiry: Inquiry, path: str, named: float) -> Iterator[tuple[float, str, int]]:
    """Each section that bears on the request: its score, its slug and its best line."""
    lines = inquiry.lines(path)
    marks = [("", "", 0), *headings(lines)]
    for (slug, title, start), end in zip(marks, [*(mark[2] - 1 for mark in marks[1:]), len(lines)], strict=True):
        body = {
            number: inquiry.cues_in(lines[number - 1])
            for number in range(start + 1, end + 1)
            if lines[number - 1].strip("=-~ \t")
        }
        held = {cue.group: cue.weight for cues in body.values() for cue in cues}
        if body and (score := inquiry.score(title) + 0.7 * sum(held.values())) + named:
            yield score, slug, max(body, key=lambda number: sum(cue.weight for cue in body[number]))


def _name(inquiry: Inquiry, path: str) -> str:
    """A document's stem, or its whole path where several share the stem."""
    stem = PurePosixPath(path).stem
    alike = [other for other in inquiry.with_suffix(DOCUMENT_SUFFIXES) if stem.casefold() in other.casefold()]
    return encode(stem if files_named(stem, alike) == [path] else path.rpartition(".")[0])
