"""A plan on the board. Tasks are links laid over a drawing of the edges, so the browser sets their text."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from intent_router.cli.board.graph_layout import Cell, cells
from intent_router.cli.board.markup import Content, Markup, facts, tag
from intent_router.cli.views import plan as view
from intent_router.cli.views.plan_graph import MARKS, gate_note
from intent_router.contract.verify.judging import listed
from intent_router.plan import browser, contract_coverage, graph
from intent_router.plan.model import Progress
from intent_router.plan.readiness import PlanState

# In pixels: a task's box, the space between boxes, and the margin that a focus ring needs.
WIDTH, HEIGHT = 216, 84
ACROSS, DOWN = 56, 16
MARGIN = 8


def drawing(plan_state: PlanState) -> Markup:
    plan = plan_state.plan
    placed, path = cells(plan), graph.critical_path(plan)
    critical = set(path)
    width = max(_left(cell) for cell in placed.values()) + WIDTH + MARGIN
    height = max(_top(cell) for cell in placed.values()) + HEIGHT + MARGIN * 2
    edges = tag("svg", _edges(plan_state, placed, path), width=width, height=height, aria_hidden="true")
    nodes = (_node(plan_state, id, cell, id in critical) for id, cell in placed.items())
    about = f"{view.tally(plan)} · {view.STRATEGIES[graph.strategy(plan)]}"
    legend = tag("span.legend", tag("span.key.critical", "critical path"), tag("span.key.gated", "gate"))
    changes, uncovered = (
        contract_coverage.changes(plan, plan_state.contract),
        contract_coverage.uncovered(plan, plan_state.contract),
    )
    return tag(
        "div.plan",
        tag("div.caption", tag("h4", "Plan"), tag("span.quiet", about), legend),
        tag("p.notice", f"The contract changed since this plan was drawn: {listed(changes)}") if changes else None,
        tag("div.scroll", tag("div.graph", edges, nodes, style=f"width:{width}px;height:{height}px")),
        (_panel(plan_state, id) for id in placed),
        tag("p.quiet", f"No task covers {listed(uncovered)}.") if uncovered else None,
    )


def _edges(plan_state: PlanState, placed: Mapping[str, Cell], path: list[str]) -> Iterator[Markup]:
    critical = set(pairwise(path))
    # The critical ones last, so that they lie on top.
    for edge in sorted(graph.essential_edges(plan_state.plan), key=critical.__contains__):
        start, end = placed[edge[0]], placed[edge[1]]
        x, y = _left(start) + WIDTH, _top(start) + HEIGHT // 2
        tip_x, tip_y = _left(end) - 2, _top(end) + HEIGHT // 2
        way = f"M{x} {y}"
        if end.column - start.column > 1:
            lane = _top(start) + HEIGHT + DOWN // 2
            way += f"{_bend(x, y, lane)}H{_left(end) - ACROSS}"
            x, y = _left(end) - ACROSS, lane
        way += f"{_bend(x, y, tip_y)}H{tip_x}m-5 -4l5 4l-5 4"
        yield tag("path.critical" if edge in critical else "path", d=way)


def _bend(x: int, y: int, to: int) -> str:
    reach = ACROSS - 10
    return f"C{x + reach // 2} {y} {x + reach // 2} {to} {x + reach} {to}"


def _node(plan_state: PlanState, id: str, cell: Cell, critical: bool) -> Markup:
    task, progress = plan_state.plan.tasks[id], plan_state.plan.progress[id]
    waits = progress.status == "pending" and id in plan_state.awaiting
    state: str = "needs approval" if waits else "ready" if id in plan_state.ready else progress.status
    if progress.status == "running":
        state = f"running {view.running_time(progress)}"
    gate = tag("span.key.gated", "approved" if progress.approved else "gate") if plan_state.gates(id) else None
    anchor = f"{plan_state.plan.intent}:{id}"
    return tag(
        f"a.node.{'gate' if waits else progress.status}" + ".critical" * critical,
        tag("span.top", tag("b", id), " ", tag("span.state", f"{MARKS[progress.status]} {state}"), " "),
        tag("span.title", task.title, " "),
        tag("span.foot", tag("span.role", task.agent_role), " ", gate),
        tag("span.unseen", " on the critical path") if critical else None,
        id=f"node:{anchor}",
        href=f"#task:{anchor}",
        title=task.title,
        style=f"left:{_left(cell)}px;top:{_top(cell)}px;width:{WIDTH}px;height:{HEIGHT}px",
    )


def _panel(plan_state: PlanState, id: str) -> Markup:
    """Shown while its task's link is followed, which needs no script."""
    task, progress = plan_state.plan.tasks[id], plan_state.plan.progress[id]
    rows: dict[str, Content] = {
        "State": "; ".join([progress.status, *gate_note(plan_state, id)]),
        "Role": f"{task.agent_role} · {task.type} · {task.estimated_complexity}",
        "Description": task.description,
        "After": ", ".join(task.blocked_by),
        "Scope": ", ".join(task.scope),
        "Covers": ", ".join(task.covers),
        "Acceptance": tag("code.run", task.acceptance),
        "In a browser": "\n".join([*browser.steps(task.browser_acceptance), *filter(None, [progress.browser])]),
        "Summary": progress.summary,
        "Last failure": last_failure(progress),
    }
    anchor = f"{plan_state.plan.intent}:{id}"
    heading = tag("div.caption", tag("h5", f"{id}: {task.title}"), tag("a.legend", "Close", href=f"#node:{anchor}"))
    return tag("div.task", heading, facts(rows.items()), id=f"task:{anchor}", tabindex=-1)


def last_failure(progress: Progress) -> Content:
    return progress.failure and (progress.failure, progress.output and tag("pre", progress.output))


def _left(cell: Cell) -> int:
    return MARGIN + cell.column * (WIDTH + ACROSS)


def _top(cell: Cell) -> int:
    return MARGIN + cell.row * (HEIGHT + DOWN)
