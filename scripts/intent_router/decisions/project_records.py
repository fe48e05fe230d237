"""The project's own decision records (ADRs and RFCs), as decisions."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from intent_router.decisions.model import Decision
from intent_router.probe.decision_records import is_decision_record, read_decision_record
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.relevance import bm25
from intent_router.text.glossary import english_for
from intent_router.text.likeness import READ_CHARACTERS
from intent_router.text.words import terms
from intent_router.workspace.files import list_files, read_text, split_lines
from intent_router.workspace.secrets import redact

_CITATION = re.compile(r"(?i)\b(?:adr|rfc)s?[-_ /#]?0*(\d{1,5})(?![a-z\d])")
_INDEX_OR_TEMPLATE = re.compile(r"(?i)(?:^|/)(?:readme|_?index|(?:adr|rfc)?[\d_-]*template)\.\w+$")
# BM25's usual constants, and how many mentions in the body one in the title is worth.
_SATURATION, _LENGTH_WEIGHT, _TITLE_WEIGHT = 1.2, 0.75, 5


class Record(NamedTuple):
    decision: Decision
    body: str
    stands: bool

    @property
    def is_proposed(self) -> bool:
        return self.decision.status.lower().startswith(("proposed", "draft"))


def find_records(root: Path) -> list[Record]:
    paths = (path for path in list_files(root) if is_decision_record(path) and not _INDEX_OR_TEMPLATE.search(path))
    texts = ((path, read_text(root, path)) for path in paths if kind_of(path) != "test")
    return [_record(path, text) for path, text in texts if text]


def about_file(root: Path, records: Sequence[Record], path: str) -> list[Record]:
    """The records that name a file, and those that it cites by number."""
    cited = _cited_numbers(read_text(root, path) or "")
    named = re.compile(rf"(?<![\w-]){re.escape(path)}(?![\w-])")
    return [r for r in records if path == r.decision.source or _number(r) in cited or named.search(r.body)]


def ranked(records: Sequence[Record], words: str) -> list[Record]:
    """By BM25, after any that the words cite by number."""
    counts = [Counter(terms(record.body) + terms(record.decision.text) * _TITLE_WEIGHT) for record in records]
    usual_length = sum(count.total() for count in counts) / (len(counts) or 1) or 1
    wanted = Counter(terms(words[:READ_CHARACTERS]) + terms(" ".join(english_for(words[:READ_CHARACTERS]))))
    rarity = {word: bm25.rarity(sum(word in count for count in counts), len(counts)) for word in wanted}
    cited = _cited_numbers(words)

    def score(record: Record, count: Counter[str]) -> tuple[bool, float]:
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * count.total() / usual_length)
        return _number(record) in cited, sum(n * rarity[w] * count[w] / (count[w] + damping) for w, n in wanted.items())

    scores = {record: score(record, count) for record, count in zip(records, counts, strict=True)}
    return sorted((record for record in records if any(scores[record])), key=scores.__getitem__, reverse=True)


def _record(path: str, text: str) -> Record:
    lines = split_lines(text)
    found = read_decision_record(lines)
    is_section = re.fullmatch(r"(?i)status|context.*|decision|summary|", found.title)
    said = PurePosixPath(path).stem if is_section else found.title
    if found.line:
        paragraph = "\n".join(lines[found.line - 1 : found.line + 20]).partition("\n\n")[0]
        said += f": {textwrap.shorten(paragraph, 300, placeholder='…')}"
    return Record(Decision(path, "record", redact(said), path, status=found.status or "unknown"), text, found.stands)


def _cited_numbers(text: str) -> set[int]:
    return set(map(int, _CITATION.findall(text)))


def _number(record: Record) -> int | None:
    found = re.match(r"(?i)(?:(?:adr|rfc)[-_ ]?)?(\d{1,5})(?!\d)", PurePosixPath(record.decision.source).name)
    return int(found[1]) if found else None
