"""A contract that is held to a ticket, and its round of questions."""

import pytest
import yaml

from drafts import SAVED, amendment, as_text, ask, draft, emit, explicit, refusal, refused, saved

TICKET = """\
# Cache the users

Entries last for the **agreed time**.

## Acceptance criteria
- [ ] Reads are cached
- [ ] A miss answers 404
- [ ] A miss answers 204
"""
NAME = "add_caching"


@pytest.fixture
def project(project):
    return project.write({"docs/ticket.md": TICKET})


def ticketed(**keys):
    return amendment(**{"ticket": "docs/ticket.md", "objects": ["GET /users"], **keys})


def texts(contract):
    return [constraint["text"] for constraint in contract["constraints"]]


def codes(project, *args):
    return [problem["code"] for problem in refused(project, *args)]


def configure(project, setting):
    project.write({".intent/config.yaml": f"contract:\n  {setting}\n"})


def test_each_requirement_becomes_a_constraint_once(project):
    contract = emit(project, ticketed(ticket_ref="#12", constraints=[explicit("Reads are cached", check="test -f x")]))
    assert texts(contract) == ["Reads are cached", "A miss answers 404", "A miss answers 204"]
    first = {"id": "c1", "source": "explicit", "text": "Reads are cached", "check": "test -f x", "requirement": "r1"}
    assert (contract["constraints"][0], contract["request"]) == (first, "Cache the users")
    assert contract["ticket"] == {"text": TICKET.strip(), "path": "docs/ticket.md", "ref": "#12"}
    assert emit(project, ticketed()) == contract


def test_a_pasted_ticket_is_sent_once_and_its_address_is_kept(project):
    contract = emit(project, ticketed(ticket=TICKET, request="do https://example.com/a/b/issues/7, please"))
    assert (len(texts(contract)), contract["ticket"]["ref"]) == (3, "https://example.com/a/b/issues/7")
    assert texts(emit(project, amendment(objects=["x"]), "--redo")) == texts(contract)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ("gone.md", "unreadable"),
        ("https://example.com/1", "unreadable"),
        (".env", "secret_file"),
        ("e", "empty_ticket"),
    ],
)
def test_a_ticket_that_cannot_be_read_is_named(project, given, code):
    project.write({".env": "A=1\n", "e": "\n"})
    assert refusal(project, ticketed(ticket=given), code=2)["code"] == code


def test_an_edited_ticket_adds_requirements_and_loses_none(project):
    emit(project, ticketed())
    project.write({"docs/ticket.md": TICKET.replace("Reads are cached", "Writes go through")})
    contract = emit(project, ticketed())
    assert [(c["requirement"], c["text"]) for c in contract["constraints"][::3]] == [
        ("r1", "Reads are cached"),
        ("r4", "Writes go through"),
    ]
    assert refusal(project, ticketed(ticket="# Other work\n- [ ] x"))["code"] == "different_request"


@pytest.mark.parametrize(
    "change",
    [
        {"drop": ["r1"]},
        {"constraints": [{"id": "c1", "fact": True}]},
        {"constraints": [{"id": "r1", "text": "Some reads are cached"}]},
        {"constraints": [{"id": "c1", "source": "inferred", "evidence": "user:request"}]},
    ],
)
def test_a_requirement_cannot_be_skipped(project, change):
    assert refusal(project, ticketed(**change))["code"] == "requirement"


def test_setting_aside_takes_a_reason_which_is_shown_and_can_be_taken_back(project):
    assert refusal(project, ticketed(set_aside=[{"id": "r3"}]))["code"] == "missing_key"
    assert len(texts(emit(project, ticketed(set_aside=[{"id": "r3", "reason": "a later release"}])))) == 2
    assert "c3 set aside (a later release): A miss answers 204" in project.run("show", NAME).out
    contract = emit(project, amendment(constraints=[{"id": ["c1", "r3"], "check": "test -f x"}]))
    assert [c.get("check") for c in contract["constraints"]] == ["test -f x", None, "test -f x"]
    assert "set_aside" not in contract


def test_the_reason_for_asking_may_stand_beside_its_question(project):
    unknown = {"field": "ttl", "why_human": "a trade-off", "question": {"text": "How long?", "options": ["1", "2"]}}
    assert emit(project, ticketed(unknown=[unknown]))["decision"]["question"]["why_human"] == "a trade-off"


def test_a_quote_must_be_the_tickets_even_after_its_file_is_gone(project):
    emit(project, ticketed())
    (project.path / "docs/ticket.md").unlink()
    assert refusal(project, amendment(unknown=[ask(about="the usual time")]))["code"] == "about_not_found"
    brief = {"field": "ttl", "about": ["The agreed time", "reads"], "question": {"text": "?", "options": ["1", "no"]}}
    decision = emit(project, amendment(unknown=[brief]))["decision"]
    assert decision["question"]["options"] == [{"id": "A", "text": "1"}, {"id": "B", "text": "no"}]
    assert decision["question"]["recommended"] == "A"


def test_an_answer_replaces_a_requirement_and_a_change_of_mind_brings_it_back(project):
    options = [{"text": "404", "replaces": "r3"}, {"text": "204", "replaces": "r2"}]
    conflict = {"field": "miss", "about": "answers 404 … answers 204", "question": {"text": "?", "options": options}}
    emit(project, ticketed(unknown=[conflict]))
    assert texts(project.json("answer", NAME, "A")) == ["Reads are cached", "A miss answers 404", "404"]
    contract = project.json("answer", NAME, "B", "--field", "miss")
    assert texts(contract) == ["Reads are cached", "A miss answers 204", "204"]
    assert [entry["requirement"] for entry in contract["set_aside"]] == ["r2"]
    assert codes(project, "answer", NAME, "410", "--field", "miss", "--replaces", "r9") == ["unknown_constraint"]


def test_a_tickets_questions_come_together_up_to_seven(project):
    unknowns = [ask(f"f{n}") for n in range(8)] + [ask("clash", issue="conflict")]
    contract = emit(project, ticketed(unknown=unknowns))
    assert contract["decision"]["round"] == ["clash", *(f"f{n}" for n in range(6))]
    assert contract["decision"]["question"]["text"] == "What of clash?"
    assert "2 more questions wait, 2 of them beyond the budget" in project.run("show", NAME).out
    assert codes(project, "answer", NAME, "1 B, 2 ten seconds") == ["which_question"]
    assert project.json("answer", NAME, "B")["constraints"][-1]["closes"] == "clash"
    assert project.json("answer", NAME, "--accept")["decision"]["open_fields"] == ["f6", "f7"]


def test_one_call_records_a_whole_reply_and_a_second_run_changes_nothing(project):
    unknowns = [ask("a"), ask("b"), ask("c"), ask("final", irreversible=True), ask("later", after="a")]
    said = project.run("emit", "-", stdin=as_text(ticketed(unknown=unknowns))).out
    accepting = "--accept --field 1 --field 2 --field 3 --field 4"
    assert accepting in said
    reply = ["answer", NAME, "--reply", "1=B", "--reply", "b=ten seconds, x=1", *accepting.split()]
    contract = project.json(*reply)
    assert [(c["source"], c["text"]) for c in contract["constraints"][3:]] == [
        ("asked", "no"),
        ("asked", "ten seconds, x=1"),
        ("inferred", "c: skip"),
    ]
    assert [(u["field"], u["number"]) for u in contract["unknown"]] == [("final", 4), ("later", 5)]
    assert project.json(*reply) == contract


def test_a_reply_with_one_bad_part_records_nothing(project):
    emit(project, ticketed(unknown=[ask("a"), ask("b")]))
    assert codes(project, "answer", NAME, "--reply", "1=A", "--reply", "2=C") == ["no_such_option"]
    assert emit(project, amendment(answers=[{"field": "2", "text": "B"}], accept=True))["decision"]["state"] == "ROUTE"


def test_a_short_request_is_asked_singly_and_nothing_unseen_is_closed(project):
    said = project.run("emit", "-", stdin=as_text(draft(unknown=[ask("a"), ask("b"), ask("c")]))).out
    assert "2 more questions wait" in said
    assert "ANSWER --field a`" in said
    assert codes(project, "answer", NAME, "--delegate", "--field", "c") == ["not_shown"]
    assert [u["field"] for u in project.json("answer", NAME, "--accept")["unknown"]] == ["b", "c"]


@pytest.mark.parametrize(("setting", "make", "shown"), [("together", draft, 2), ("one_at_a_time", ticketed, 1)])
def test_a_setting_chooses_either_way(project, setting, make, shown):
    configure(project, f"questions: {setting}")
    assert len(emit(project, make(unknown=[ask("a"), ask("b")]))["decision"]["round"]) == shown


def test_the_round_prints_as_a_comment_that_keeps_text_as_text(project):
    emit(project, ticketed(unknown=[ask("a", about="agreed time"), ask("<b>", irreversible=True)]))
    comment = project.run("show", NAME, "--questions").out
    assert "**1.** What of a?\n\n> agreed time\n\n- A: a: skip (recommended)\n- B: no\n" in comment
    assert "**2.** What of &lt;b&gt;? **This can't be undone" in comment
    assert "intent " not in comment


@pytest.mark.parametrize("make", [draft, ticketed])
def test_a_configured_budget_is_a_ceiling(project, make):
    configure(project, "ask_budget: 1")
    assert emit(project, make(ask_budget=200, unknown=[ask("a")]))["resolution"]["ask_budget"] == 1
    project.json("answer", NAME, "A")
    assert emit(project, amendment(unknown=[ask("late")]))["decision"]["state"] == "HALT"


def test_a_gap_found_during_the_work_is_asked_though_the_default_budget_is_spent(project):
    emit(project, ticketed(unknown=[ask(f"f{n}") for n in range(7)]))
    assert project.json("answer", NAME, "--accept")["decision"]["state"] == "ROUTE"
    assert emit(project, amendment(unknown=[ask("late")]))["decision"]["round"] == ["late"]


@pytest.mark.parametrize("make", [draft, ticketed])
def test_a_new_name_does_not_hide_a_spent_budget(project, make):
    emit(project, make(ask_budget=1, unknown=[ask("a"), ask("b")]))
    project.json("close", NAME, "--why", "starting over")
    said = project.run("emit", "-", stdin=as_text(make(intent="again", unknown=[ask("b")]))).out
    assert said.startswith("HALT")
    assert f"{NAME} holds this request" in said
    assert emit(project, draft(intent="other", request="log more", unknown=[ask()]))["decision"]["state"] == "ASK"


def test_an_answer_prints_what_changed_and_not_the_whole_contract(project):
    emit(project, ticketed(unknown=[ask()]))
    said = project.run("answer", NAME, "B").out
    assert "c4 asked: no" in said
    assert "Reads are cached" not in said


def test_secrets_reach_no_file_and_the_user_is_told(project):
    token = "ghp_" + "a1" * 15
    project.write({"docs/ticket.md": f"{TICKET}- [ ] Log in with {token}\n"})
    unknown = ask() | {"field": "db_password"}
    assert len(emit(project, ticketed(request=f"use {token}", unknown=[unknown]))["hidden"]) == 2
    assert "hid a secret in db_password" in project.run("answer", NAME, "--reply", "1=hunter2x9").out
    assert project.json("close", NAME, "--why", f"{token} leaked")["hidden"]
    assert token not in project.read(SAVED)
    assert "hunter2x9" not in project.read(SAVED)


def test_only_the_user_makes_a_rule_last_or_replaces_a_decision(project):
    guess = {"source": "inferred", "text": "no new packages", "evidence": "user:request", "lasting": True}
    assert refusal(project, draft(constraints=[guess]))["code"] == "bad_value"
    rule = explicit("no new packages", lasting=True, applies=["src/"], because="audits")
    assert emit(project, draft(constraints=[rule]))["constraints"] == [{"id": "c1", **rule}]


def test_version_0_2_is_printed_and_its_pending_question_takes_an_answer(project):
    emit(project, ticketed(unknown=[ask("a", about="agreed time")]))
    old = project.run("show", NAME, "--spec-version", "0.2").out
    assert (yaml.safe_load(old)["spec_version"], "ticket" in yaml.safe_load(old)) == ("0.2", False)
    project.write({SAVED: old})
    assert project.json("answer", NAME, "--reply", "1=B")["decision"]["state"] == "ROUTE"
    assert (saved(project)["spec_version"], len(texts(saved(project)))) == ("0.3", 4)


def test_accepting_does_not_take_a_recommendation_that_the_same_draft_rewrites(project):
    emit(project, ticketed(unknown=[ask("a"), ask("b")]))
    contract = emit(project, amendment(unknown=[ask("b", check="test -f x")], accept=True))
    assert contract["decision"]["round"] == ["b"]


def test_prose_with_no_list_is_left_to_the_draft(project):
    said = project.run("emit", "-", stdin=as_text(ticketed(ticket="## Description\nReads are slow.\n"))).out
    assert "the ticket lists no requirements" in said
    assert (saved(project)["request"], texts(saved(project))) == ("Reads are slow.", [])


def test_the_work_is_held_to_every_requirement_and_the_tickets_file_is_no_part_of_it(project):
    project.commit("Add the ticket")
    emit(project, ticketed(scope={"allow": ["src/"]}))
    (project.path / "docs/ticket.md").unlink()
    project.write({"src/users.ts": "cached(users, 404);\n"})
    met = {"verdict": "met", "pointer": "src/users.ts:1", "quote": "cached(users, 404)"}
    verdicts = as_text({"results": [{"constraint": ["r1", "r2"], **met}]})
    assert project.run("verify", NAME, "-", stdin=verdicts).code == 1
    emit(project, amendment(set_aside=[{"id": "r3", "reason": "it contradicts r2"}]))
    report = project.run("verify", NAME, "-", stdin=verdicts)
    assert (report.code, "it contradicts r2" in report.out) == (0, True)
