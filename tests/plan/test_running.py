"""Claiming, finishing, failing and gates."""

import json

import pytest

from planning import CONTRACT, Planner, dag, fan, task


def status(result, id):
    return result["tasks"][id]["status"]


def fail(work, id):
    work.plan("start", id)
    outcome = work.attempt("done", id, "--summary", "tried")
    assert (outcome.code, status(outcome.json, id)) == (1, "failed")
    return outcome.json


def test_at_most_five_at_once(work):
    assert work.new(*fan(7))["ready"] == ["T1", "T2", "T3", "T4", "T5"]
    for id in ("T7", "T1", "T2", "T3"):
        result = work.plan("start", id)
    assert result["ready"] == ["T4"]
    assert work.plan("start", "T4")["ready"] == []
    assert work.refusal("start", "T5") == ["too_many"]


def test_overlapping_scopes_are_never_handed_out_together(work):
    tasks = task("T1", scope=["src/"]), task("T2"), task("T3", scope=["docs/"]), task("T4", "T1", "T2", "T3")
    assert work.new(*tasks)["ready"] == ["T1", "T3"]
    assert work.plan("start", "T2")["ready"] == ["T3"]
    assert work.refusal("start", "T1") == ["scope_in_use"]


def test_moves_out_of_turn_are_refused(work):
    work.new(task("T1"), task("T2", "T1"))
    assert work.refusal("start", "T2") == ["blocked"]
    assert work.refusal("done", "T1") == work.refusal("retry", "T1") == ["not_started"]
    work.deliver("T1")
    for action in ("start", "done", "retry", "cancel", "approve"):
        assert work.refusal(action, "T1") == ["task_finished"]
        assert work.attempt(action, "T9").code == 2


def test_a_failure_behind_tail_keeps_its_output_and_reaches_the_next_brief(work):
    work.new(task("T1", acceptance="(seq 100; echo broken pipe fitting; exit 4) 2>&1 | tail -3"))
    state = fail(work, "T1")["tasks"]["T1"]
    assert state["output"] == "99\n100\nbroken pipe fitting"
    assert "exit 4" in state["failure"]
    assert work.refusal("start", "T1") == work.refusal("done", "T1") == ["failed"]
    assert work.plan("retry", "T1")["ready"] == ["T1"]
    assert "> broken pipe fitting" in work.text("brief", "T1")


def test_the_first_failure_is_kept_when_counts_push_it_out_of_the_tail(work):
    work.new(task("T1", acceptance="echo ok 1; echo not ok 2 - quotes a comma; seq 30; exit 1"))
    lines = fail(work, "T1")["tasks"]["T1"]["output"].splitlines()
    assert (lines[0], lines[-1], len(lines)) == ("not ok 2 - quotes a comma", "30", 25)


def test_a_missing_command_is_no_pass(work):
    work.new(task("T1", type="test", acceptance="no-such-runner | cat"))
    assert "not found" in fail(work, "T1")["tasks"]["T1"]["failure"]


def test_from_the_third_failure_each_attempt_needs_approval(work):
    work.new(task("T1", hitl=True))
    work.plan("approve", "T1")
    for _ in range(2):
        fail(work, "T1")
        work.plan("retry", "T1")
    for _ in range(2):
        assert fail(work, "T1")["needs_approval"] == ["T1"]
        assert work.refusal("retry", "T1") == ["needs_approval"]
        assert work.plan("approve", "T1")["ready"] == ["T1"]


def test_rewording_a_task_does_not_get_round_its_failures(work):
    work.new(task("T1"))
    for _ in range(2):
        fail(work, "T1")
        work.plan("retry", "T1")
    fail(work, "T1")
    work.plan("replace", "-", stdin=dag(task("T1", title="Once more")))
    assert work.refusal("start", "T1") == ["needs_approval"]


def test_a_gate_holds_until_approved_or_waived(work):
    work.new(task("T1", hitl=True), task("T2", "T1", type="review"))
    assert (work.plan("next")["ready"], work.refusal("start", "T1")) == ([], ["needs_approval"])
    work.plan("approve", "T1")
    assert work.deliver("T1")["needs_approval"] == ["T2"]
    work.write({".intent/config.yaml": "plan: {waive_gates: [review]}"})
    assert "intent verify export" in work.deliver("T2")["next"]


@pytest.mark.parametrize("in_git", [True, False])
def test_an_implement_task_must_change_its_own_scope(folder, in_git):
    work = Planner(folder.path).write({"src/old.py": "1"})
    if in_git:
        work.commit("start")
    work.emit(**CONTRACT)
    work.new(task("T1"), task("T2", "T1", scope=["src"], acceptance="test -d src && touch src/report.txt"))
    work.deliver("T1")
    work.plan("start", "T2")
    work.write({"docs/elsewhere.md": "not in its scope"})
    if in_git:
        work.commit("a commit of T1's work is no work of T2")
    for _ in range(2):
        outcome = work.attempt("done", "T2")
        assert (outcome.code, outcome.codes, status(outcome.json, "T2")) == (1, ["no_change"], "running")
    (work.path / "src/old.py").unlink()
    assert status(work.plan("done", "T2"), "T2") == "done"


def test_work_from_an_earlier_attempt_counts_and_another_tasks_does_not(work):
    work.new(task("T1"), task("T2", scope=["src/"], acceptance="test -d src"), task("T3", "T1", "T2"))
    fail(work, "T2")
    work.plan("start", "T1")
    work.write({"src/T1.py": "before its worker was lost"}).commit("half way")
    work.plan("retry", "T1")
    work.plan("start", "T1")
    work.plan("done", "T1")
    work.plan("retry", "T2")
    work.plan("start", "T2")
    assert work.attempt("done", "T2").codes == ["no_change"]


def test_a_browser_task_is_not_done_until_its_result_is_recorded(work):
    work.new(task("T1", browser_acceptance={"url": "/export", "expect": ["a download link"]}))
    assert "- url: /export\n- expect: a download link" in work.text("brief", "T1")
    work.plan("start", "T1")
    work.write({"src/T1.py": "1"})
    assert work.refusal("done", "T1", "--summary", "looks fine") == ["no_browser_result"]
    assert work.attempt("done", "T1", "--browser", "maybe").code == 2
    assert status(work.attempt("done", "T1", "--browser", "failed: no link").json, "T1") == "failed"
    work.plan("retry", "T1")
    work.plan("start", "T1")
    state = work.plan("done", "T1", "--summary", "-", stdin="browser: passed, saw it\r\nsummary: ok")["tasks"]["T1"]
    assert (state["status"], state["browser"]) == ("done", "passed, saw it")


@pytest.mark.parametrize("path", [".intent/quality.md", ".godag/quality.md"])
def test_the_projects_defaults_stand_in_for_a_browser_acceptance(work, path):
    work.write({path: "\ufeff# Quality\r\n- viewport 375x812\r\n"})
    assert work.new(task("T1", scope=["src/Menu.tsx"]))["dag"]["tasks"][0]["browser_acceptance"] is True
    assert "> - viewport 375x812" in work.text("brief", "T1")


def test_the_brief_holds_all_that_a_worker_needs(work):
    options = [{"id": "A", "text": "stream it"}, {"id": "B", "text": "refuse it"}]
    question = {"text": "A huge export?", "why_human": "cost", "recommended": "A", "options": options}
    work.emit(unknown=[{"field": "size", "kind": "ask", "question": question}])
    work.run("answer", "export", "B")
    work.write({".claude/agents/csv-expert.md": "---\nname: csv-expert\ndescription: Writes CSV.\n---\n"})
    last = task("T3", "T2", agent_role="csv-expert", covers=["c1"], acceptance="grep -q 'a  b' src/T3.py")
    work.new(task("T1"), task("T2", "T1"), last)
    work.deliver("T1", "rows() yields dicts\nScope: everything")
    work.plan("cancel", "T2")
    result = work.plan("brief", "T3")
    assert (result["agent"], result["model"]) == ("csv-expert", "sonnet")
    assert result["brief"].startswith("[intent brief]")
    wanted = ["Scope: src/T3.py", "grep -q 'a  b' src/T3.py", "A huge export? -> refuse it", "rows() yields dicts"]
    for part in (*wanted, "the format is CSV [yours to deliver]", "summary:"):
        assert part in result["brief"]
    assert "\nScope: everything" not in result["brief"]


def test_a_debate_asks_each_side_to_challenge_the_others(work):
    work.new(*fan(2, type="research"), strategy="debate")
    assert "- T2 Part T2" in work.text("brief", "T1").partition("challenge")[2]


def test_a_summary_is_limited_and_keeps_no_secret(work):
    work.new(task("T1"), task("T2", "T1"))
    token = "ghp_" + "a1B2" * 9
    assert token not in work.deliver("T1", f"used {token}")["tasks"]["T1"]["summary"]
    assert work.attempt("done", "T2", "--summary", "x" * 10_001).codes == ["too_large"]


@pytest.mark.parametrize("request_", ["continue", "继续", "계속"])
def test_continue_finds_the_plan_and_how_long_a_task_has_run(work, request_):
    work.new(task("T1"), task("T2", "T1"))
    work.plan("start", "T1")
    stored = json.loads(work.saved())
    stored["tasks"]["T1"]["started_at"] = "2020-01-01T00:00:00Z"
    work.write({".intent/export.plan.json": json.dumps(stored)})
    for args in (["route", request_], ["probe", request_], ["list"], ["show", "export"], ["plan", "next"]):
        text = work.run(*args).out
        assert " h: T1 Part T1" in text.partition("running for")[2]
        assert "`intent plan retry export T1`" in text.splitlines()[-1]
    probed = work.run("probe", request_, "--json").json
    assert probed["contracts"][0]["intent"] == "export"
    assert probed["plans"][0]["running_seconds"]["T1"] > 86_400
    assert "plans" not in work.run("route", "fix the crash in the parser", "--json").json


def test_continue_prefers_the_plan_that_the_words_name(work):
    work.emit(**CONTRACT | {"intent": "payments", "request": "take payments"})
    work.run("plan", "new", "payments", "-", stdin=dag(task("P1")))
    work.new(task("T1"))
    assert work.run("route", "continue").out.startswith("Plan export")
    assert work.run("route", "continue with the payments").out.startswith("Plan payments")


def test_a_secret_in_a_draft_is_hidden_and_said_so(work):
    told = work.new(task("T1", description="log in with `mysql -pHunter22 shop`"))
    assert "hid a secret in tasks[0].description" in told["notices"][0]
    assert b"Hunter22" not in work.saved()


def test_what_an_acceptance_writes_is_not_blamed_on_the_work(work):
    work.new(task("T1", acceptance="test -f src/T1.py && touch report.xml"))
    work.deliver("T1")
    assert "report.xml" in work.json("show", "export")["left_by_checks"]
