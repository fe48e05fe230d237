"""`check`: drift across saved contracts, and a pull request held to its own."""

import json

import pytest

from drafts import CACHE, SAVED, amendment, ask, draft, emit, explicit, inferred, probed, saved
from support import Folder

SCOPE = {"allow": ["src/users.ts"]}
WORK = {"src/users.ts": 'export const users = router();\nusers.get("/", cached(listUsers));\n'}


def gate(project, *flags):
    outcome = project.run("check", *flags, "--json")
    assert bool(outcome.json["problems"]) == bool(outcome.code)
    return outcome


def pull_request(project):
    return gate(project, "--base", "main")


@pytest.fixture
def branch(project):
    project.git("switch", "--quiet", "--create", "feature")
    return project


@pytest.fixture
def settled(project):
    """A verified contract with an answer, merged, and a new branch after it."""
    emit(project, draft(unknown=[ask()], scope=SCOPE))
    project.json("answer", "add_caching", "A")
    verdict = {"constraint": "c1", "verdict": "met", "pointer": "src/users.ts:2", "quote": "cached("}
    project.write(WORK).json("verify", "add_caching", "-", stdin=json.dumps({"results": [verdict]}))
    project.commit("Cache users")
    project.commit("Move the line", {"src/users.ts": "// users\n\n" + WORK["src/users.ts"]})
    project.git("switch", "--quiet", "--create", "feature")
    return project


def test_each_status_and_a_fix_of_only_what_moved(project):
    constraints = [
        probed(),
        probed("src/users.ts:2", "listUsers", "the route"),
        probed("orders.csv", None, "the orders"),
        probed("README.md#shop", None, "the shop"),
        probed("url:https://example.com", None, "the vendor"),
        probed("none:memcached", None, "no other cache"),
    ]
    emit(project, draft(constraints=constraints, unknown=[ask()]))
    emit(project, draft(intent="old", constraints=[probed()]))
    project.json("close", "old", "--why", "not needed")
    closed, before = project.read(".intent/old.intent.yaml"), project.read(SAVED)
    project.write({"src/cache.ts": "// memcached?\n" + CACHE})
    project.write({"src/users.ts": 'export const users = router();\nusers.get("/all", findUsers);\n'})
    (project.path / "orders.csv").unlink()

    outcome = gate(project, "--fix")
    found = [(entry["status"], entry["now"]) for entry in outcome.json["evidence"]]
    assert found[0] == ("moved", "src/cache.ts:5")
    assert [status for status, _ in found[1:]] == ["changed", "gone", "fresh", "unchecked", "changed"]
    assert outcome.codes == ["evidence_gone"]
    assert project.read(SAVED) == before.replace("src/cache.ts:4", "src/cache.ts:5")
    assert project.read(".intent/old.intent.yaml") == closed
    assert gate(project).json["evidence"][0]["status"] == "fresh"

    assert project.json("show", "add_caching")["constraints"][2]["drift"] == {"status": "gone"}
    for args in (["show", "add_caching"], ["probe", "caching"]):
        assert "evidence has changed: probe this again" in project.run(*args).out


def test_evidence_that_the_delivery_removed_is_no_fault_but_only_within_its_scope(branch):
    emit(branch, draft(constraints=[probed("src/users.ts:2", "listUsers"), probed(text="expiry")], scope=SCOPE))
    branch.git("rm", "--quiet", "src/users.ts")
    branch.commit("Remove the route")
    assert pull_request(branch).json["evidence"][0]["own"]
    assert gate(branch).code == pull_request(branch).code == 0
    branch.git("rm", "--quiet", "src/cache.ts")
    assert pull_request(branch).codes == ["evidence_gone", "out_of_scope"]


@pytest.mark.parametrize(("unknown", "codes"), [([ask()], ["evidence_gone"] * 2), ([], [])])
def test_a_document_or_record_that_went_is_a_fault_unless_the_delivery_took_it(project, unknown, codes):
    cited = [probed("doc:design%20notes#notes", None, "the notes"), probed("record:orders/ORD-1", None, "the order")]
    emit(project, draft(constraints=cited, unknown=unknown))
    project.write({"orders.csv": "order_id,total\nORD-2,189.00\n"}).git("rm", "--quiet", "docs/design notes.md")
    assert gate(project).codes == codes
    assert [stale["status"] for stale in project.json("probe", "caching")["contracts"][0]["stale"]] == ["gone", "gone"]


def test_answers_may_not_trade_places(project):
    answers = [{"field": "a", "text": "first"}, {"field": "b", "text": "second"}]
    emit(project, draft(unknown=[ask("a"), ask("b")], answers=answers))
    project.commit("Save the contract")
    project.git("switch", "--quiet", "--create", "feature")
    text = project.read(SAVED).replace("text: first", "text: @").replace("text: second", "text: first")
    project.write({SAVED: text.replace("text: @", "text: second")})
    assert pull_request(project).codes == ["answer_removed"] * 2


def test_a_change_with_no_contract_of_its_own_passes(project):
    emit(project, draft(unknown=[ask()]))
    project.commit("Save an open contract", {".intent/broken.intent.yaml": "nonsense"})
    project.git("switch", "--quiet", "--create", "feature")
    project.commit("Unrelated", WORK)
    assert pull_request(project).code == 0
    assert gate(project).codes == ["not_a_spec"]


def test_code_may_not_change_while_a_contract_asks(branch):
    emit(branch, draft(unknown=[ask()]))
    branch.commit("Only the contract")
    assert pull_request(branch).code == 0
    branch.commit("And the work", WORK)
    assert pull_request(branch).codes == ["undecided"]


def test_files_must_be_within_one_of_the_scopes_whatever_main_did_since(branch):
    emit(branch, draft(scope=SCOPE))
    branch.commit("Work", {**WORK, "docs/a, b%.md": "new"})
    branch.git("switch", "--quiet", "main")
    branch.commit("Elsewhere", {"README.md": "later"})
    branch.git("switch", "--quiet", "feature")
    assert [problem["where"] for problem in pull_request(branch).json["problems"]] == ["docs/a, b%.md"]
    annotations = branch.run("check", "--base", "main", "--format", "github").out
    assert annotations.startswith("::error file=docs/a%2C b%25.md,title=intent%3A out_of_scope::is outside")
    assert "- **error** `docs/a, b%.md`" in branch.run("check", "--base", "main", "--format", "markdown").out

    emit(branch, draft(intent="docs", objects=["docs"], scope={"allow": ["docs/", "src/*.ts"]}))
    outcome = pull_request(branch)
    assert (outcome.code, [warning["code"] for warning in outcome.json["warnings"]]) == (
        0,
        ["overlap", "not_verified", "not_verified"],
    )


def test_a_not_met_and_an_invalid_contract_fail_and_checks_run_only_on_request(branch):
    emit(branch, draft(constraints=[explicit(check="touch .git/ran && test -f missing"), inferred()]))
    assert pull_request(branch).code == 0
    assert not (branch.path / ".git/ran").exists()
    assert gate(branch, "--base", "main", "--run").codes == ["check_failed"]
    branch.run("verify", "add_caching")
    assert pull_request(branch).codes == ["not_met"]
    branch.write({SAVED: branch.read(SAVED).replace("unknowns_found: 0", "unknowns_found: 5")})
    assert pull_request(branch).codes == ["counters"]


@pytest.mark.parametrize("how", ["delete", "reword"])
def test_an_answer_may_not_vanish(settled, how):
    if how == "delete":
        settled.git("rm", "--quiet", SAVED)
    else:
        settled.write({SAVED: settled.read(SAVED).replace("text: 'stale: skip'", "text: serve it", 1)})
    assert pull_request(settled).codes == ["answer_removed"]


@pytest.mark.parametrize("args", [["answer", "add_caching", "B", "--field", "c1"], ["emit", "-", "--redo"]])
def test_an_answer_may_change_on_the_record(settled, args):
    settled.json(*args, stdin=json.dumps(amendment(objects=["x"])))
    assert "stale: skip" not in [constraint["text"] for constraint in saved(settled)["constraints"]]
    assert pull_request(settled).code == 0


def test_the_reviewer_is_shown_the_answers_whose_lines_are_touched(settled):
    text = settled.read("src/users.ts")
    assert pull_request(settled.write({"src/users.ts": text.replace("// users\n", "")})).json["answers"] == []
    outcome = pull_request(settled.write({"src/users.ts": text.replace("cached(listUsers)", "listUsers")}))
    [answer] = outcome.json["answers"]
    assert (outcome.code, answer["intent"], answer["text"]) == (0, "add_caching", "stale: skip")


def test_a_missing_base_says_how_to_fetch_it_and_drift_needs_none(settled, tmp_path):
    settled.git("clone", "--quiet", "--depth=1", settled.path.as_uri(), str(tmp_path / "shallow"))
    shallow = Folder(tmp_path / "shallow")
    outcome = gate(shallow, "--base", "origin/main")
    assert (outcome.code, "git fetch origin main" in outcome.json["problems"][0]["fix"]) == (2, True)
    assert gate(shallow).code == 0


def test_following_a_move_makes_no_contract_part_of_the_change(project):
    emit(project, draft(constraints=[probed()], scope=SCOPE))
    project.commit("A teammate's open contract")
    project.git("switch", "--quiet", "--create", "feature")
    project.commit("Unrelated", {"src/cache.ts": "// header\n" + CACHE})
    assert project.run("check").out.splitlines()[:-1] == ["Intent gate: passed (1 contract; evidence 1 moved)"]
    assert gate(project, "--fix").json["fixed"] == 1
    assert (pull_request(project).code, pull_request(project).json["evidence"]) == (0, [])


def test_the_commit_hook_judges_what_is_staged_and_passes_a_merge(branch):
    emit(branch, draft(scope=SCOPE))
    branch.write(WORK).git("add", "--all")
    branch.write({"scratch.txt": "notes", "README.md": "unstaged"})
    assert gate(branch, "--staged").code == 0
    branch.git("add", "README.md")
    emit(branch, amendment(scope={"allow": ["*"]}))
    assert [problem["where"] for problem in gate(branch, "--staged").json["problems"]] == ["README.md"]
    branch.git("commit", "--quiet", "--message", "Past the hook")
    branch.git("switch", "--quiet", "--force", "main")
    branch.git("merge", "--quiet", "--no-ff", "--no-commit", "feature")
    assert gate(branch, "--staged").code == gate(branch, "--base", "HEAD").code == 0


def test_annotations_name_files_from_the_top_of_the_repository(branch):
    service = Folder(branch.path / "services/shop").write({".intent/config.yaml": ""})
    emit(service, draft(scope=SCOPE))
    out = service.write({"notes#1.md": "x"}).run("check", "--base", "main", "--format", "github").out
    assert "::error file=services/shop/notes#1.md," in out
    assert f"::warning file=services/shop/{SAVED},title=intent%3A not_verified" in out


def test_an_unfinished_plan_is_not_verified_and_an_unreadable_one_fails_the_gate(branch):
    emit(branch, draft(constraints=[explicit(check="grep -q cached src/users.ts")]))
    task = {"id": "T1", "title": "one", "type": "test", "acceptance": "test -d src", "agent_role": "tester"}
    branch.json("plan", "new", "add_caching", "-", stdin=json.dumps({"dag": {"tasks": [task]}}))
    assert branch.write(WORK).run("verify", "add_caching", "--json").codes == ["plan_unfinished"]
    assert pull_request(branch.write({".intent/add_caching.plan.json": "<<<<<<< HEAD\n"})).codes == ["bad_plan"]


def test_a_long_list_is_capped_in_text_only(project):
    emit(project, draft())
    text = project.read(SAVED)
    project.write({f".intent/c{n}.intent.yaml": text.replace("add_caching", f"c{n}") for n in range(34)})
    assert project.run("list").out.splitlines()[30:] == ["And 5 more; --json lists them all."]
    assert len(project.json("list")["contracts"]) == 35
