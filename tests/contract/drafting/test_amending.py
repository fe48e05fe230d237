"""A draft for a saved intent; redo, close and list."""

import pytest

from drafts import SAVED, amendment, ask, counters, draft, emit, explicit, inferred, probed, refusal, refused, saved


@pytest.fixture
def answered(project):
    emit(project, draft(constraints=[probed(closes="ttl")], unknown=[ask()]))
    project.json("answer", "add_caching", "B")
    return project


def test_a_draft_sent_twice_changes_nothing_even_after_its_answer(answered):
    before = answered.read(SAVED)
    emit(answered, draft(constraints=[probed(closes="ttl")], unknown=[ask()]))
    assert answered.read(SAVED) == before


def test_a_drop_reopens_what_it_closed_and_its_id_is_not_reused(project):
    emit(project, draft(constraints=[explicit(), probed(closes="ttl")]))
    contract = emit(project, amendment(drop=["c2"]))
    assert (contract["decision"]["open_fields"], counters(contract)) == (["ttl"], (1, 0, 0, 0, 0))
    contract = emit(project, amendment(constraints=[inferred(closes="ttl")]))
    assert [constraint["id"] for constraint in contract["constraints"]] == ["c1", "c3"]
    assert refusal(project, amendment(drop=["c9"]))["code"] == "unknown_constraint"


def test_an_id_replaces_a_constraint_or_changes_some_keys(answered):
    first = emit(answered, amendment(constraints=[probed("src/cache.ts:6", "cached", "use it", id="c1")]))
    second = emit(answered, amendment(constraints=[{"id": "c1", "fact": True}, {"id": "c2", "check": "test -f x"}]))
    assert (first["constraints"][0]["text"], first["constraints"][0]["closes"]) == ("use it", "ttl")
    assert second["constraints"][0] == first["constraints"][0] | {"fact": True}
    assert second["constraints"][1] == first["constraints"][1] | {"check": "test -f x"}


@pytest.mark.parametrize(
    "keys",
    [
        {"drop": ["c2"]},
        {"constraints": [{"id": "c2", "text": "yes"}]},
        {"constraints": [{"id": "c2", "fact": True}]},
        {"constraints": [explicit("no", id="c2")]},
        {"constraints": [inferred(closes="stale")]},
        {"unknown": [ask(note="once more")]},
    ],
)
def test_no_draft_undoes_an_answer(answered, keys):
    assert refusal(answered, amendment(**keys))["code"] == "answered"


def test_answers_come_with_what_follows_from_them(project):
    emit(project, draft(unknown=[ask(issue="ambiguous")]))
    words = {"field": "stale", "text": "neither: retry"}
    contract = emit(project, amendment(answers=[words], constraints=[inferred("retry once")], unknown=[ask("delay")]))
    assert [(c["source"], c["text"]) for c in contract["constraints"]] == [
        ("asked", "neither: retry"),
        ("inferred", "retry once"),
    ]
    assert (contract["decision"]["field"], counters(contract)) == ("delay", (2, 0, 1, 0, 2))


def test_loosening_after_route_is_recorded_and_narrowing_is_not(project):
    constraints = [explicit("a", check="test -f a"), explicit("b", check="test -f b"), explicit("c", check="test -f c")]
    emit(project, draft(constraints=constraints, scope={"allow": ["src/"], "deny": ["src/cache.ts"]}))
    narrower = {"allow": ["src/users.ts"], "deny": ["src/cache.ts", "docs/"]}
    assert "amendments" not in emit(project, amendment(scope=narrower))
    changed = [explicit("a", id="c1"), {"id": "c2", "check": "test -d b"}]
    contract = emit(project, amendment(scope={"allow": ["src/"], "deny": ["docs/"]}, constraints=changed, drop=["c3"]))
    assert contract["amendments"] == [
        "wider scope: allows src/, no longer denies src/cache.ts",
        "c1: check dropped, was: test -f a",
        "c2: check changed to: test -d b; was: test -f b",
        "c3 dropped: c (its check: test -f c)",
    ]


def test_anchoring_a_denied_name_is_a_wider_scope(project):
    emit(project, draft(scope={"deny": ["cache.ts"]}))
    contract = emit(project, amendment(scope={"deny": ["/cache.ts"]}))
    assert contract["amendments"] == ["wider scope: no longer denies cache.ts"]


def test_delivery_none_is_recorded_and_can_be_taken_back(answered):
    assert emit(answered, amendment(delivery="none"))["delivery"] == "none"
    contract = emit(answered, amendment(delivery="files"))
    assert ("delivery" in contract, len(contract["amendments"])) == (False, 1)


def test_redo_archives_the_contract_with_its_plan_and_counts_on(answered):
    answered.write({".intent/add_caching.plan.json": "{}"})
    other = draft(request="cache the orders", constraints=[probed("intent:add_caching#c2", None)])
    assert refusal(answered, other)["code"] == "different_request"
    assert emit(answered, other, "--redo")["constraints"][0]["id"] == "c3"
    old = saved(answered, ".intent/archive/add_caching.1.intent.yaml")
    assert (old["verification_status"], old["constraints"][1]["text"]) == ("superseded", "no")
    assert answered.read(".intent/archive/add_caching.1.plan.json") == "{}"
    assert emit(answered, other, "--redo")["constraints"][0]["id"] == "c4"
    assert len(list(answered.path.glob(".intent/archive/*.yaml"))) == 2


def test_a_closed_contract_is_finished(answered):
    contract = answered.json("close", "add_caching", "--why", "not needed")
    assert contract["trace"][-1]["detail"] == "closed: not needed"
    assert answered.json("list")["contracts"] == []
    [row] = answered.json("list", "--all")["contracts"]
    assert (row["intent"], row["state"], row["status"]) == ("add_caching", "ROUTE", "superseded")
    assert refusal(answered, amendment(objects=["x"]))["code"] == "finished"
    assert refused(answered, "answer", "add_caching", "A", "--field", "stale")[0]["code"] == "finished"


def test_comments_survive_a_rewrite(answered):
    text = answered.read(SAVED).replace("objects:\n", "objects: # agreed on Monday\n")
    answered.write({SAVED: f"# 먼저 읽을 것\n{text}"})
    emit(answered, amendment(constraints=[explicit("see #12")]))
    assert emit(answered, amendment(objects=["x"]))["notes"] == ["먼저 읽을 것", "agreed on Monday"]


def test_probe_shows_the_three_most_relevant_contracts_with_their_answers(answered):
    for name, request in [("a", "cache orders"), ("b", "cache products"), ("c", "add a cache page"), ("d", "add SSO")]:
        emit(answered, draft(intent=name, request=request))
    best = answered.json("probe", "캐시 of users, with the shared expiry")["contracts"][0]
    found = answered.json("probe", "cache")["contracts"]
    assert (len(found), best["intent"]) == (3, "add_caching")
    assert "d" not in [contract["intent"] for contract in found]
    assert "intent:add_caching#c2: What of stale? -> no" in answered.run("probe", "caching for users").out
