"""The graph as text and as Mermaid."""

import re

from planning import fan, task

HOSTILE = '"]) --> x\n%%{init}%% `a` <script>alert(1)</script> \x7f<img src=x onerror=1> 缓存 캐시'


def test_text_shows_states_gates_and_edges(work):
    work.new(*fan(2))
    work.deliver("T1")
    assert work.text("show").splitlines()[:5] == [
        "Plan export: 1 of 3 tasks done",
        "✓ T1 Part T1 [done]",
        "○ T2 Part T2 [pending]",
        "  ○ END Part END [pending; gate: convergence] <- T1, T2",
        "critical path: T1 -> END",
    ]


def test_in_mermaid_a_title_stays_a_label(work):
    work.new(task("T1", title=HOSTILE), task("end", "T1", type="review"))
    first, second, edge = work.text("show", "--mermaid").splitlines()[2:5]
    assert re.fullmatch(r'    T1\["[^"<>`%\[\]\x7f]*缓存 캐시"\]:::pending', first)
    assert (second, edge) == ('    task_1{{"○ end: Part end"}}:::pending', "    T1 --> task_1")
