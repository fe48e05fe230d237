"""Measure who is chosen, how far confidence can be trusted, and the request's type. Exits 1 if a target is missed.

python evals/benchmarks/route.py DATA [--misses]

DATA is the folder of catalogue.jsonl, route.jsonl and type.jsonl.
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
    Record,
    Row,
    empty_home,
    install,
    is_held_out,
    read_records,
    read_rows,
    small_catalogue,
    without,
)
from intent_router.routing.classify.reading import read
from intent_router.routing.classify.request_type import type_of
from intent_router.routing.inventory.catalogue import Catalogue
from intent_router.routing.selection.choice import choose
from intent_router.text.words import terms
from intent_router.workspace.config import Config

FIRST_TARGET, REJECT_TARGET, PRECISION_TARGET, COVERAGE_TARGET = 0.84, 0.05, 0.9, 0.5
TYPE_TARGETS = {"issues-en": 0.55, "commits-ko": 0.55, "commits-zh": 0.70}


class Outcome(NamedTuple):
    row: Row
    first: str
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


def outcome(row: Row, catalogue: Catalogue) -> Outcome:
    text = read(row.request).text
    choice = choose(text, catalogue, Config())
    with without(catalogue, row.expect):
        other = choose(text, catalogue, Config())
    first = choice.candidates[0].name if choice.candidates else ""
    return Outcome(row, first, choice.decision == "execute", other.decision == "execute")


def share(label: str, flags: Sequence[bool], least: float = 0, most: float = 1) -> bool:
    value = sum(flags) / max(len(flags), 1)
    target = f"at least {least}" if least else f"at most {most}" if most < 1 else ""
    met = least <= value <= most
    print(f"  {label:<46} {value:.3f}  {f'{sum(flags)}/{len(flags)}':<9} {target}{'' if met else '  MISSED'}")
    return met


def report(title: str, outcomes: Sequence[Outcome], baseline: Sequence[str], *, whole: bool, public: bool) -> bool:
    print(title)
    wanted = [o for o in outcomes if o.row.expect]
    right = [o.first in o.row.expect for o in wanted]
    rejected = [o.executed and o.first in o.row.reject for o in outcomes if o.row.reject]
    by_bm25 = [name in o.row.expect for o, name in zip(outcomes, baseline, strict=True) if o.row.expect]
    met = [
        share("first choice right", right, least=FIRST_TARGET),
        share("first choice right, BM25", by_bm25),
        share("execute is right", [o.first in o.row.expect for o in wanted if o.executed], least=PRECISION_TARGET),
        share("execute covers", [o.executed for o in wanted], least=COVERAGE_TARGET * public),
        share("a rejected entry is executed", rejected, most=REJECT_TARGET if whole else 1),
        share("another is executed, the right one taken out", [o.executed_without for o in wanted]),
    ]
    return all(met)


def measure_choice(data: Path, show_misses: bool) -> bool:
    records = read_records(data / "catalogue.jsonl")
    names = [record["name"] for record in records]
    catalogue, bm25, met = install(records), Bm25(records), []
    for path in (data / "route.jsonl", AGENT_REQUESTS):
        rows, public = read_rows(path, names), path != AGENT_REQUESTS
        outcomes, baseline = [outcome(row, catalogue) for row in rows], [bm25.first(row.request) for row in rows]
        met.append(report(f"{path.name}, {len(records)} installed", outcomes, baseline, whole=True, public=public))
        for row, first, executed, _ in outcomes if show_misses else ():
            if first not in row.expect if row.expect else executed and first in row.reject:
                print(f"    {first}{' (executed)' * executed}: {row.request[:100]!r}")
        # Other draws than those that the weights were fitted on.
        drawn = [(row, small_catalogue(row, records, seed=2)) for row in rows]
        outcomes = [outcome(row, install(few)) for row, few in drawn]
        baseline = [Bm25(few).first(row.request) for row, few in drawn]
        met.append(report(f"{path.name}, 10 installed", outcomes, baseline, whole=False, public=public))
    return all(met)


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
    parser.add_argument("--misses", action="store_true", help="list each wrong choice with the whole catalogue")
    args = parser.parse_args()
    with empty_home():
        results = [measure_type(args.data), measure_choice(args.data, args.misses)]
    sys.exit(0 if all(results) else 1)
