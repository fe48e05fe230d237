"""Decisions in the output of `probe`, `emit` and a worker's brief."""

import json

from deciding import answered, decide, why
from drafts import ask, draft, emit, explicit, refused


def probed(project, request):
    return [decision["id"] for decision in project.json("probe", request)["decisions"]]


def test_probe_shows_what_bears_on_the_request_and_the_stated_rules(project):
    answer = answered(project)
    request = "serve stale users when invalidation fails"
    assert probed(project, request) == [answer]
    assert project.run("probe", request).out.count("the write fails") == 1
    assert probed(project, "translate the invoice totals") == []
    rule = decide(project, "Never add a dependency")
    assert probed(project, "translate the invoice totals") == [rule]
    assert "«Never add a dependency»" in project.run("probe", "translate the invoice totals").out


def test_probe_does_not_show_a_replaced_answer(project):
    decide(project, "Anything goes", "--replaces", answered(project))
    for flags in ([], ["--json"]):
        output = project.run("probe", "add caching", *flags).out
        assert "add_caching" in output
        assert "the write fails" not in output


def test_emit_shows_the_decisions_of_its_scope_once(project):
    rule = decide(project, "Documents are in English", "--applies", "docs/")
    assert "decisions" not in emit(project, draft(scope={"allow": ["src/*.ts"]}))
    wider = json.dumps({"intent": "add_caching", "scope": {"allow": ["src/", "docs/"]}})
    assert rule in project.run("emit", "-", stdin=wider).out
    assert "decisions" not in emit(project, {"intent": "add_caching", "constraints": [explicit()]})


def test_a_draft_marks_a_rule_as_lasting(project):
    emit(project, draft(constraints=[explicit(), explicit("never log emails", lasting=True, applies=["src/"])]))
    assert why(project) == why(project, "src/users.ts") == ["add_caching#c2"]


def test_later_work_can_cite_a_lasting_rule_but_no_other_demand(project):
    emit(project, draft(constraints=[explicit(), explicit("never log emails", lasting=True)]))

    def citing(id):
        constraint = {"source": "probed", "text": "log no email", "evidence": f"intent:add_caching#{id}"}
        later = draft(intent="add_logs", constraints=[constraint])
        return project.run("emit", "-", "--json", stdin=json.dumps(later))

    assert (citing("c1").codes, citing("c2").code) == (["no_such_answer"], 0)


def test_only_the_users_answer_replaces_a_decision(project):
    rule = decide(project, "Never add a dependency")
    clash = ask("library")
    clash["question"]["options"][0]["replaces"] = rule
    emit(project, draft(unknown=[clash]))
    assert refused(project, "answer", "add_caching", "--delegate")
    assert refused(project, "answer", "add_caching", "B", "--replaces", "typo", code=2)[0]["code"] == "unknown_decision"
    assert why(project) == [rule]
    project.json("answer", "add_caching", "A")
    assert why(project) == ["add_caching#c1"]


def test_a_brief_carries_the_decisions_of_its_scope(project):
    decide(project, "Documents are in English", "--applies", "docs/")
    decide(project, "Never log emails", "--applies", "src/")
    decide(project, "Never add a dependency")
    emit(project, draft(constraints=[explicit()]))
    task = {"id": "T1", "title": "Cache", "type": "implement", "scope": ["src"], "acceptance": "test -f src/done"}
    project.json(
        "plan",
        "new",
        "add_caching",
        "-",
        stdin=json.dumps({"tasks": [task | {"covers": ["c1"], "agent_role": "backend"}]}),
    )
    brief = project.run("plan", "brief", "add_caching", "T1").out
    assert ("Never log emails" in brief, "Never add a dependency" in brief, "English" in brief) == (True, True, False)
