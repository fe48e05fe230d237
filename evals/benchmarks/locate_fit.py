"""Fit the ranking's weights: make the fixed files as likely as can be under a softmax over each request's shortlist."""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from intent_router.probe.relevance.ranking import Candidate

PENALTY = 0.5
NEWTON_STEPS = 6
# Requests to an agent are shorter than the benchmark's and their traces fresher, so these may not fall further.
FLOORS = {"name": 0.4, "title": 0.4, "text": 0.5, "trace": 1.2, "named": 1.4}

Vector = list[float]


class Example(NamedTuple):
    shortlist: list[Candidate]
    files: list[str]


class _Rows(NamedTuple):
    """One request: its signals by file and by name, and their mean over the fixed files."""

    by_file: list[Vector]
    by_name: list[tuple[float, ...]]
    wanted: Vector


def fit(examples: Sequence[Example], names: Sequence[str]) -> dict[str, float]:
    """Weights of at least 0, so that no match ever counts against a file."""
    data = [rows for example in examples if (rows := _rows(example, names))]
    weights = floors = [FLOORS.get(name, 0.0) for name in names]
    for _ in range(NEWTON_STEPS):
        weights = _minimum(weights, floors, *_derivatives(data, weights))
    return {name: round(weight, 2) for name, weight in zip(names, weights, strict=True)}


def _rows(example: Example, names: Sequence[str]) -> _Rows | None:
    rows = {file.path: [file.factor * file.signals[name] for name in names] for file in example.shortlist}
    fixed = [rows[path] for path in example.files if path in rows]
    wanted = [sum(column) / len(fixed) for column in zip(*fixed, strict=True)]
    return _Rows(list(rows.values()), list(zip(*rows.values(), strict=True)), wanted) if fixed else None


def _derivatives(data: Sequence[_Rows], weights: Vector) -> tuple[Vector, list[Vector]]:
    size = range(len(weights))
    slope = [2 * PENALTY * weight for weight in weights]
    curve = [[2 * PENALTY * (i == j) for j in size] for i in size]
    for rows in data:
        odds = [math.exp(_dot(row, weights)) for row in rows.by_file]
        total = sum(odds)
        shares = [[odd / total * value for odd, value in zip(odds, column, strict=True)] for column in rows.by_name]
        means = list(map(sum, shares))
        for i in size:
            slope[i] += means[i] - rows.wanted[i]
            for j in range(i + 1):
                curve[j][i] = curve[i][j] = curve[i][j] + _dot(shares[i], rows.by_name[j]) - means[i] * means[j]
    return slope, curve


def _minimum(start: Vector, floors: Vector, slope: Vector, curve: list[Vector]) -> Vector:
    """The lowest point of a quadratic at which no weight is below its floor, by coordinate descent.

    No weight moves by more than 1, because far from the start the quadratic is a poor likeness.
    """
    step = [0.0] * len(start)
    for _ in range(200):
        for i, row in enumerate(curve):
            step[i] = min(max(step[i] - (slope[i] + _dot(row, step)) / row[i], floors[i] - start[i], -1.0), 1.0)
    return [weight + change for weight, change in zip(start, step, strict=True)]


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    return float(sum(map(mul, left, right)))
