"""Fit the router's three tables.

python evals/benchmarks/route_fit.py terms DATA    writes routing/common_terms.txt
python evals/benchmarks/route_fit.py match DATA    prints `matching.WEIGHTS`, and their cross-validation
python evals/benchmarks/route_fit.py type DATA     writes routing/kind_weights.txt

DATA is the folder of catalogue.jsonl, route.jsonl and type.jsonl.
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

from benchmarks.route_data import (
    AGENT_REQUESTS,
    Row,
    empty_home,
    install,
    is_held_out,
    read_records,
    read_rows,
    small_catalogue,
    without,
)
from intent_router.routing.classify import request_type
from intent_router.routing.classify.wording import Wording, affirmed, composed
from intent_router.routing.inventory.catalogue import Catalogue
from intent_router.routing.selection.terms import text_terms
from intent_router.routing.selection.text_match import WEIGHTS, Match, matches, probabilities
from intent_router.text.pasted import split

PERCENTAGES = (65, 45, 30, 20, 13, 9, 6, 4, 3)
MIN_HOLDERS = 15
FOLDS = 5
# How much each situation counts. A catalogue of hundreds that lacks the right entry often holds another that would do.
SITUATIONS = {"whole": 1.0, "whole, without": 0.25, "small": 0.7, "small, without": 0.7}
MIN_ROWS, MIN_WEIGHT, HINT_WEIGHT, PULL = 2, 0.15, 1.5, 2
# Trackers label many bug reports as questions. These messages, each counted twice, show what a user means by one.
MESSAGES = Path(__file__).with_name("route_messages.jsonl")


class Case(NamedTuple):
    row: int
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
    _write(Path(request_type.WEIGHTS_FILE).with_name("common_terms.txt"), about, lines)


def print_match_weights(data: Path) -> None:
    with empty_home():
        cases = [case for case in _cases(data) if case.found]
    print({key: round(weight, 2) for key, weight in _fit_matches(cases).items()})
    hits = []
    for fold in range(FOLDS):
        weights = _fit_matches([case for case in cases if case.row % FOLDS != fold])
        for case in cases:
            if case.row % FOLDS == fold and case.situation == "whole" and case.has_answer:
                chances = probabilities(case.found, weights)
                hits.append(case.right[chances.index(max(chances))])
    print(f"first choice right on route.jsonl, {FOLDS}-fold cross-validation: {sum(hits)} of {len(hits)}")


def _cases(data: Path) -> Iterator[Case]:
    records = read_records(data / "catalogue.jsonl")
    names = [record["name"] for record in records]
    public, whole = read_rows(data / "route.jsonl", names), install(records)
    for number, row in enumerate(public + read_rows(AGENT_REQUESTS, names)):
        has_answer = number < len(public) and bool(row.expect)
        for situation, catalogue in (("whole", whole), ("small", install(small_catalogue(row, records, seed=1)))):
            yield Case(number, situation, *_judged(row, catalogue), has_answer)
            if row.expect:
                with without(catalogue, row.expect):
                    yield Case(number, f"{situation}, without", *_judged(row, catalogue), has_answer)


def _judged(row: Row, catalogue: Catalogue) -> tuple[list[Match], list[bool], bool]:
    found = matches(Wording(affirmed(split(row.request).prose)), catalogue.index)
    names = [catalogue.entries[match.entry].name for match in found]
    right = [name in row.expect if row.expect else name not in row.reject for name in names]
    return found, right, not (row.expect and any(right))


def _fit_matches(cases: Sequence[Case], epochs: int = 60) -> dict[str, float]:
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
    """Logistic regression, with each type of each set counting alike and each hint starting at its own type."""
    records = [record for record in read_records(data / "type.jsonl") if not is_held_out(record["request"])]
    sizes = Counter((record["set"], record["type"]) for record in records)
    records += 2 * [{"set": "issues-en", **record} for record in read_records(MESSAGES)]
    rows = [
        (request_type.features(Wording(composed(r["request"]))), r["type"], sizes[r["set"], r["type"]]) for r in records
    ]
    counts = Counter(feature for found, _, _ in rows for feature in found)
    start = {
        feature: [HINT_WEIGHT * feature.startswith(f"~{kind}:") for kind in request_type.FITTED]
        for feature in [*(f for f in counts if counts[f] >= MIN_ROWS), *_hint_features()]
    }
    weights, chance = {feature: list(values) for feature, values in start.items()}, random.Random(0)
    for epoch in range(epochs):
        chance.shuffle(rows)
        rate = 0.1 * (1 - epoch / epochs)
        for found, kind, size in rows:
            known = [feature for feature in found if feature in weights]
            odds = [math.exp(sum(weights[feature][at] for feature in known)) for at in range(len(request_type.FITTED))]
            for at, name in enumerate(request_type.FITTED):
                error = ((name == kind) - odds[at] / sum(odds)) * len(rows) / len(sizes) / size
                for feature in known:
                    pull = PULL * (weights[feature][at] - start[feature][at]) / counts[feature]
                    weights[feature][at] += rate * (error - pull)
    lines = [
        " ".join([feature, *(str(round(10 * value)) for value in values)])
        for feature, values in sorted(weights.items())
        if max(map(abs, values)) >= MIN_WEIGHT
    ]
    _write(Path(request_type.WEIGHTS_FILE), f"A feature, then tenths for {', '.join(request_type.FITTED)}", lines)


def _hint_features() -> list[str]:
    return [f"~{kind}:{script}" for kind in request_type.FITTED for script in ("en", "ko", "zh")]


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
