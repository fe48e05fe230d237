"""The graph as text and as Mermaid, and the board's markup. `chromium/` looks at the board in a browser."""

import re
from html.parser import HTMLParser
from pathlib import Path

from planning import CONTRACT, Planner, fan, task

HOSTILE = '"]) --> x\n%%{init}%% `a` <script>alert(1)</script> \x7f<img src=x onerror=1> 缓存 캐시'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def board(work):
    return Page(Path(work.run("board", "--json").json["out"]).read_text("utf-8"))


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


def test_the_board_is_self_contained_and_text_stays_text(work):
    work.emit(constraints=[{"source": "explicit", "text": HOSTILE}])
    work.new(task("T1", title=HOSTILE, agent_role=HOSTILE), task("T2", "T1", title=HOSTILE, hitl=True))
    work.deliver("T1", HOSTILE)
    page = board(work)
    assert HOSTILE in page.text
    assert not {tag for tag, _ in page.tags} & {"script", "img", "link", "iframe"}
    ids = [attrs["id"] for _, attrs in page.tags if "id" in attrs]
    assert len(ids) == len(set(ids))
    assert {attrs["href"] for _, attrs in page.tags if "href" in attrs} <= {f"#{id}" for id in ids}
    assert work.git("status", "--porcelain").splitlines() == ["?? .intent/", "?? src/"]


def test_what_waits_for_a_person_comes_first(work):
    options = [{"id": "A", "text": "keep"}, {"id": "B", "text": "purge"}]
    question = {"text": "Keep old rows?", "why_human": "law", "recommended": "A", "options": options}
    unknown = [{"field": "rows", "kind": "ask", "question": question}]
    work.emit(**CONTRACT | {"intent": "retention", "unknown": unknown})
    work.emit(**CONTRACT | {"intent": "halted", "unknown": unknown, "ask_budget": 0})
    work.new(task("T1", hitl=True))
    waiting = board(work).text.partition("Waiting for you")[2].partition("Contracts")[0]
    for part in ("Keep old rows?", "intent answer retention A", "--field rows", "intent plan approve export T1"):
        assert part in waiting


def test_an_empty_workspace_has_a_board_and_a_bad_path_an_error(folder):
    work = Planner(folder.path)
    assert work.run("board", "--out", "out/board.html").code == 0
    assert "No contract yet" in work.read("out/board.html")
    assert work.run("board", "--out", "out").code == 3
    assert not (work.path / ".intent").exists()
