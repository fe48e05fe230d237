"""What the board says, and that its commands are safe to paste. `tests/browser` looks at it in a browser."""

import re
import shlex
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import pytest
import yaml

from drafts import FILES, ask, draft, emit, explicit, saved
from planning import Planner, task
from support import PROJECT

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


def html(work):
    return Path(work.json("board")["out"]).read_text("utf-8")


def section(work, id):
    return Page(re.search(rf'<section id="{id}">.*?</section>', html(work), re.DOTALL)[0]).text


def commands(work):
    return [shlex.split(unescape(found))[1:] for found in re.findall(r'class="command">(.*?)</code>', html(work))]


@pytest.fixture
def work(folder):
    return Planner.routed(folder.path)


@pytest.fixture
def shop(folder):
    folder.commit("start", FILES)
    return folder


def test_it_is_self_contained_and_text_stays_text(work):
    work.emit(constraints=[{"source": "explicit", "text": HOSTILE}])
    work.new(task("T1", title=HOSTILE, agent_role=HOSTILE), task("T2", "T1", title=HOSTILE, hitl=True))
    work.deliver("T1", HOSTILE)
    page = Page(html(work))
    assert HOSTILE in page.text
    assert [(tag, attrs) for tag, attrs in page.tags if tag in ("script", "img", "link", "iframe")] == [("script", {})]
    ids = [attrs["id"] for _, attrs in page.tags if "id" in attrs]
    assert len(ids) == len(set(ids))
    assert {attrs["href"] for _, attrs in page.tags if "href" in attrs} <= {f"#{id}" for id in ids}
    assert work.git("status", "--porcelain").splitlines() == ["?? .intent/", "?? src/"]


def test_what_waits_for_a_person_comes_before_the_contracts(work):
    work.emit(**draft(intent="retention", unknown=[ask("rows")]))
    work.emit(**draft(intent="halted", request="purge logs", unknown=[ask("logs")], ask_budget=0))
    work.new(task("T1", hitl=True, description="Drops the old table"))
    waiting = section(work, "waiting")
    for part in ("What of rows?", "intent answer retention --field=rows A", "halted --field=logs B"):
        assert part in waiting
    for part in ("intent plan approve export T1", "Drops the old table", "src/T1.py"):
        assert part in waiting
    assert html(work).index('id="waiting"') < html(work).index('id="contracts"')


def test_a_command_run_twice_answers_no_other_question(shop):
    emit(shop, draft(unknown=[ask("it's $stale"), ask("purge", irreversible=True, after="it's $stale")]))
    command = commands(shop)[0]
    assert [shop.run(*command).code for _ in range(2)] == [0, 0]
    assert [unknown["field"] for unknown in saved(shop)["unknown"]] == ["purge"]
    assert "can't be undone" in section(shop, "waiting")


def test_a_question_with_no_options_has_no_placeholder_that_would_be_saved(shop):
    halted = (PROJECT / "schema/examples/halt-underspecified.yaml").read_text("utf-8")
    spec = yaml.safe_load(halted)
    spec["unknown"] = [{"field": unknown["field"], "kind": "ask"} for unknown in spec["unknown"]]
    name = f".intent/{spec['intent']}.intent.yaml"
    shop.write({name: yaml.safe_dump(spec)})
    assert {shop.run(*command).code for command in commands(shop)} == {2}
    assert saved(shop, name) == spec


def test_a_ticket_shows_its_whole_round(shop):
    ticket = "Cache users\n- [ ] Entries expire soon\n- [ ] Old rows are dealt with\n"
    emit(shop, draft(ticket=ticket, unknown=[ask("expiry", about="expire soon"), ask("rows", about="dealt with")]))
    waiting = section(shop, "waiting")
    assert all(part in waiting for part in ("1. What of expiry?", "expire soon", "2. What of rows?"))


def test_a_decision_shows_who_chose_what_and_its_code_where_it_is_now(shop):
    emit(shop, draft(unknown=[ask()]))
    shop.json("answer", "add_caching", "A", "--because", "support asked for it")
    shop.write({"src/users.ts": FILES["src/users.ts"] + "skipStaleEntries(users);\n"})
    verdict = "results: [{constraint: c1, verdict: met, pointer: 'src/users.ts:3', quote: skipStaleEntries}]"
    shop.json("verify", "add_caching", "-", stdin=verdict)
    shop.commit("cache", {"src/users.ts": "// Users.\n" + shop.read("src/users.ts")})
    shown = section(shop, "decisions")
    today = shop.git("log", "-1", "--format=%as")
    for part in ("What of stale? stale: skip", "Turned downno", "support asked for it", f"test, {today}"):
        assert part in shown
    assert "src/users.ts:4skipStaleEntries(users);" in shown

    shop.json("decide", "serve stale entries", "--replaces", "add_caching#c1")
    assert "Replacesstale: skip" in section(shop, "decisions")
    assert "Replaced byserve stale entries" in section(shop, "decisions")


def test_a_failed_task_comes_first_with_its_reason_what_it_blocks_and_the_way_on(work):
    work.new(task("T1", acceptance="echo no disk; test -f src/T1.py"), task("T2", "T1"), task("T3", "T2"))
    work.plan("start", "T1")
    work.attempt("done", "T1")
    assert re.findall(r'<section id="(\w+)"', html(work))[0] == "stuck"
    assert all(part in section(work, "stuck") for part in ("no disk", "It blocksT2, T3"))
    assert work.run(*commands(work)[0]).code == 0
    assert 'id="stuck"' not in html(work)


def test_a_failed_verification_shows_its_notes_and_a_closed_contract_says_why(shop):
    emit(shop, draft(constraints=[explicit("reads are cached")]))
    shop.write({"src/new.ts": "x\n"})
    shop.run("verify", "add_caching", "-", stdin="results: [{constraint: c1, verdict: not_met, note: lists are not}]")
    assert "reads are cached (lists are not)" in section(shop, "stuck")
    assert all(part in section(shop, "contracts") for part in ("lists are not", "src/new.ts"))
    shop.json("close", "add_caching", "--why", "the CDN does it")
    assert "the CDN does it" in section(shop, "contracts")
    assert 'id="stuck"' not in html(shop)


def test_a_secret_that_was_saved_by_hand_is_hidden(shop):
    emit(shop, draft(constraints=[explicit("log in with PLACE")]))
    name = ".intent/add_caching.intent.yaml"
    shop.write({name: shop.read(name).replace("PLACE", "mysql --password=hunter2hunter2")})
    assert "log in with mysql" in html(shop)
    assert "hunter2" not in html(shop)


def test_an_empty_workspace_says_how_to_start_and_a_bad_path_is_an_error(folder):
    assert folder.run("board", "--out", "out/board.html").code == 0
    assert "/intent-router implement" in folder.read("out/board.html")
    assert folder.run("board", "--out", "out").code == 3
    assert not (folder.path / ".intent").exists()
