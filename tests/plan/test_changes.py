"""A change of mind, a changed contract, and a plan file that was tampered with."""

import pytest

from planning import dag, fan, task


def inbound(result, id):
    return next(task["blocked_by"] for task in result["dag"]["tasks"] if task["id"] == id)


def test_replace_keeps_inbound_edges_and_finished_work_and_asks_for_approval_again(work):
    work.new(*fan(2))
    done = work.deliver("T1")["tasks"]["T1"]
    work.plan("approve", "END")
    result = work.plan("replace", "-", stdin=dag(task("T3"), task("END", "T3", title="Join as JSON")))
    assert inbound(result, "END") == ["T1", "T2", "T3"]
    assert (result["tasks"]["T1"], result["ready"]) == (done, ["T2", "T3"])
    assert "approved" not in result["tasks"]["END"]


def test_edits_that_would_spoil_the_graph_are_refused(work):
    work.new(*fan(3))
    work.deliver("T1")
    work.plan("start", "T2")
    assert work.refusal("replace", "-", stdin=dag(task("T1", title="Other"))) == ["task_finished"]
    assert work.refusal("replace", "-", stdin=dag(task("T2"))) == work.refusal("cancel", "T2") == ["running"]
    assert work.refusal("replace", "-", stdin=dag(task("T3", "END"))) == ["cycle"]
    assert work.attempt("replace", "-", stdin=dag(task("T9"))).codes == ["unknown_task"]
    assert work.refusal("append", "-", stdin=dag(task("T1", "END"))) == ["duplicate_id"]
    assert work.refusal("append", "-", stdin=dag(task("T4", "T1"))) == work.refusal("cancel", "END") == ["no_last_task"]


def test_append_reopens_a_complete_plan(work):
    work.new(task("T1"))
    assert work.deliver("T1")["complete"]
    result = work.plan("append", "-", stdin=dag(task("T2", "T1")))
    assert (result["complete"], result["ready"], result["dag"]["edges"]) == (False, ["T2"], [["T1", "T2"]])


def test_a_cancelled_task_blocks_nothing_but_the_order_stays(work):
    work.new(task("T1"), task("T2", "T1"), task("T3", "T2"))
    assert work.plan("cancel", "T2")["ready"] == ["T1"]
    assert work.deliver("T1")["ready"] == ["T3"]


def test_the_plan_says_when_the_contract_changed(work):
    work.emit(constraints=[{"id": "c1", "check": "test -f src/T1.py"}])
    work.new(task("T1"))
    work.run("verify", "export", "--before")
    assert work.plan("next")["contract_changes"] == []
    work.emit(constraints=[{"source": "explicit", "text": "gzip it"}], drop=["c2"])
    assert work.plan("next")["contract_changes"] == ["c4 added", "c2 dropped"]
    assert "contract changed" in work.text("show")
    assert "contract changed" in work.text("brief", "T1")
    assert work.plan("sync")["contract_changes"] == []


def test_nothing_starts_outside_a_narrowed_scope_or_under_a_closed_contract(work):
    work.new(task("T1"))
    work.emit(scope={"allow": ["docs/"]})
    assert work.refusal("start", "T1") == ["out_of_scope"]
    assert "outside the contract's scope" in work.plan("next")["next"]
    work.run("close", "export", "--why", "not wanted")
    assert (work.refusal("start", "T1"), work.plan("next")["ready"]) == (["finished"], [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"level"', b'\n<<<<<<< HEAD\n"level"', "merge-conflict"),
        (b'"level"', b"level", "not valid JSON"),
        (b'"pending"', b'"paused"', "paused"),
        (b'"blocked_by": []', b'"blocked_by": ["T2"]', "cycle"),
        (b'"id": "T2"', b'"id": "T3"', "different ids"),
    ],
)
def test_a_damaged_plan_is_named_and_left_alone(work, old, new, cause):
    work.new(task("T1"), task("T2", "T1"))
    damaged = work.saved().replace(old, new)
    work.write({".intent/export.plan.json": damaged})
    for outcome in (work.attempt("start", "T1"), work.attempt("new", "-", stdin=dag(task("T1")))):
        assert (outcome.code, cause in outcome.out, work.saved()) == (2, True, damaged)
    assert "can't be read" in work.run("list").out
    assert cause in work.run("board").out


def test_a_plan_saved_on_windows_still_runs(work):
    work.new(task("T1"))
    work.write({".intent/export.plan.json": b"\xef\xbb\xbf" + work.saved().replace(b"\n", b"\r\n")})
    assert work.deliver("T1")["complete"]
