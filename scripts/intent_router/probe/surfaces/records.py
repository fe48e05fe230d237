"""What do the documents and records outside the code say?"""

import json
import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any

from intent_router.probe.ecosystems import ecosystem_of
from intent_router.probe.finding import Failure, Finding, one_line
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.kinds import kind_of
from intent_router.probe.places import is_config, is_decision
from intent_router.probe.query import parse_query
from intent_router.workspace.documents import DOCUMENT_SUFFIXES, files_named, headings
from intent_router.workspace.pointers import Place, encode
from intent_router.workspace.records import RECORD_SUFFIXES, Record, records
from intent_router.workspace.secrets import REDACTED, redact

MIN_SCORE = 0.45
NAMED_WEIGHT = 1.0
RECORD_FILES = 12
LONG_EXCERPT = 260

_NOT_RECORDS = re.compile(
    r"(?i)(?:^|/)(?:\.|locales?/|i18n/|lang/|translations/)|schema|openapi|swagger|config|manifest"
)
_SECRET_FIELD = re.compile(r"(?i)passw|secret|token|api[ _-]?key|card[ _-]?n|cvv|\bssn\b")


def look(inquiry: Inquiry) -> Iterator[Finding | Failure]:
    # Beside code these are background; where there is little else, they are the workspace.
    leading = sum(kind_of(file.path) != "source" for file in inquiry.files[:5]) >= min(len(inquiry.files), 4)
    found = list(_records(inquiry, leading))
    yield from found
    # "Handle ticket 501" does not say which policy applies; the ticket does.
    if named := [item.excerpt for item in found if isinstance(item, Finding) and item.weight == NAMED_WEIGHT]:
        prose = " ".join(value for value in re.findall(r": ([^;]*)", named[0]) if " " in value)
        inquiry = Inquiry(inquiry.index, parse_query(f"{' '.join(inquiry.query.words)} {prose}"), [], inquiry.depth)
    yield from _sections(inquiry, leading)


def _sections(inquiry: Inquiry, leading: bool) -> Iterator[Finding]:
    def wanted(path: str) -> bool:
        return path.lower().endswith(DOCUMENT_SUFFIXES) and not is_decision(path) and not ecosystem_of(path)

    count = (8 if leading else 2) * inquiry.depth
    scored = []
    for path in inquiry.best_files(wanted, count):
        named = inquiry.score(PurePosixPath(path).stem)
        stale = 0.3 if re.search(r"(?i)changelog|changes\.|release|history\.|news\.|licen[cs]e|conduct", path) else 1
        scored += [
            ((score + 0.5 * named) * stale, path, slug, number)
            for score, slug, number in _scored_sections(inquiry, path, named)
        ]
    for score, path, slug, number in sorted(scored, key=lambda row: -row[0])[:count]:
        if score < (MIN_SCORE if leading or inquiry.depth > 1 else 0.65):
            return
        weight = min(0.5 + 0.3 * score, 0.95) if leading else min(0.2 + 0.2 * score, 0.6)
        if not slug:
            yield inquiry.cite(path, number, "", weight)
            continue
        lines = inquiry.lines(path)
        rest = takewhile(lambda line: line[:1].isalnum(), lines[number : number + 3] if leading else [])
        text = " ".join([lines[number - 1], *rest])
        focus = next((cue.opening for cue in inquiry.cues_in(text)), "")
        excerpt = one_line(text, LONG_EXCERPT if leading else 140, focus)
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


def _records(inquiry: Inquiry, leading: bool) -> Iterator[Finding | Failure]:
    """The records that the request names by id, those linked to them, then those that share its words."""
    wanted = {
        path
        for path in inquiry.with_suffix(RECORD_SUFFIXES)
        if not (_NOT_RECORDS.search(path) or ecosystem_of(path) or is_config(path))
    }
    ids = {
        word.casefold()
        for word in re.findall(r"[\w@.-]*\w", inquiry.query.text[:5000], re.ASCII)
        if re.search(r"[\d@]", word)
    }
    tables: dict[str, list[Record]] = {}
    errors: list[str] = []

    def having(values: set[str]) -> list[tuple[str, Record]]:
        holders = {path for value in sorted(values)[:20] for path in inquiry.index.holding_all(value) & wanted}
        for path in [
            *sorted(holders)[:RECORD_FILES],
            *inquiry.best_files(wanted.__contains__, RECORD_FILES if leading else 2),
        ]:
            if path not in tables:
                try:
                    tables[path] = records(path, inquiry.index.text(path))
                except ValueError as error:
                    tables[path] = []
                    errors.append(f"{path}: can't be parsed ({error})")
        return [(path, row) for path, rows in tables.items() for row in rows if not values.isdisjoint(_values(row))]

    found = sorted(having(ids), key=lambda row: row[1].id.casefold() not in ids)
    chosen = [
        (NAMED_WEIGHT if row.id.casefold() in ids else 0.85, path, row)
        for path, row in found
        if leading or len(row.id) > 3
    ]
    if links := {value for _, _, row in chosen[:3] for value in _values(row) if re.search(r"\d", value)} - ids:
        chosen += [(0.8, path, row) for path, row in having(links) if row.id.casefold() in links and len(row.id) > 2]
    alike = [(inquiry.score(_shown(row)), path, row) for path, rows in tables.items() for row in rows[:5000]]
    alike = sorted((row for row in alike if row[0] >= MIN_SCORE), key=lambda row: -row[0])[
        : (4 if leading else 1) * inquiry.depth
    ]
    chosen += [(min(0.3 + 0.2 * score, 0.7) * (1 if leading else 0.5), path, row) for score, path, row in alike]
    for weight, path, row in chosen[: 12 * inquiry.depth]:
        if len(row.id) <= 80 and REDACTED not in row.id and not _is_secret_id(row):
            token = f"record:{_system(path, len(tables[path]))}/{encode(row.id).replace('/', '%2F')}"
            yield Finding(token, one_line(redact(_shown(row)), LONG_EXCERPT), f"in {Place(path)}", weight)
    yield from (Failure(error) for error in errors if leading and kind_of(error.partition(":")[0]) != "test")


def _values(record: Record) -> set[str]:
    return {
        record.id.casefold(),
        *(str(value).casefold() for value in record.fields.values() if isinstance(value, str | int)),
    }


def _is_secret_id(record: Record) -> bool:
    return any(value == record.id and _SECRET_FIELD.search(key) for key, value in record.fields.items())


def _shown(record: Record) -> str:
    def text(value: Any) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    fields = ((key, REDACTED if _SECRET_FIELD.search(key) else text(value)) for key, value in record.fields.items())
    return "; ".join(f"{key}: {value}" for key, value in fields if value and value != record.id)


def _name(inquiry: Inquiry, path: str) -> str:
    """A document's stem, or its whole path where several share the stem."""
    stem = PurePosixPath(path).stem
    alike = [other for other in inquiry.with_suffix(DOCUMENT_SUFFIXES) if stem.casefold() in other.casefold()]
    return encode(stem if files_named(stem, alike) == [path] else path.rpartition(".")[0])


def _system(path: str, count: int) -> str:
    """A table is named by its file, and a file that is one record by its folder."""
    file = PurePosixPath(path)
    return encode(file.parent.name if count == 1 and file.parent.name and re.search(r"\d", file.stem) else file.stem)
