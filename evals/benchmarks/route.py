"""Measure who is chosen, how far confidence can be trusted, and the request's type. Exits 1 if a target is missed.

python evals/benchmarks/route.py DATA [--tuning]

DATA is the folder of catalogue.jsonl, route.jsonl and type.jsonl, and of the collections.jsonl from route_collect.py.
"""

import argparse
import math
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.route_data import (
    AGENT_REQUESTS,
    UNSEEN,
    Collection,
    Record,
    Row,
    empty_home,
    install,
    is_held_out,
    read_collections,
    read_records,
    read_rows,
    without,
)
from intent_router.routing.classify.reading import read, type_of
from intent_router.routing.selection.choice import choose
from intent_router.text.words import terms
from intent_router.workspace.config import Config

FIRST_TARGET, PRECISION_TARGET = 0.85, 0.95
COLUMNS = ("first", "BM25", "execute right", "execute covers", "rejected run", "run without")
TYPE_TARGETS = {"issues-en": 0.55, "commits-ko": 0.55, "commits-zh": 0.70}


class Outcome(NamedTuple):
    row: Row
    first: str
    by_bm25: str
    executed: bool
    # Whether another entry is executed once the right ones are taken out.
    executed_without: bool


class Bm25:
    """The baseline: stems and CJK pairs over name, description and body."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.counts = {str(r["name"]): Counter(terms(f"{r['name']} {r['description']} {r['body']}")) for r in records}
        self.lengths = {name: counts.total() for name, counts in self.counts.items()}
        self.holders = Counter(term for counts in self.counts.values() for term in counts)

    def first(self, request: str) -> str:
        usual, size = sum(self.lengths.values()) / len(self.lengths), len(self.lengths)
        rarity = {t: math.log(1 + (size - self.holders[t] + 0.5) / (self.holders[t] + 0.5)) for t in terms(request)}

        def score(name: str) -> float:
            counts, damping = self.counts[name], 1.2 * (0.25 + 0.75 * self.lengths[name] / usual)
            return sum(weight * counts[t] / (counts[t] + damping) for t, weight in rarity.items() if t in counts)

        return max(self.counts, key=score)


def outcomes(rows: Sequence[Row], records: Sequence[Record]) -> list[Outcome]:
    catalogue, bm25, found = install(records), Bm25(records), []
    for row in rows:
        choice = choose(row.request, catalogue, Config())
        with without(catalogue, row.expect):
            other = choose(row.request, catalogue, Config())
        first = choice.candidates[0].name if choice.candidates else ""
        found.append(
            Outcome(row, first, bm25.first(row.request), choice.decision == "execute", other.decision == "execute")
        )
    return found


def report(title: str, found: Sequence[Outcome]) -> bool:
    """Prints one line of `COLUMNS`, and says whether it meets the targets."""
    wanted = [each for each in found if each.row.expect]
    columns = [
        [each.first in each.row.expect for each in wanted],
        [each.by_bm25 in each.row.expect for each in wanted],
        [each.first in each.row.expect for each in wanted if each.executed],
        [each.executed for each in wanted],
        [each.executed and each.first in each.row.reject for each in found if each.row.reject],
        [each.executed_without for each in wanted],
    ]
    shares = [sum(flags) / max(len(flags), 1) for flags in columns]
    cells = (f"{share:.1%} of {len(flags)}" for share, flags in zip(shares, columns, strict=True))
    print(f"{title:<36}", *(f"{cell:>15}" for cell in cells), flush=True)
    return shares[0] >= FIRST_TARGET and shares[2] >= PRECISION_TARGET


def measure_choice(data: Path, is_tuning: bool) -> bool:
    collections = [each for each in read_collections(data) if not (is_tuning and each.name in UNSEEN)]
    met = _measure("among about 700", collections, [each.among_all for each in collections])
    _measure("its own collection alone", collections, [each.own for each in collections])
    catalogue = read_records(data / "catalogue.jsonl")
    report(AGENT_REQUESTS.name, outcomes(read_rows(AGENT_REQUESTS, [each["name"] for each in catalogue]), catalogue))
    return met


def _measure(title: str, collections: Sequence[Collection], installed: Sequence[Sequence[Record]]) -> bool:
    print(f"\n{title:<36}", *(f"{column:>15}" for column in COLUMNS))
    tuned: list[Outcome] = []
    unseen: list[Outcome] = []
    for collection, records in zip(collections, installed, strict=True):
        found = outcomes(collection.rows, records)
        report(collection.name, found)
        (unseen if collection.name in UNSEEN else tuned).extend(found)
    met = report("all that were tuned on", tuned)
    return report("all unseen", unseen) if unseen else met


def macro_f1(pairs: Sequence[tuple[str, str]]) -> float:
    """Over the true labels. Any other answer, `none` included, is wrong."""
    truths, answers = Counter(truth for truth, _ in pairs), Counter(answer for _, answer in pairs)
    hits = Counter(truth for truth, answer in pairs if truth == answer)
    return sum(2 * hits[label] / (truths[label] + answers[label]) for label in truths) / len(truths)


def measure_type(data: Path) -> bool:
    print("type.jsonl, macro F1 on the rows held out")
    records, met = [r for r in read_records(data / "type.jsonl") if is_held_out(r["request"])], []
    for name, target in TYPE_TARGETS.items():
        pairs = [(r["type"], type_of(read(r["request"]))) for r in records if r["set"] == name]
        met.append((score := macro_f1(pairs)) >= target)
        print(f"  {name:<46} {score:.3f}  {f'{len(pairs)} rows':<9} at least {target}{'' if met[-1] else '  MISSED'}")
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tuning", action="store_true", help="leave the unseen collections out")
    args = parser.parse_args()
    with empty_home():
        results = [measure_type(args.data), measure_choice(args.data, args.tuning)]
    sys.exit(0 if all(results) else 1)
