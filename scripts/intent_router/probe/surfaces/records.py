"""What do the documents and records outside the code say?"""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from intent_router.probe.ecosystems import ecosystem_of
from intent_router.probe.finding import LONG_EXCERPT, Failure, Finding, one_line
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_config
from intent_router.probe.relevance.query import parse_query
from intent_router.probe.sections import sections
from intent_router.workspace.pointers import Place, encode
from intent_router.workspace.records import RECORD_SUFFIXES, Record, plain, records
from intent_router.workspace.secrets import REDACTED, SECRET_FIELD, redact

MIN_SCORE = 0.45
NAMED_WEIGHT = 1.0
RECORD_FILES = 12
SHOWN = 12
MAX_IDS = 20

_NOT_RECORDS = re.compile(
    r"(?i)(?:^|/)(?:\.|locales?/|i18n/|lang/|translations/)|schema|openapi|swagger|config|manifest"
)
_SECRET_FIELD = re.compile(SECRET_FIELD)


def look(inquiry: Inquiry) -> Iterator[Finding | Failure]:
    # Beside code these are background; where there is little else, they are the workspace.
    leading = sum(kind_of(file.path) in ("doc", "data", "config") for file in inquiry.files[:5]) >= min(
        len(inquiry.files), 4
    )
    found = list(_records(inquiry, leading))
    yield from found
    # "Handle ticket 501" does not say which policy applies; the ticket does.
    if named := [item.excerpt for item in found if isinstance(item, Finding) and item.weight == NAMED_WEIGHT]:
        prose = " ".join(value for value in re.findall(r": ([^;]*)", named[0]) if " " in value)
        inquiry = Inquiry(inquiry.index, parse_query(f"{' '.join(inquiry.query.words)} {prose}"), [], inquiry.depth)
    yield from sections(inquiry, leading)


class _Tables:
    """Record files, each parsed when it is first needed."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._index = inquiry.index
        paths = inquiry.with_suffix(RECORD_SUFFIXES)
        self.paths = {
            path for path in paths if not (_NOT_RECORDS.search(path) or ecosystem_of(path) or is_config(path))
        }
        self.parsed: dict[str, list[Record]] = {}
        self.errors: dict[str, str] = {}

    def rows(self, paths: Iterable[str]) -> Iterator[tuple[str, Record]]:
        for path in paths:
            if path not in self.parsed:
                try:
                    self.parsed[path] = records(path, self._index.text(path))
                except ValueError as error:
                    self.parsed[path], self.errors[path] = [], str(error)
            yield from ((path, record) for record in self.parsed[path])

    def having(self, values: set[str]) -> list[tuple[str, Record]]:
        """The records with a field that is one of these values, first those whose id is."""
        holders = {path for value in sorted(values)[:MAX_IDS] for path in self._index.holding_all(value) & self.paths}
        named_first = sorted(holders, key=lambda path: (PurePosixPath(path).stem.casefold() not in values, path))
        found = [row for row in self.rows(named_first[:RECORD_FILES]) if not values.isdisjoint(_values(row[1]))]
        return sorted(found, key=lambda row: row[1].id.casefold() not in values)


def _records(inquiry: Inquiry, leading: bool) -> Iterator[Finding | Failure]:
    tables = _Tables(inquiry)
    chosen = [*_named(inquiry, tables, leading), *_similar_records(inquiry, tables, leading)]
    for weight, path, record in chosen[: SHOWN * inquiry.depth]:
        if len(record.id) <= 80 and REDACTED not in record.id and not _is_secret_id(record):
            token = f"record:{_system(path, len(tables.parsed[path]))}/{encode(record.id).replace('/', '%2F')}"
            yield Finding(
                token, one_line(redact(_shown(record)) or record.id, LONG_EXCERPT), f"in {Place(path)}", weight
            )
    for path, error in tables.errors.items():
        # Beside code, a file that does not parse is more often JSON with comments, or broken on purpose.
        if (leading or inquiry.depth > 1) and kind_of(path) != "test":
            yield Failure(f"{path}: can't be parsed ({error})")


def _named(inquiry: Inquiry, tables: _Tables, leading: bool) -> list[tuple[float, str, Record]]:
    """The records that have an id from the request, then those that they refer to."""
    words = re.findall(r"\w[\w@.-]*", inquiry.query.text[:5000], re.ASCII)
    ids = {word.rstrip(".-").casefold() for word in words if re.search(r"[\d@]", word) and (leading or len(word) > 3)}
    found = tables.having(ids)
    if not found and leading:  # People say "order 1042" for ORD-1042.
        numbers = tuple(f"{mark}{number}" for number in ids if number.isdigit() for mark in "-_")
        rows = tables.rows(inquiry.best_files(tables.paths.__contains__, RECORD_FILES) if numbers else [])
        ids = {record.id.casefold() for _, record in rows if record.id.endswith(numbers)}
        found = tables.having(ids)
    links = {value for _, record in found[:3] for value in _values(record) if re.search(r"\d", value)} - ids
    return [
        *(
            (NAMED_WEIGHT if record.id.casefold() in ids else 0.85, path, record)
            for path, record in found[: SHOWN // 2 * inquiry.depth]
        ),
        *(
            (0.8, path, record)
            for path, record in tables.having(links)
            if record.id.casefold() in links and record.id[2:]
        ),
    ]


def _similar_records(inquiry: Inquiry, tables: _Tables, leading: bool) -> list[tuple[float, str, Record]]:
    """The records that share most of the request's words."""
    paths = inquiry.best_files(tables.paths.__contains__, RECORD_FILES if leading else 2)
    scored = [(inquiry.score(_shown(record)), path, record) for path, record in tables.rows(paths)]
    best = sorted((row for row in scored if row[0] >= MIN_SCORE), key=lambda row: -row[0])
    count, share = (4, 1.0) if leading else (1, 0.5)
    return [
        (min(0.3 + 0.2 * score, 0.7) * share, path, record) for score, path, record in best[: count * inquiry.depth]
    ]


def _values(record: Record) -> set[str]:
    return {
        record.id.casefold(),
        *(str(value).casefold() for value in record.fields.values() if isinstance(value, str | int)),
    }


def _is_secret_id(record: Record) -> bool:
    return any(value == record.id and _SECRET_FIELD.search(key) for key, value in record.fields.items())


def _shown(record: Record) -> str:
    fields = ((key, plain(value)) for key, value in _without_secrets(record.fields).items())
    return "; ".join(f"{key}: {value}" for key, value in fields if value and value != record.id)


def _without_secrets(value: Any) -> Any:
    """A column's name is far from its values, where `redact` does not look."""
    if isinstance(value, dict):
        return {
            key: REDACTED if _SECRET_FIELD.search(key) and item else _without_secrets(item)
            for key, item in value.items()
        }
    return [_without_secrets(item) for item in value] if isinstance(value, list) else value


def _system(path: str, count: int) -> str:
    """A table is named by its file, and a file that is one record by its folder."""
    file = PurePosixPath(path)
    return encode(file.parent.name if count == 1 and file.parent.name and re.search(r"\d", file.stem) else file.stem)
