"""Records in CSV, JSON and JSONL files: what `record:<system>/<id>` points at."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from intent_router.workspace.secrets import SECRET_FIELD

RECORD_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")

_ID_KEYS = (re.compile(r"(?i)_?id"), re.compile(r"(?i:.*[_ -](id|no|number)|key|number|sku|uuid)|.*[a-z]I[dD]"))


class Record(NamedTuple):
    id: str
    fields: Mapping[str, Any]


def records(path: str, text: str) -> list[Record]:
    """A file's records. Raises ValueError if it is not what its suffix says."""
    suffix, noun = PurePosixPath(path).suffix.lower(), PurePosixPath(path).stem.lower()
    if suffix in (".csv", ".tsv"):
        return list(_identified(_table(text), noun))
    try:
        if suffix == ".json":
            return list(_within(json.loads(text), noun))
        return list(_identified([json.loads(line) for line in text.split("\n") if line.strip()], noun))
    except RecursionError as error:
        raise ValueError("nested too deeply") from error


def plain(value: Any) -> str:
    """A field's value as words, without JSON's quotes and escapes."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {plain(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(plain, value)) + "]"
    return value if isinstance(value, str) else json.dumps(value)


def without_secret_columns(path: str, text: str) -> str:
    """A table with such cells emptied. A column's name is far from its values, where `redact` does not look."""
    if not path.lower().endswith((".csv", ".tsv")) or not re.search(SECRET_FIELD, text[:2000]):
        return text
    try:
        rows = _table(text)
    except ValueError:
        return ""
    names = list(rows[0]) if rows else []
    kept = [name for name in names if not re.search(SECRET_FIELD, name)]
    return "\n".join(",".join(cells) for cells in [names, *([row.get(name, "") for name in kept] for row in rows)])


def _table(text: str) -> list[dict[str, str]]:
    delimiter = max(",;\t", key=text[:2000].count)
    try:
        rows = [
            [cell.strip() for cell in row] for row in csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
        ]
    except csv.Error as error:
        raise ValueError(str(error)) from error
    rows = [row for row in rows if any(row)]
    # A spreadsheet's title above the header fills one cell.
    header = next((at for at, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    return [dict(zip(rows[header], row, strict=False)) for row in rows[header + 1 :]]


def _within(value: Any, noun: str) -> Iterator[Record]:
    """A JSON file is a list of records, one record, or a mapping of ids or of names to those."""
    if isinstance(value, list):
        yield from _identified(value, noun)
    elif isinstance(value, dict):
        own = _id_of(value, noun)
        if own:
            yield Record(own, value)
        for key, member in value.items():
            if isinstance(member, list):
                yield from _identified(member, key.lower())
            elif isinstance(member, dict) and not own:
                yield Record(key, member)


def _identified(rows: list[Any], noun: str) -> Iterator[Record]:
    for row in rows:
        if isinstance(row, dict) and row:
            first = next(iter(row.values()))
            if name := _id_of(row, noun) or (str(first) if isinstance(first, str | int) else ""):
                yield Record(name, row)


def _id_of(row: Mapping[str, Any], noun: str) -> str:
    """A table of orders has `order_id` and `customer_id`, in either order, and its own noun tells which is meant."""
    for pattern in _ID_KEYS:
        if keys := [key for key in row if pattern.fullmatch(key) and isinstance(row[key], str | int)]:
            return str(row[next((key for key in keys if key[:4].lower() in noun), keys[0])])
    return ""
