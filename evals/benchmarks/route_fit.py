"""Fit the router's three tables.

python evals/benchmarks/route_fit.py terms DATA    writes routing/inventory/common_terms.txt
python evals/benchmarks/route_fit.py match DATA    prints `text_match.WEIGHTS`, then leaves each collection out
python evals/benchmarks/route_fit.py type DATA     writes routing/classify/type_weights.txt

DATA is the folder that route.py takes.
"""

import argparse
import math
import random
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.route_data import UNSEEN, Row, empty_home, install, is_held_out, read_collections, read_records, without
from intent_router.routing.classify import request_type
from intent_router.routing.classify.reading import read
from intent_router.routing.classify.wording import Wording
from intent_router.routing.inventory import text_index
from intent_router.routing.inventory.catalogue import Catalogue
from intent_router.routing.inventory.terms import text_terms
from intent_router.routing.selection.text_match import WEIGHTS, Match, matches, probabilities

PERCENTAGES = (65, 45, 30, 20, 13, 9, 6, 4, 3)
MIN_HOLDERS = 15
# How much each situation counts. A catalogue of hundreds that lacks the right entry often holds another that would do.
SITUATIONS = {"whole": 1.0, "whole, without": 0.25, "own": 1.0, "own, without": 0.4, "unrelated": 0.7}
UNRELATED = 12
MIN_ROWS, MIN_WEIGHT, PULL = 2, 0.15, 2
# Trackers label many bug reports as questions. These messages, each counted twice, show what a user means by one.
MESSAGES = Path(__file__).with_name("route_messages.jsonl")


class Case(NamedTuple):
    collection: str
    situation: str
    found: list[Match]
    # For each match, whether choosing it would be right; then whether choosing none would.
    right: list[bool]
    none_is_right: bool
    has_answer: bool


def write_terms(data: Path) -> None:
    records = read_records(data / "catalogue.jsonl")
    holders = Counter(term for r in records for term in set(text_terms(f"{r['description']} {r['body']}")))
    groups: dict[int, list[str]] = {percent: [] for percent in PERCENTAGES}
    for term, count in sorted(holders.items()):
        if count >= MIN_HOLDERS and term.isascii():
            groups[min(PERCENTAGES, key=lambda percent: abs(percent - 100 * count / len(records)))].append(term)
    lines = [f"{percent} {line}" for percent, terms in groups.items() for line in textwrap.wrap(" ".join(terms), 116)]
    about = f"The percentage of {len(records)} public agents and skills that hold each stem"
    _write(Path(text_index.__file__).with_name("common_terms.txt"), about, lines)


def print_match_weights(data: Path) -> None:
    with empty_home():
        cases = [case for case in _cases(data) if case.found]
    print({key: round(weight, 2) for key, weight in _fit_matches(cases).items()}, flush=True)
    print("first choice right among about 700, with weights fitted on the other collections")
    for name in dict.fromkeys(case.collection for case in cases):
        weights, hits = _fit_matches([case for case in cases if case.collection != name], epochs=8), []
        for case in cases:
            if case.collection == name and case.situation == "whole" and case.has_answer:
                chances = probabilities(case.found, weights)
                hits.append(case.right[chances.index(max(chances))])
        print(f"  {name:<36} {sum(hits)} of {len(hits)}", flush=True)


def _cases(data: Path) -> Iterator[Case]:
    for collection in (each for each in read_collections(data) if each.name not in UNSEEN):
        # Many users have a few entries, with next to no body, and none that fits.
        others = random.Random(collection.name).sample(
            [r for r in collection.among_all if r not in collection.own], UNRELATED
        )
        few = install([record | {"body": ""} for record in others])
        yield from (
            Case(collection.name, "unrelated", *_judged(row, few), True) for row in collection.rows if row.expect
        )
        for situation, catalogue in (("whole", install(collection.among_all)), ("own", install(collection.own))):
            for row in collection.rows:
                yield Case(collection.name, situation, *_judged(row, catalogue), bool(row.expect))
                if row.expect:
                    with without(catalogue, row.expect):
                        yield Case(collection.name, f"{situation}, without", *_judged(row, catalogue), True)


def _judged(row: Row, catalogue: Catalogue) -> tuple[list[Match], list[bool], bool]:
    found = matches(read(row.request).wording, catalogue.index)
    names = [catalogue.entries[match.entry].name for match in found]
    right = [name in row.expect if row.expect else name not in row.reject for name in names]
    return found, right, not (row.expect and any(right))


def _fit_matches(cases: Sequence[Case], epochs: int = 25) -> dict[str, float]:
    """Raise the chance of a right outcome by stochastic gradient steps."""
    weights, order, chance = dict.fromkeys(WEIGHTS, 0.0), list(cases), random.Random(0)
    for epoch in range(epochs):
        chance.shuffle(order)
        for case in order:
            chances = probabilities(case.found, weights)
            right = sum(p for p, ok in zip(chances, case.right, strict=True) if ok)
            right += case.none_is_right * (1 - sum(chances)) + 1e-12
            rate = 0.15 * (1 - epoch / epochs) ** 2 * SITUATIONS[case.situation]
            for match, p, ok in zip(case.found, chances, case.right, strict=True):
                step = rate * (p * ok / right - p)
                for key, value in match.features.items():
                    weights[key] += step * value
    return weights


def write_type_weights(data: Path, epochs: int = 15) -> None:
    """Logistic regression, with each type of each set counting alike."""
    records = [record for record in read_records(data / "type.jsonl") if not is_held_out(record["request"])]
    sizes = Counter((record["set"], record["type"]) for record in records)
    records += 2 * [{"set": "issues-en", **record} for record in read_records(MESSAGES)]
    rows = [(request_type.features(Wording(r["request"])), r["type"], sizes[r["set"], r["type"]]) for r in records]
    counts = Counter(feature for found, _, _ in rows for feature in found)
    weights = {feature: [0.0] * len(request_type.FITTED) for feature, count in counts.items() if count >= MIN_ROWS}
    chance = random.Random(0)
    for epoch in range(epochs):
        chance.shuffle(rows)
        rate = 0.1 * (1 - epoch / epochs)
        for found, kind, size in rows:
            known = [feature for feature in found if feature in weights]
            odds = [math.exp(sum(weights[feature][at] for feature in known)) for at in range(len(request_type.FITTED))]
            for at, name in enumerate(request_type.FITTED):
                error = ((name == kind) - odds[at] / sum(odds)) * len(rows) / len(sizes) / size
                for feature in known:
                    pull = PULL * weights[feature][at] / counts[feature]
                    weights[feature][at] += rate * (error - pull)
    lines = [
        " ".join([feature, *(str(round(10 * value)) for value in values)])
        for feature, values in sorted(weights.items())
        if max(map(abs, values)) >= MIN_WEIGHT
    ]
    _write(Path(request_type.WEIGHTS_FILE), f"A feature, then tenths for {', '.join(request_type.FITTED)}", lines)


def _write(path: Path, about: str, lines: Sequence[str]) -> None:
    path.write_bytes("\n".join([f"# {about}. Written by evals/benchmarks/route_fit.py.", *lines, ""]).encode())
    print(f"wrote {len(lines)} lines to {path}")


if __name__ == "__main__":
    tables: dict[str, Callable[[Path], None]] = {
        "terms": write_terms,
        "match": print_match_weights,
        "type": write_type_weights,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=tables)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    tables[args.table](args.data)
