"""`plan new`: the rules that a drafted graph is held to."""

import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from intent_router.formats.schemas import load_schema
from intent_router.plan.model import MAX_TASKS
from planning import Planner, dag, fan, task
from support import PROJECT

TEAMS = "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"
PATTERNS = {"feature": "fan_out", "bug": "fan_out", "refactor": "sequential", "research": "debate"}


def gated(result):
    return [task["id"] for task in result["dag"]["tasks"] if task["hitl"]]


@pytest.mark.parametrize(("pattern", "strategy"), PATTERNS.items())
def test_each_pattern_passes_and_fits_the_schemas(work, pattern, strategy):
    example = PROJECT / f"schema/examples/plan-{pattern}.yaml"
    assert work.plan("new", example)["strategy"] == strategy
    Draft202012Validator(load_schema("plan-draft")).validate(yaml.safe_load(example.read_text("utf-8")))
    Draft202012Validator(load_schema("plan")).validate(json.loads(work.saved()))


def test_the_two_schemas_describe_the_same_task():
    draft, stored = (load_schema(name)["properties"]["dag"]["properties"]["tasks"] for name in ("plan-draft", "plan"))
    assert draft == stored
    assert draft["maxItems"] == MAX_TASKS


def test_every_problem_is_reported_at_once(folder):
    work = Planner.routed(folder.path, scope={"allow": ["src/"], "deny": ["src/auth/"]})
    unaccepted = {key: value for key, value in task("T5").items() if key != "acceptance"}
    draft = dag(
        *(task("T1", "T2"), task("T2", "T3"), task("T3", "T1"), task("T4", "T9"), task("T4", "T9"), unaccepted),
        task("T6", acceptance="npm test || true", scope=["docs/", "src/auth/login.py", "../other"]),
        task("T7", agent_role=["backend", "frontend"], acceptance="all the tests pass", covers=["c9"]),
        task("T8", agent_role="backend developer and frontend developer", scope=["src/components/Menu.tsx"]),
    )
    assert set(work.refusal("new", "-", stdin=draft)) == {
        *("cycle", "unknown_dependency", "duplicate_id", "missing_key", "check_cannot_fail", "out_of_scope"),
        *("bad_pattern", "wrong_type", "not_a_command", "unknown_constraint", "two_roles", "no_browser_acceptance"),
        "no_last_task",
    }
    text = work.run("plan", "new", "export", "-", stdin=draft).err
    assert "T1 -> T3 -> T2 -> T1" in text
    assert "docs/, src/auth/login.py is outside" in text


@pytest.mark.parametrize(
    ("draft", "exit_code", "code"),
    [
        ("", 1, "not_a_plan"),
        ("[]", 1, "not_a_plan"),
        ('{"dag": {"tasks": []}}', 1, "not_a_plan"),
        ('{"dag": {"tasks": [null, 3, [], {"id": []}]}}', 1, "wrong_type"),
        ('{"dag": {"tasks": [', 2, "bad_yaml"),
        (dag(task("T1", "T1")), 1, "cycle"),
        (dag(task("T 1")), 1, "bad_value"),
        (dag(task("T1", acceptance="  ")), 1, "bad_value"),
        (dag(task("T1", acceptance="echo OK")), 1, "check_cannot_fail"),
        (dag(task("T1", acceptance="测试通过")), 1, "not_a_command"),
        (dag(task("T1", depends_on=["T0"])), 1, "unknown_key"),
        (dag(task("T1", browser_acceptance=["\ud800"])), 2, "not_utf8"),
        (dag(*fan(MAX_TASKS)), 2, "too_large"),
        ("tasks:\n- id: T1\n  acceptance: ! grep -q x y\n", 1, "unquoted_text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_draft_saves_nothing(work, draft, exit_code, code):
    outcome = work.attempt("new", "-", stdin=draft)
    assert (outcome.code, work.saved()) == (exit_code, None)
    assert code in outcome.codes


def test_yaml_as_people_save_it_gives_the_same_plan(work):
    tasks = [task("T1", title="no"), task("T2", "T1", title="내보내기 导出")]
    clean = work.new(*tasks)
    text = yaml.safe_dump({"Project": "export", "Tasks": tasks}, allow_unicode=True).replace("implement", "Implement")
    assert work.plan("new", "-", stdin="\ufeff\n" + text.replace("\n", "\r\n")) == clean


def test_edges_are_derived_and_a_stray_one_is_pointed_out(work):
    result = work.new(task("T1"), task("T2", "T1", "T1"), edges=[["T2", "T1"]])
    assert result["dag"]["edges"] == [["T1", "T2"]]
    assert "T2 -> T1" in result["notices"][0]


def test_gates_are_set_whatever_the_draft_says_and_only_two_can_be_waived(work):
    result = work.new(
        *(task("T1"), task("T2", hitl=True), task("T3", "T1", "T2", hitl=False)),
        *(task("T4", "T3", type="review"), task("T5", "T4", title="Deploy to staging", hitl=False)),
    )
    assert gated(result) == ["T2", "T3", "T4", "T5"]
    work.write({".intent/config.yaml": "plan:\n  waive_gates: [convergence, review]\n"})
    assert gated(work.plan("show")) == ["T2", "T5"]


def test_uncovered_constraints_are_reported_but_not_facts(work):
    assert work.new(task("T1", covers=["c1"]), task("T2", "T1"))["uncovered"] == ["c2"]
    assert work.plan("cancel", "T1")["uncovered"] == ["c1", "c2"]
    assert "no task `covers` c1, c2" in work.text("show")


def test_a_plan_needs_a_routed_contract(work):
    assert work.run("plan", "new", "imports", "-", stdin=dag(task("T1"))).code == 2
    assert work.attempt("next").codes == ["no_plan"]
    work.emit(unknown=[{"field": "format", "kind": "probe", "failed": "the wiki is down"}])
    assert work.refusal("new", "-", stdin=dag(task("T1"))) == ["not_routed"]


def test_a_started_plan_is_never_overwritten_and_a_redo_archives_it(work):
    work.new(task("T1"))
    assert list(work.new(task("T2"))["tasks"]) == ["T2"]
    work.plan("start", "T2")
    work.plan("retry", "T2")
    assert work.refusal("new", "-", stdin=dag(task("T3"))) == ["plan_started"]
    work.emit("--redo", objects=["GET /export.csv"])
    assert list(work.new(task("T3"))["tasks"]) == ["T3"]
    assert "T2" in work.read(".intent/archive/export.1.plan.json")


def test_level_3_falls_back_to_subagents_and_says_how_to_get_a_team(work, monkeypatch):
    assert work.new(*fan(2))["fallback"] is None
    result = work.new(*fan(10))
    assert (result["level"], result["execution"]) == (3, "subagents")
    assert f"{TEAMS}=1" in work.text("next")
    assert "without subagents, one task after another" in work.text("next")
    monkeypatch.setenv(TEAMS, "1")
    assert work.plan("next")["execution"] == "team"
    assert TEAMS not in work.text("next")


def test_two_wide_stages_call_for_a_team_and_the_heaviest_chain_is_critical(work):
    heavy = task("T2", estimated_complexity="large")
    result = work.new(
        task("T1"), heavy, task("T3", "T1", estimated_complexity="small"), task("T4", "T2"), task("T5", "T3", "T4")
    )
    assert (result["strategy"], result["critical_path"]) == ("team", ["T2", "T4", "T5"])


def test_a_chain_of_a_thousand_works_and_prints_little(work):
    chain = [task("T0"), *(task(f"T{n}", f"T{n - 1}") for n in range(1, 1000))]
    made = work.run("plan", "new", "export", "-", stdin=dag(*reversed(chain)))
    assert (made.code, len(made.out.splitlines()) < 40) == (0, True)
    assert work.deliver("T0")["ready"] == ["T1"]
