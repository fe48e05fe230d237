"""The routing benchmark's rows, and its catalogue installed as real files."""

import json
import os
import random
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
SMALL = 10

Record = dict[str, Any]


class Row(NamedTuple):
    set: str
    request: str
    expect: frozenset[str]
    reject: frozenset[str]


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


def small_catalogue(row: Row, records: Sequence[Record], seed: int) -> list[Record]:
    """One entry that the row expects or rejects, and others at random."""
    chance = random.Random(f"{seed} {row.request}")
    own = chance.choice([record for record in records if record["name"] in row.expect | row.reject])
    return [own, *chance.sample([r for r in records if r is not own and r["name"] not in row.expect], SMALL - 1)]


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
