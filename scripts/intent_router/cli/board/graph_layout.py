"""Where each task goes in a drawing: a column for its stage, and a row near the tasks that it depends on."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from intent_router.plan import graph
from intent_router.plan.model import Plan


class Cell(NamedTuple):
    column: int
    row: int


def cells(plan: Plan) -> dict[str, Cell]:
    """In reading order. Rows are whole numbers, so a long edge can run between them and cross no task."""
    stage = graph.stages(plan)
    columns, feeders = defaultdict(list), defaultdict(list)
    for id in plan.tasks:
        columns[stage[id]].append(id)
    for before, after in graph.essential_edges(plan):
        feeders[after].append(before)
    rows = max(map(len, columns.values()))
    placed: dict[str, Cell] = {}
    for column, ids in sorted(columns.items()):
        centred = (rows - len(ids)) // 2
        wanted = {id: fmean([placed[before].row for before in feeders[id]] or [centred]) for id in ids}
        row = -1
        for at, id in enumerate(sorted(ids, key=wanted.__getitem__)):
            row = min(max(row + 1, int(wanted[id])), rows - len(ids) + at)
            placed[id] = Cell(column, row)
    return placed
