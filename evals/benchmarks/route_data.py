"""The routing benchmark's rows, and its catalogue installed as real files."""

import json
import os
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from intent_router.routing.inventory.catalogue import Catalogue, load_catalogue
from intent_router.routing.inventory.text_index import Index, Term

AGENT_REQUESTS = Path(__file__).with_name("route_agents.jsonl")
# No weight, threshold or rule was chosen with these in view.
UNSEEN = ("NVIDIA/skills", "adobe/skills", "UiPath/skills")

Record = dict[str, Any]


class Row(NamedTuple):
    set: str
    request: str
    expect: frozenset[str]
    reject: frozenset[str]


class Collection(NamedTuple):
    name: str
    # Its own entries; then those with the rest of the catalogue.
    own: list[Record]
    among_all: list[Record]
    rows: list[Row]


def read_collections(data: Path) -> list[Collection]:
    """The three sets of route.jsonl, then what route_collect.py gathered."""
    catalogue = read_records(data / "catalogue.jsonl")
    rows, found = read_rows(data / "route.jsonl", [record["name"] for record in catalogue]), []
    for name in dict.fromkeys(row.set for row in rows):
        own_rows = [row for row in rows if row.set == name]
        own = [record for record in catalogue if any(record["name"] in row.expect | row.reject for row in own_rows)]
        found.append(Collection(name, own, catalogue, own_rows))
    gathered = data / "collections.jsonl"
    for each in read_records(gathered) if gathered.exists() else ():
        own, names = each["entries"], {record["name"] for record in each["entries"]}
        own_rows = [Row(r["set"], r["request"], frozenset(r["expect"]), frozenset(r["reject"])) for r in each["rows"]]
        found.append(Collection(each["source"], own, own + [r for r in catalogue if r["name"] not in names], own_rows))
    return found


def read_records(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def read_rows(path: Path, names: Sequence[str]) -> list[Row]:
    """A name in `expect` or `reject` may be a glob, since collections hold one agent under several prefixes."""

    def named(patterns: Sequence[str]) -> frozenset[str]:
        return frozenset(name for name in names if any(fnmatchcase(name, pattern) for pattern in patterns))

    return [Row(row["set"], row["request"], named(row["expect"]), named(row["reject"])) for row in read_records(path)]


@contextmanager
def empty_home() -> Iterator[None]:
    """Keep what the person who runs this has installed out of the result."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory() as home:
        for name in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "INTENT_CACHE_DIR"):
            os.environ[name] = home
        try:
            yield
        finally:
            os.environ.clear()
            os.environ.update(before)


def write_entries(root: Path, records: Sequence[Record]) -> None:
    for record in records:
        name = record["name"]
        path = root / ".claude" / (f"agents/{name}.md" if record["kind"] == "agent" else f"skills/{name}/SKILL.md")
        path.parent.mkdir(parents=True, exist_ok=True)
        text = f"---\nname: {name}\ndescription: {json.dumps(record['description'])}\n---\n{record['body']}\n"
        path.write_text(text, encoding="utf-8")


def install(records: Sequence[Record]) -> Catalogue:
    with tempfile.TemporaryDirectory() as root:
        write_entries(Path(root), records)
        return load_catalogue(Path(root), "claude-code")


class _Without(Index):
    def __init__(self, index: Index, gone: set[int]) -> None:
        vars(self).update(vars(index))
        self.gone = gone

    def term(self, term: str) -> Term | None:
        if not (found := super().term(term)):
            return None
        kept = [pair for pair in zip(found.entries, found.strengths, strict=True) if pair[0] not in self.gone]
        return Term(found.rarity, [entry for entry, _ in kept], bytes(strength for _, strength in kept))


@contextmanager
def without(catalogue: Catalogue, names: frozenset[str]) -> Iterator[None]:
    """Take entries out of the index, which is far quicker than installing all the others again."""
    whole = catalogue.index
    catalogue.index = _Without(whole, {at for at, entry in enumerate(catalogue.entries) if entry.name in names})
    try:
        yield
    finally:
        catalogue.index = whole


def is_held_out(request: str) -> bool:
    """A quarter of the `type` rows, which no weight is fitted on. Equal requests fall on one side."""
    return zlib.crc32(request.encode()) % 4 == 0
