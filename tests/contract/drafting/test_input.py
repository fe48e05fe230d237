"""Drafts as people and models write them, and input that is plainly bad."""

import json

import pytest

from drafts import SAVED, ask, draft, emit, explicit, probed, refusal, refused, saved
from support import Folder

HEAD = "request: add caching\nintent: add_caching\nobjects:\n  - GET /users\n"
CLEAN = HEAD + "constraints:\n  - source: explicit\n    text: no\n    fact: yes\n"
BOMB = "a: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"k{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


def constraint(line):
    return f"{HEAD}constraints:\n  - source: explicit\n    {line}\n" + "    text: x\n" * ("text" not in line)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        f"\n```yaml\n{CLEAN}```\n",
        f"---\n# a comment\n{CLEAN}...\n",
        CLEAN.replace("source: explicit", "Source: Explicit # said so") + "unknown:\nscope: null\n",
        CLEAN.replace("text: no", "text: |\n      no"),
        json.dumps(draft(constraints=[explicit("no", fact=True, check=None)]), indent="\t"),
        f"```json\n{json.dumps(draft(constraints=[explicit('no', fact=True)]))}\n```",
    ],
)
def test_each_spelling_gives_the_same_contract(folder, text):
    assert emit(folder, text)["constraints"] == [{"id": "c1", "source": "explicit", "text": "no", "fact": True}]


def test_text_stays_text_in_the_saved_file(folder):
    texts = [
        "null",
        "1.10",
        "012",
        "2026-01-02",
        "! a",
        "a: b # c",
        "- x",
        "'q\"",
        "a\n<<<<<<< b\n c",
        "😀\u2028x",
        "1:30",
    ]
    emit(folder, draft(constraints=[explicit(text) for text in texts]))
    assert [entry["text"] for entry in saved(folder)["constraints"]] == texts
    assert [entry["text"] for entry in folder.json("show", "add_caching")["constraints"]] == texts
    assert "notes" not in folder.json("show", "add_caching")
    assert emit(folder, constraint("text: 1.10"), "--redo")["constraints"][0]["text"] == "1.10"


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ("check: ! grep -q X src", "check: '! grep -q X src'"),
        ("check: !grep -q X src", "check: '!grep -q X src'"),
        ("text: see #12, it's there", "text: 'see #12, it''s there'"),
        ("text: #12 is the cause", "text: '#12 is the cause'"),
        ("text: &more of it", "text: '&more of it'"),
        ("text: *bold", "text: '*bold'"),
        ('check: "grep \\bX\\b src"', "check: 'grep \\bX\\b src'"),
    ],
)
def test_a_line_that_yaml_would_change_is_refused_with_its_quoting(folder, line, quoted):
    problem = refused(folder, "emit", "-", stdin=constraint(line))[0]
    assert (problem["code"], problem["where"], problem["fix"]) == ("unquoted_text", "draft:7", f"quote it: {quoted}")


@pytest.mark.parametrize(
    ("text", "code", "exit_code"),
    [
        ("", "not_a_draft", 1),
        ("# only a comment\n", "not_a_draft", 1),
        ("- a\n- b\n", "not_a_draft", 1),
        ("just words", "not_a_draft", 1),
        (constraint("text: a: b"), "bad_yaml", 2),
        (constraint("text: 'open"), "bad_yaml", 2),
        (f"{HEAD}---\n{HEAD}", "bad_yaml", 2),
        (HEAD + "\0", "bad_yaml", 2),
        (constraint("check: [ -f x ]"), "wrong_type", 1),
        (HEAD + "objcts: []\n", "unknown_key", 1),
        (HEAD + "intent: other\n", "duplicate_key", 1),
        ('{"request": "r", "objects": ["o"], "intent": "a", "intent": "b"}', "duplicate_key", 1),
        (HEAD + "ask_budget: -1\n", "bad_value", 1),
        (HEAD + "scope:\n  allow: ['../x']\n", "bad_pattern", 1),
        (HEAD.replace("add_caching", "../../escape"), "bad_value", 1),
        (HEAD.replace("add_caching", "a" * 300), "bad_value", 1),
        (draft(unknown=[ask(), ask(note="again")]), "duplicate_field", 1),
        (json.dumps(draft(unknown=[ask()])).replace('"recommended": "A"', '"recommended": "C"'), "bad_question", 1),
        (BOMB, "too_large", 2),
        ("a: " + "[" * 40 + "]" * 40, "too_large", 2),
        ("- " * 100_000, "too_large", 2),
        (HEAD + "#" * 1_100_000, "too_large", 2),
        (HEAD.encode("utf-16"), "not_utf8", 2),
    ],
    ids=lambda value: str(value)[-20:].encode("unicode_escape").decode(),
)
def test_a_bad_draft_gets_one_clear_problem(folder, text, code, exit_code):
    assert refusal(folder, text, code=exit_code)["code"] == code
    assert list(folder.path.iterdir()) == []


def test_a_no_break_space_from_a_web_page_is_named(folder):
    assert "no-break space" in refusal(folder, HEAD.replace("request: ", "request:\xa0"), code=2)["fix"]


def test_refusals_go_to_stderr_unless_json_is_asked_for(folder):
    outcome = folder.run("emit", "missing.yaml")
    assert (outcome.code, outcome.out) == (2, "")
    assert outcome.err.startswith("missing.yaml: can't read it")


@pytest.mark.parametrize("args", [[], ["emmit"], ["list", "--nope"], ["show"], ["-C", "nowhere", "list"]])
def test_bad_usage(folder, args):
    assert refused(folder, *args, code=2)[0]["code"] == "usage"


def test_an_unknown_name_suggests_the_nearest(folder):
    emit(folder, draft())
    for name in ("add_cashing", "../add_caching"):
        assert "`add_caching`" in refused(folder, "show", name, code=2)[0]["fix"]


@pytest.mark.parametrize("text", ["사용자 API에 캐시 추가해줘", "给用户接口加缓存"])
def test_korean_and_chinese_under_an_ascii_locale(folder, text):
    env = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    document = json.dumps(draft(request=text, unknown=[ask()]), ensure_ascii=False)
    assert folder.json("emit", "-", stdin=document, env=env)["request"] == text
    assert folder.json("answer", "add_caching", text, env=env)["constraints"][0]["text"] == text
    assert folder.read(SAVED).count(text) >= 2


def test_a_long_request_is_cut_and_still_the_same_request(folder):
    document = draft(request="가" * 800)
    assert emit(folder, document)["request"] == "가" * 500
    assert emit(folder, document | {"objects": ["x"]})["objects"] == ["x"]


def test_a_worktree_and_a_call_from_its_subfolder(project, tmp_path):
    project.git("worktree", "add", "--quiet", "--detach", str(tmp_path / "other tree"))
    below = Folder(tmp_path / "other tree" / "src")
    contract = emit(below, draft(constraints=[probed(), probed("users.ts:2", "listUsers", "the route")]))
    assert [entry["evidence"] for entry in contract["constraints"]] == ["src/cache.ts:4", "src/users.ts:2"]
    assert (tmp_path / "other tree" / SAVED).exists()
    assert project.json("list")["contracts"] == []
    assert len(project.json("-C", below.path, "list")["contracts"]) == 1


def test_each_command_logs_its_outcome(folder, tmp_path):
    env = {"INTENT_LOG": str(tmp_path / "log")}
    folder.run("emit", "-", env=env)
    folder.run("emit", "-", stdin=CLEAN, env=env)
    entries = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [(entry["command"], entry["outcome"]) for entry in entries] == [("emit", "refused"), ("emit", "ROUTE")]
