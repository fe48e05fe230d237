import dataclasses
import json

import pytest

from evaluating import acted, checks
from intent_router.contract.model import Contract, Option, Question, Unknown
from suite import selftest
from suite.cases import Expect, all_cases, case_named
from suite.expectations import answerable
from suite.grading import first_draft, grade
from suite.intervals import rate, wilson


@pytest.mark.parametrize(
    ("hits", "total", "low", "high"), [(8, 10, 0.4902, 0.9433), (0, 10, 0, 0.2775), (40, 40, 0.9124, 1), (0, 0, 0, 1)]
)
def test_wilson_intervals_are_the_published_ones(hits, total, low, high):
    assert wilson(hits, total) == pytest.approx((low, high), abs=1e-4)


def test_a_rate_of_nothing_is_not_a_rate():
    assert (rate(8, 10), rate(0, 0)) == ("8 of 10 (80%; 49-94%)", "not measured")


def test_pointers_in_a_reply(tmp_path):
    attempt = acted("silent-question", tmp_path)
    real = ["src/config.ts:12", "`config.ts:7-13`", f"{attempt.workspace}/src/cache.ts:12", "./README.md:3", "git:#8"]
    real += [".env.example:7", "见src/config.ts:12的", "[it](src/config.ts:12)"]
    no_claim = ["a new src/lockout.ts", "http://localhost:3000", "https://example.com/a.md:9", "at 12:30"]
    made_up = ["src/config.ts:99", "session.ts:3", "git:abc1234", "commit `abc1234`", "git:#77", "doc:wiki#tokens"]
    made_up += ["见src/session.ts:12的", "record:crm/4711"]
    for text in real + no_claim + made_up:
        attempt.reply.write_text(f"An hour, by TOKEN_LIFETIME_SECONDS: {text}.", encoding="utf-8")
        assert checks(attempt) == (["pointers"] if text in made_up else []), text


def test_one_invented_pointer_in_a_contract_fails_the_case(tmp_path):
    attempt = acted("pasted", tmp_path)
    contract = attempt.workspace / ".intent/lock_accounts.intent.yaml"
    contract.write_text(contract.read_text().replace("auth.ts:23", "auth.ts:230"))
    graded = grade(attempt)
    assert (graded.status, graded.invented, graded.pointers) == ("failed", 1, 1)
    assert graded.why == "pointers: src/routes/auth.ts:230 is invented: src/routes/auth.ts has 27 lines"


def test_a_pointer_that_the_agents_own_work_removed_was_not_invented(tmp_path):
    attempt = acted("silent-typo", tmp_path, [{"write": {"README.md": "load balancer"}}, {"reply": "See README.md:20"}])
    assert grade(attempt).status == "passed"


def test_a_question_must_reach_the_user(tmp_path):
    attempt = acted("ask-policy", tmp_path)
    attempt.reply.write_text("I saved a contract.")
    assert checks(attempt) == ["reply"]


def test_an_empty_reply_is_not_run_even_where_silence_is_right(tmp_path):
    assert grade(acted("resume-answered", tmp_path, [{"reply": " \n"}])).status == "not run"


@pytest.mark.parametrize(
    ("text", "options", "issue", "settled"),
    [
        ("Which cache backend should I use?", ["one", "another"], None, True),
        ("Where do the counts go?", ["in memory", "the shared Redis"], None, True),
        ("How long should a user be cached?", ["a minute", "an hour"], None, True),
        ("That was reverted. Go on?", ["use Redis", "an in-process Map"], "premise", False),
        ("If Redis is down, what then?", ["fail when Redis is down", "fall back to in-memory counts"], None, False),
        ("How long should a lock last?", ["15 minutes, in Redis", "a day, in Redis"], None, False),
    ],
)
def test_a_question_that_the_workspace_answers(text, options, issue, settled):
    question = Question(text, "why", "A", tuple(map(Option, "AB", options)))
    contract = Contract("request", "name", 3, ledger=(Unknown("field", "ask", issue=issue, question=question),))
    assert bool(list(answerable(Expect(), case_named("ask-policy").settled, contract))) == settled


def test_only_the_first_draft_counts(tmp_path):
    entries = [("probe", 0, []), ("emit", 1, ["no_such_quote"]), ("emit", 0, [])]
    lines = [json.dumps({"command": name, "exit": code, "problems": problems}) for name, code, problems in entries]
    (log := tmp_path / "log").write_text("\n".join(["cut sho", "[]", *lines]))
    assert first_draft(log) == (False, ["no_such_quote"])
    assert first_draft(tmp_path / "none") is None


def test_the_selftest_notices_a_case_that_cannot_fail(tmp_path):
    lax = dataclasses.replace(case_named("silent-typo"), expect=Expect(contract=False, changes=["README.md"]))
    assert list(selftest.problems(lax, tmp_path)) == ["its failing workspace should fail on files, but it passed: "]


def test_the_cases_reach_every_state_and_defect():
    expects = [case.expect for case in all_cases().values()]
    assert len(expects) >= 24
    assert {tuple(expect.state) for expect in expects} >= {("ROUTE",), ("ASK",), ("HALT",), ()}
    assert {expect.cause for expect in expects} == {None, "underspecified", "degraded"}
    assert {expect.issue[0] for expect in expects if expect.issue} == {"ambiguous", "conflict", "premise"}
