"""From a draft to a state, and on through answers."""

import json

import pytest

from drafts import SAVED, amendment, ask, counters, draft, emit, explicit, inferred, probed, refusal, refused, saved


def test_nothing_open_routes_and_fixes_the_base(project):
    project.write({"README.md": "# Edited\n"})
    contract = emit(project, draft(constraints=[probed(closes="ttl"), inferred(closes="keys"), explicit()]))
    assert contract == saved(project)
    assert contract["decision"] == {"state": "ROUTE", "confidence": 0.75, "target": "implement"}
    assert counters(contract) == (2, 1, 0, 1, 0)
    assert [constraint["id"] for constraint in contract["constraints"]] == ["c1", "c2", "c3"]
    assert (contract["base"], list(contract["edited_before"])) == (project.git("rev-parse", "HEAD"), ["README.md"])

    project.commit("Later")
    assert emit(project, amendment(objects=["GET /users/:id"]))["base"] == contract["base"]
    assert project.git("ls-files", ".intent") == SAVED


def test_route_says_who_works_and_which_verdicts_are_owed(project):
    document = draft(constraints=[probed(fact=True), inferred(), explicit(check="test -f done")])
    text = project.run("emit", "-", stdin=str(document).replace("True", "true")).out
    assert text.startswith("ROUTE add_caching")
    assert "verdicts owed: c2\n" in text
    assert "route:" not in text  # All of it would be a guess.
    sized = draft(intent="sized", scope={"allow": ["src/cache.ts", "src/users.ts"]})
    text = project.run("emit", "-", stdin=json.dumps(sized)).out
    assert all(word in text for word in ("agent", "model", "level"))


def test_a_question_is_answered_by_its_option(project):
    contract = emit(project, draft(unknown=[ask(check="test -f done", irreversible=True)]))
    assert (contract["decision"]["state"], contract["verification_status"]) == ("ASK", "asked")
    assert "base" not in contract
    contract = project.json("answer", "add_caching", "a")
    assert contract["decision"]["state"] == "ROUTE"
    assert contract["constraints"] == [
        {
            "id": "c1",
            "source": "asked",
            "text": "stale: skip",
            "closes": "stale",
            "irreversible": True,
            "check": "test -f done",
        }
    ]
    assert counters(contract) == (1, 0, 1, 0, 1)


def test_defects_come_first_and_the_budget_ends_in_halt(project):
    contract = emit(project, draft(unknown=[ask("a"), ask("b"), ask("c", issue="premise")], ask_budget=2))
    assert contract["decision"]["field"] == "c"
    assert emit(project, amendment(ask_budget=9))["resolution"] == contract["resolution"]
    assert project.json("answer", "add_caching", "B")["decision"]["field"] == "a"
    decision = project.json("answer", "add_caching", "-1 means never")["decision"]
    assert (decision["state"], decision["cause"], decision["open_fields"]) == ("HALT", "underspecified", ["b"])

    assert refused(project, "answer", "add_caching", "A")[0]["code"] == "no_question"
    contract = project.json("answer", "add_caching", "A", "--field", "b")
    assert contract["decision"]["state"] == "ROUTE"
    assert [constraint["text"] for constraint in contract["constraints"]] == ["no", "-1 means never", "b: skip"]
    assert counters(contract) == (3, 0, 3, 0, 2)


def test_a_failed_lookup_halts_before_any_question_until_it_is_closed(project):
    contract = emit(project, draft(unknown=[ask(), {"field": "ttl", "kind": "probe", "failed": "timed out"}]))
    assert (contract["decision"]["cause"], contract["decision"]["error"]) == ("degraded", "ttl: timed out")
    assert contract["resolution"]["questions_spent"] == 0
    assert emit(project, amendment(constraints=[probed(closes="ttl")]))["decision"]["state"] == "ASK"


def test_delegation_takes_only_what_can_be_undone(project):
    emit(project, draft(unknown=[ask("a", check="test -f done"), ask("b", irreversible=True)]))
    [guess] = project.json("answer", "add_caching", "--delegate")["constraints"]
    assert (guess["source"], guess["evidence"], guess["check"]) == ("inferred", "user:delegated", "test -f done")
    assert refused(project, "answer", "add_caching", "--delegate")[0]["code"] == "irreversible_guess"


@pytest.mark.parametrize(("irreversible", "state"), [(False, "ROUTE"), (True, "HALT")])
def test_unattended_never_asks(project, irreversible, state):
    contract = emit(project, draft(unknown=[ask("a"), ask("b", irreversible=irreversible)]), "--unattended")
    assert contract["decision"]["state"] == state
    assert {constraint["evidence"] for constraint in contract["constraints"]} == {"user:absent"}
    assert contract["resolution"]["questions_spent"] == 0


def test_a_veto_and_a_change_of_mind_leave_the_old_value_in_the_trace(project):
    emit(project, draft(constraints=[inferred(closes="keys"), inferred("no jitter")]))
    project.json("answer", "add_caching", "hash the keys", "--field", "c1")
    project.json("answer", "add_caching", "add jitter", "--field", "c2")
    contract = project.json("answer", "add_caching", "plain keys", "--field", "keys")
    assert [(c["source"], c["text"]) for c in contract["constraints"]] == [
        ("asked", "plain keys"),
        ("asked", "add jitter"),
    ]
    assert counters(contract) == (2, 0, 2, 0, 0)
    details = [step["detail"] for step in contract["trace"]]
    assert {"c1 (inferred) was: keys hold the id", "c1 (asked) was: hash the keys"} <= set(details)


@pytest.mark.parametrize(
    ("args", "code", "exit_code"),
    [
        ([" "], "empty_answer", 1),
        (["C"], "no_such_option", 1),
        (["What do you mean?"], "not_an_answer", 1),
        (["什么意思？"], "not_an_answer", 1),
        (["A", "--field", "stal"], "unknown_field", 2),
        (["A", "--delegate"], "usage", 2),
        (["--delgate"], "usage", 2),
        ([], "usage", 2),
    ],
)
def test_what_is_no_answer(project, args, code, exit_code):
    emit(project, draft(unknown=[ask()]))
    assert refused(project, "answer", "add_caching", *args, code=exit_code)[0]["code"] == code


def test_every_problem_is_listed_at_once_and_nothing_is_written(project):
    document = draft(
        objects=[],
        scoep={},
        constraints=[
            probed("src/nope.ts", None),
            inferred(irreversible=True),
            {"source": "asked", "text": "yes"},
            {"source": "probed", "text": "trust me"},
            explicit(check="npm test || true"),
        ],
        unknown=[{"field": "ttl", "kind": "probe"}, {"field": "stale", "kind": "ask"}],
    )
    assert {problem["code"] for problem in refused(project, "emit", "-", stdin=document)} == {
        *("unknown_key", "no_objects", "no_such_file", "irreversible_guess", "asked_in_draft"),
        *("missing_evidence", "check_cannot_fail", "not_probed", "no_question"),
    }
    assert not (project.path / ".intent").exists()


def test_a_flag_of_irreversible_outlives_later_drafts(project):
    emit(project, draft(unknown=[ask(irreversible=True)]))
    assert emit(project, amendment(unknown=[ask(note="reworded")]))["unknown"][0]["irreversible"]
    assert refusal(project, amendment(constraints=[inferred(closes="stale")]))["code"] == "irreversible_guess"
    contract = emit(project, amendment(constraints=[probed("url:https://example.com", None, closes="stale")]))
    assert (contract["decision"]["state"], contract["constraints"][0]["unchecked"]) == ("ASK", True)
    assert emit(project, amendment(constraints=[probed(closes="stale", text="found")]))["decision"]["state"] == "ROUTE"
    assert emit(project, amendment(drop=["c2"]))["unknown"][0]["irreversible"]


def test_the_configured_budget_is_the_default(project):
    project.write({".intent/config.yaml": "contract:\n  ask_budget: 0\n"})
    assert emit(project, draft(unknown=[ask()]))["decision"]["state"] == "HALT"
