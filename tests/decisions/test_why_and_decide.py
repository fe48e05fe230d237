import json
import shutil

import pytest

from deciding import LIMITS, answered, decide, why
from drafts import draft, emit, inferred, refused
from support import PROJECT

ADR = "# {}\n\nStatus: {}\n\n## Context\n\nSee {}.\n\n## Decision\n\n{}\n"


def test_a_rule_is_recorded_with_its_reason_and_its_author(project):
    id = decide(project, "Never add a dependency", "--because", "audits: it's costly")
    assert project.json("why")["decisions"][0]["who"] is None
    project.commit("rule")
    [rule] = project.json("why")["decisions"]
    assert (rule["id"], rule["text"], rule["because"]) == (id, "Never add a dependency", "audits: it's costly")
    assert (rule["whole_project"], rule["who"], rule["when"]) == (
        True,
        "test",
        project.git("log", "-1", "--format=%as"),
    )
    assert decide(project, "Never add a dependency", "--because", "audits: it's costly") == id


def test_an_answer_is_a_decision_and_a_guess_is_not(project, monkeypatch):
    emit(project, draft(intent="other", constraints=[inferred()]))
    id = answered(project)
    project.commit("answer")
    [answer] = project.json("why")["decisions"]
    assert (answer["id"], answer["text"], answer["who"]) == (id, "the write fails", "test")
    assert answer["rejected"] == ["it succeeds and serves stale users"]
    assert answer["question"].startswith("If cache invalidation fails")
    assert why(project, "src/cache.ts:4") == why(project, "serve stale users") == why(project, "src") == [id]
    assert why(project, "src/users.ts") == why(project, "translate the invoices") == []
    project.json("answer", "add_caching", "B", "--field", "invalidation_failure")
    monkeypatch.setenv("GIT_AUTHOR_NAME", "second")
    project.commit("another answer")
    assert project.json("why")["decisions"][0]["who"] == "second"


def test_an_answer_survives_close_and_redo_until_it_is_answered_again(project):
    first = answered(project)
    project.json("close", "add_caching", "--why", "not worth it")
    assert [(d["id"], d["because"]) for d in project.json("why")["decisions"]] == [(first, "not worth it")]
    emit(project, draft(), "--redo")
    assert why(project) == [first]
    second = answered(project)
    assert why(project) == [second] != [first]


def test_released_contracts_yield_their_answers_and_stay_unchanged(project):
    (project.path / ".intent").mkdir()
    shutil.copy(PROJECT / "schema/examples/route.yaml", project.path / ".intent/add_caching.intent.yaml")
    project.commit("old contract")
    assert why(project, "src/cache.ts") == ["add_caching#c4"]
    assert project.git("status", "--short") == ""


def test_a_verified_answer_governs_the_lines_that_met_it(project):
    id = answered(project)
    project.write({"src/users.ts": project.read("src/users.ts") + "await invalidateOrThrow(user.id);\n"})
    met = {"verdict": "met", "pointer": "src/users.ts:3", "quote": "invalidateOrThrow"}
    verdicts = {"results": [{"constraint": constraint, **met} for constraint in ("c1", "c2")]}
    project.json("verify", "add_caching", "-", stdin=json.dumps(verdicts))
    [answer] = project.json("why", "src/users.ts")["decisions"]
    assert (answer["id"], answer["governs"]) == (id, ["src/users.ts:3", "src/cache.ts:4"])


def test_a_replaced_decision_stays_on_record_and_stops_applying(project):
    old = answered(project)
    new = decide(project, "Stale users are fine", "--replaces", old)
    assert why(project) == why(project, "src/cache.ts") == [new]
    assert project.json("why", old)["decisions"][0]["replaced_by"] == new
    assert set(why(project, "--all")) == {old, new}
    assert refused(project, "decide", "again", "--replaces", old)[0]["code"] == "replaced"
    newest = decide(project, "No cache at all", "--replaces", new)
    assert why(project) == [newest]


def test_two_branches_that_each_add_a_rule_merge_cleanly(project):
    ids = set()
    for branch in ("one", "two"):
        project.git("checkout", "-qb", branch, "main")
        ids.add(decide(project, f"Never add a dependency in {branch}"))
        project.commit(branch)
    project.git("merge", "--no-edit", "one")
    assert set(why(project)) == ids
    assert len(ids) == 2


def test_lines_follow_the_code_and_the_nearest_come_first(project):
    early = decide(project, "Five is fixed", "--applies", "src/limits.ts:5")
    late = decide(project, "Fifty is fixed", "--applies", "src/limits.ts:50-51")
    assert (why(project, "src/limits.ts:6"), why(project, "src/limits.ts:40")) == ([early, late], [late, early])
    (project.path / "src/limits.ts").unlink()
    project.write({"lib/bounds.ts": "// a comment\n" * 40 + LIMITS})
    found = project.json("why", "lib/bounds.ts:46")["decisions"]
    assert [decision["governs"] for decision in found] == [["lib/bounds.ts:45"], ["lib/bounds.ts:90-91"]]


@pytest.mark.parametrize(
    ("pattern", "path"),
    [("src/", "src/new.ts"), ("*.[ch]", "a/b.c"), ("./app/[id]/", "app/[id]/p.tsx"), ("src/**/x y.*", "src/a/x y.go")],
)
def test_a_pattern_governs_files_that_come_later(project, pattern, path):
    id = decide(project, "Keep it small", "--applies", pattern)
    project.write({path: ""})
    assert (why(project, path), why(project, "README.md")) == ([id], [])


@pytest.mark.parametrize(
    ("args", "problem", "code"),
    [
        ([" "], "empty_request", 2),
        (["x" * 3000], "too_large", 2),
        (["x", "--check", "true"], "check_cannot_fail", 1),
        (["x", "--applies", "../up"], "bad_pattern", 1),
        (["x", "--applies", "src/cache.ts:900"], "no_such_line", 1),
        (["x", "--replaces", "nothing"], "unknown_decision", 2),
    ],
)
def test_a_bad_rule_is_refused(project, args, problem, code):
    assert refused(project, "decide", *args, code=code)[0]["code"] == problem


def test_a_secret_is_not_saved(project):
    id = decide(project, "Connect to postgres://app:hunter2hunter2@db/shop only")
    assert "hunter2" not in project.read(f".intent/decisions/{id}.yaml") + id


def test_a_file_edited_by_hand_is_read_and_a_broken_one_hides_no_other(project):
    id = decide(project, "Never add a dependency")
    path = f".intent/decisions/{id}.yaml"
    project.write({path: "\ufeff" + project.read(path).replace("dependency", "library").replace("\n", "\r\n\r\n")})
    bad = {"a": "text: [", "b": "version: 1", "c": "version: 2\ntext: x", "d": "", "e": "version: 1\ntext: x\ntxet: y"}
    project.write({f".intent/decisions/{name}.yaml": text for name, text in bad.items()})
    found = project.json("why")
    assert [decision["text"] for decision in found["decisions"]] == ["Never add a library"]
    assert {warning["where"].split("/")[2][0] for warning in found["warnings"]} == set(bad)


def test_the_projects_own_records_come_with_their_path_and_status(project):
    cookies, tokens = "docs/adr/0001-cookies.md", "docs/adr/0002-tokens.md"
    project.write(
        {
            cookies: ADR.format("Sessions in cookies", "Superseded by 0002", "nothing", "We keep sessions in cookies."),
            tokens: ADR.format("Signed tokens", "Accepted", "src/users.ts", "Sessions are signed tokens."),
            "docs/adr/template.md": "# Title\n",
            "src/legacy.ts": "// As ADR-0001 says.\n",
        }
    )
    [record] = project.json("why")["decisions"]
    assert (record["path"], record["status"]) == (tokens, "Accepted")
    assert record["text"] == "Signed tokens: Sessions are signed tokens."
    assert why(project, "sessions", "cookies") == [cookies, tokens]
    assert (why(project, "src/users.ts"), why(project, "src/legacy.ts")) == ([tokens], [cookies])
    assert not (project.path / ".intent").exists()


def test_markdown_keeps_a_users_text_as_text(project):
    decide(project, "No <script>\n# tags", "--applies", "src/", "--check", "! grep -r '<script' src")
    rule = project.run("why", "--markdown").out.splitlines()[-1]
    assert rule.startswith("- **No &lt;script&gt; \\# tags** Applies to `src/`. Check: `! grep -r '<script' src`.")
    assert "No <script>\n# tags" in json.loads(project.run("why", "--json").out)["decisions"][0].values()
