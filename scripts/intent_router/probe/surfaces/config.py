"""What is configured, what does the environment provide, and how does the schema change?"""

import re
from collections.abc import Iterator

from intent_router.probe.code_lines import is_value
from intent_router.probe.ecosystems import ecosystem_of
from intent_router.probe.finding import Finding
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_ci, is_config, is_env_template, is_migration, is_schema, is_tool_config
from intent_router.text.listing import listed

MIN_SCORE = 0.5
FILES = 4

DATA_WORDS = frozenset({"field", "fields", "column", "columns", "table", "schema", "migration", "index", "model"})

_CHANGE = (
    r"(?i)(?:create|alter|drop|add|remove|rename)[ _]?(?:table|column|index|field|model|reference)[ (<]+\S|Schema::"
)
_VALUE = re.compile(r"[=:]\s*[^\s{(\[]")


def look(inquiry: Inquiry) -> Iterator[Finding]:
    found = list(_settings(inquiry))
    yield from found
    yield from _templates(inquiry, {finding.evidence.rpartition(":")[0] for finding in found})
    yield from _schema(inquiry)


def _settings(inquiry: Inquiry) -> Iterator[Finding]:
    def wanted(path: str) -> bool:
        if not is_config(path) or kind_of(path) == "test" or ecosystem_of(path) or is_ci(path) or is_migration(path):
            return False
        return not is_tool_config(path) or inquiry.score(path) > 0 or inquiry.depth > 1

    paths = inquiry.best_files(wanted, 2 * FILES * inquiry.depth)
    files = [
        (path, lines) for path in paths if (lines := inquiry.best_lines(path, _bonus)) and lines[0][0] >= MIN_SCORE
    ]
    files.sort(key=lambda file: -file[1][0][0] - 0.3 * inquiry.score(file[0]) - 0.2 * is_env_template(file[0]))
    for place, (path, lines) in enumerate(files[: FILES * inquiry.depth]):
        text = inquiry.lines(path)
        for order, (score, number) in enumerate(lines[: (3 if place < 2 else 1) * inquiry.depth]):
            if score >= max(MIN_SCORE, 0.6 * lines[0][0]):
                yield inquiry.cite(path, number, _members(text, number), min(0.35 + 0.5 * score, 0.9) * 0.85**order)


def _bonus(line: str) -> float:
    if line.startswith(("#", "//", "/*", "*", "|", "<!--", ";", "import ", "from ", "use ", "using ", "require ")):
        return 0.6 if re.match(r"# ?\w+=", line) else 0.35
    return 0.3 if len(line) > 300 else 1.15 if is_value(line) else 1.0 if _VALUE.search(line) else 0.9


def _members(lines: list[str], number: int) -> str:
    """What stands under a heading such as `cache:` or `[cache]`, whose own line holds no value."""
    line = lines[number - 1].rstrip()
    section = line.startswith("[") and line.endswith("]")
    if not section and not line.endswith((":", "{", "[")):
        return ""
    depth, members = len(line) - len(line.lstrip()), []
    for below in lines[number : number + 8]:
        if below.startswith("[") or not below.strip() or (not section and len(below) - len(below.lstrip()) <= depth):
            break
        members += [below.strip(" \t,")[:50]] if _VALUE.search(below) and below.strip()[0] not in "#/*" else []
    return f"holds {listed(members, 4)}" if members else ""


def _templates(inquiry: Inquiry, cited: set[str]) -> Iterator[Finding]:
    paths = sorted((path for path in inquiry.index.paths if "env" in path and is_env_template(path)), key=len)
    for path in [path for path in paths if path not in cited and kind_of(path) != "test"][: inquiry.depth]:
        names = {
            n: found[1]
            for n, line in enumerate(inquiry.lines(path), 1)
            if (found := re.match(r"(?:export )?(\w+)=", line))
        }
        if names:
            yield inquiry.cite(
                path, min(names), f"environment template: {listed(list(names.values()), 6 * inquiry.depth)}", 0.4
            )


def _schema(inquiry: Inquiry) -> Iterator[Finding]:
    """The tables on the subject, and the latest migration, which a new one must follow."""
    migrations = [path for path in inquiry.index.paths if is_migration(path) and kind_of(path) != "test"]
    on_data = not DATA_WORDS.isdisjoint(inquiry.query.words)
    schemas = inquiry.best_files(is_schema, 2 * inquiry.depth)
    for path in (*schemas, *inquiry.best_files(set(migrations).__contains__, inquiry.depth)):
        for score, number in inquiry.best_lines(path, _table_bonus)[: inquiry.depth + (path in schemas[:1])]:
            if score >= 0.7:
                note = "schema" if path in schemas else "migration"
                yield inquiry.cite(path, number, note, 0.9 if on_data else min(0.3 + 0.25 * score, 0.7))
    if migrations:
        latest = max(migrations, key=lambda path: _sequence(inquiry, path))
        lines = inquiry.unredacted(latest)
        changes = [number for number, line in enumerate(lines, 1) if re.search(_CHANGE, line[:300])] or [1]
        # One file may hold every migration, the newest last.
        number, note = (
            (changes[0], f"the latest of {len(migrations)} migrations")
            if migrations[1:]
            else (changes[-1], "migration")
        )
        yield inquiry.cite(latest, number, note, 0.75 if on_data else 0.3)


def _sequence(inquiry: Inquiry, path: str) -> list[int]:
    """Where a migration stands among the others: by the numbers in its name or, for Alembic's hashes, by its date."""
    if "alembic" in path or "/versions/" in path:
        name = "".join(inquiry.unredacted(path)[:12]).partition("Create Date")[2][:22]
    else:
        name = re.split(r"(?i)migrat\w*/", path)[-1].partition("/")[0].partition("__")[0]
    return [int(number[:20]) for number in re.findall(r"\d+", name)]


def _table_bonus(line: str) -> float:
    declares = re.match(r"(?i)model |create[ _]table|.*(?:create_table|CreateModel|Schema::create)", line[:200])
    return 1.5 if declares else 0.7 * _bonus(line)
