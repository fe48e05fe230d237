"""A plan's graph, drawn as text or as Mermaid."""

import re
from collections.abc import Iterator
from itertools import pairwise

from intent_router.cli.views.escaping import line
from intent_router.cli.views.plan import coverage, how_to_run
from intent_router.contract.verify.judging import listed
from intent_router.plan import graph
from intent_router.plan.readiness import PlanState

MARKS = {"pending": "○", "running": "▶", "done": "✓", "failed": "✗", "cancelled": "–"}

_MOST_DRAWN = 30
_STYLES = {
    "pending": "fill:#f6f8fa,stroke:#8c959f,color:#1f2328",
    "running": "fill:#ddf4ff,stroke:#0969da,color:#1f2328",
    "done": "fill:#dafbe1,stroke:#1a7f37,color:#1f2328",
    "failed": "fill:#ffebe9,stroke:#cf222e,color:#1f2328",
    "cancelled": "fill:#f6f8fa,stroke:#8c959f,color:#59636e,stroke-dasharray:4",
}


def overview(state: PlanState, *, whole: bool = False) -> Iterator[str]:
    """One task a line, indented by its stage. A large graph is drawn only when it is asked for `whole`."""
    plan = state.plan
    stage = graph.stages(plan)
    ids = sorted(plan.tasks, key=stage.__getitem__)
    shown = ids if whole else ids[:_MOST_DRAWN]
    for id in shown:
        task, status = plan.tasks[id], plan.progress[id].status
        notes = [status, *gate_note(state, id), *["browser check"] * bool(task.browser_acceptance)]
        after = f" <- {', '.join(task.blocked_by)}" if task.blocked_by else ""
        yield "  " * min(stage[id], 8) + line(f"{MARKS[status]} {id} {task.title} [{'; '.join(notes)}]{after}")
    if len(shown) < len(ids):
        yield f"and {len(ids) - len(shown)} more: `intent plan show {plan.intent}`"
    path = graph.critical_path(plan)
    yield f"critical path: {' -> '.join(path) if whole else listed(path).replace(', ', ' -> ')}"
    yield from how_to_run(state)
    yield from coverage(state)


def gate_note(state: PlanState, id: str) -> list[str]:
    if not (gates := state.gates(id)):
        return []
    return [f"gate{', approved' * state.plan.progress[id].approved}: {', '.join(gates)}"]


def mermaid(state: PlanState) -> Iterator[str]:
    """Gated tasks are hexagons, and the critical path is drawn thick."""
    plan = state.plan
    node = {id: _node_name(id, at) for at, id in enumerate(plan.tasks)}
    path = graph.critical_path(plan)
    critical = set(pairwise(path))
    yield "flowchart LR"
    for id, task in plan.tasks.items():
        status = plan.progress[id].status
        label = f'"{MARKS[status]} {_label(f"{id}: {task.title}")}"'
        shape = "{{" + label + "}}" if state.gates(id) else f"[{label}]"
        yield f"    {node[id]}{shape}:::{status}"
    edges = graph.edges(plan)
    yield from (f"    {node[before]} --> {node[after]}" for before, after in edges)
    if thick := [str(at) for at, edge in enumerate(edges) if tuple(edge) in critical]:
        yield f"    linkStyle {','.join(thick)} stroke-width:3px"
    used = {progress.status for progress in plan.progress.values()}
    yield from (f"    classDef {status} {style}" for status, style in _STYLES.items() if status in used)


def _node_name(id: str, at: int) -> str:
    """An id such as `end` or `a.b` would be Mermaid's own syntax."""
    return id if re.fullmatch(r"[A-Z]+[0-9]+", id) else f"task_{at}"


def _label(text: str) -> str:
    """Every ASCII sign that Mermaid, Markdown or HTML might act on becomes an entity."""
    return re.sub(r'["#$%&*;<>\[\\\]_`{|}~]|:(?! )', lambda sign: f"#{ord(sign[0])};", line(text))
