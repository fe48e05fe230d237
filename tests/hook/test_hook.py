import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from intent_router.bootstrap.folders import cache_dir
from intent_router.hook.prompts import request_in
from intent_router.workspace.config import user_config
from support import LAUNCHER, PROJECT, Folder

FEATURE = "Add rate limiting to the API"
RULES = {".intent/conventions.md": ""}


def contract(name, state="ROUTE", status="routed"):
    return {
        f".intent/{name}.intent.yaml": f"intent: {name}\ndecision:\n  state: {state}\nverification_status: {status}\n"
    }


@pytest.fixture(autouse=True)
def whole_route(home):
    """These tests need a hook that speaks. test_quiet_hook.py has the default."""
    Folder(user_config().parent).write({"config.yaml": "agent_detector:\n  banner: on_change\n"})


@pytest.fixture
def second_copy(tmp_path):
    shutil.copytree(PROJECT / "scripts", tmp_path / "copy" / "scripts")
    shutil.copytree(PROJECT / "schema", tmp_path / "copy" / "schema")
    return {"launcher": tmp_path / "copy" / "scripts" / "intent.py"}


def test_it_speaks_when_the_route_changes(laravel, hook):
    line = hook(FEATURE)
    assert all(word in line for word in ("architect", "sonnet", "level 1", "intent-router"))
    assert hook("Add pagination to the orders endpoint") == ""
    assert hook("thanks!") == hook("go ahead with the next step") == hook("What is a token?") == ""
    assert hook(FEATURE) == ""
    line = hook("actually, let's fix the typo in README.md")
    assert "haiku" in line
    assert "intent-router" not in line


@pytest.mark.parametrize(
    "prompt",
    [
        *("", "/review the API", "/mk:fix --quick", "$intent-router add a cache"),
        "<task-notification>Fix the API failed</task-notification> Read the output file",
        "<system-reminder>Add tests to the API</system-reminder>",
        "<command-name>/review</command-name>",
        "<hook_context>Route: x</hook_context>\n\n/intent-router refactor auth",
        "[Request interrupted by user]",
        "[intent brief] T1: add the endpoint",
        "You are a worker on task T2. Add the endpoint and report back.",
    ],
)
def test_what_is_no_request(prompt):
    assert request_in(prompt) == ""


@pytest.mark.parametrize(
    "prompt",
    [
        *("thanks, now add a cache", "yes, and fix the CSS", "/api/users is slow", "$HOME is wrong in the image"),
        "looks good, but the total is off",
        *("<div> overflows", "You are wrong, fix the query", "好的，加缓存", "네트워크 예외"),
    ],
)
def test_what_is_a_request(prompt):
    assert request_in(f"<hook_context>x</hook_context>\n{prompt}") == prompt


@pytest.mark.parametrize(
    "prompt",
    [
        "Thank you so much",
        "Yes, go ahead.",
        "ok do it",
        "LGTM 👍",
        "2",
        "감사합니다",
        "好的，谢谢",
        "thanks, that worked perfectly and I really appreciate it",
        "that looks much better now",
    ],
)
def test_a_courtesy_has_no_route(routed, prompt):
    assert routed(prompt, "laravel").detection.roles == []


def test_a_subagent_is_left_alone(hook):
    assert hook(FEATURE, agent_id="a1") == ""


def test_the_prompt_is_neither_echoed_nor_stored(laravel, hook, home):
    before = sorted(laravel.path.rglob("*"))
    assert "zebrafish" not in hook("Add a Zebrafish endpoint in src/zebrafish.php for ZEBRAFISH-12").lower()
    assert not [path for path in home.path.rglob("*") if path.is_file() and b"zebrafish" in path.read_bytes().lower()]
    assert sorted(laravel.path.rglob("*")) == before


def test_conversations_keep_separate_state(laravel, hook):
    with ThreadPoolExecutor() as pool:
        assert all(pool.map(lambda session: hook(FEATURE, session=session), ["a", "../b"]))
    assert hook("Fix the CSS", session="a")
    assert hook(FEATURE, session="../b") == ""


def test_a_new_skill_is_seen_on_the_next_prompt(laravel, hook, install):
    assert "bugfix-quick" not in hook("Fix the login bug")
    install("skill", "bugfix-quick")
    assert "skill bugfix-quick" in hook("Fix the login bug")


def test_rules_are_asked_for_once_and_again_after_a_compaction(folder, hook):
    folder.write(RULES)
    assert "Read first: .intent/conventions.md." in hook(FEATURE)
    assert "conventions" not in hook("Fix the CSS")
    assert "conventions.md" in hook(event="SessionStart", source="compact")
    assert "conventions" not in hook("Fix the CSS")
    folder.write({".intent/config.yaml": "agent_detector:\n  rules_sentinel: false\n"})
    assert hook("Fix the CSS") == "Read first: .intent/conventions.md."


def test_a_crowded_project_still_gets_what_matters(laravel, hook, install):
    laravel.write(
        {f".claude/rules-conditional/agile-{'long' * 9}{number}.md": "" for number in range(40)} | contract("n" * 200)
    )
    laravel.write(
        {"tasks/contracts/sprint-state-a-sprint-1.md": f"---\nstatus: active\nsprint_goal: {'go ' * 99}\n---"}
    )
    install("agent", "x" * 200)
    line = hook(f"@{'x' * 200} {FEATURE}")
    assert all(part in line for part in ("sonnet", "intent-router", ".claude/rules-conditional/"))


def test_recent_unfinished_contracts_get_a_line_at_the_start_and_after_a_compaction(folder, hook):
    assert "Unfinished" not in hook(event="SessionStart", source="startup", session="before")
    folder.write(contract("add_cache", "ASK", "asked") | contract("done", status="verified") | contract("stale"))
    os.utime(folder.path / ".intent/stale.intent.yaml", (0, time.time() - 30 * 86400))
    line = hook(event="SessionStart", source="startup")
    assert "in .intent/: add_cache (ASK)." in line
    assert "phase add_cache asked" in hook(FEATURE)
    assert hook(event="SessionStart", source="compact") == line


@pytest.mark.parametrize(
    ("harness", "payload", "event"),
    [
        ("claude-code", {"hook_event_name": "UserPromptSubmit", "session_id": "s"}, "UserPromptSubmit"),
        ("codex", {"hook_event_name": "UserPromptSubmit", "session_id": "s"}, "UserPromptSubmit"),
        ("gemini-cli", {"hook_event_name": "BeforeAgent", "session_id": "s", "timestamp": "t"}, "BeforeAgent"),
        ("opencode", {"hook_event_name": "chat.message", "session_id": "s"}, "chat.message"),
        ("github-copilot", {"sessionId": "s", "timestamp": 1}, None),
        ("claude-code", {"hook_event_name": "UserPromptSubmit", "session_id": "s", "timestamp": "t"}, None),
    ],
)
def test_each_harness_gets_its_own_form(laravel, home, harness, payload, event):
    answer = home.run(
        "hook", harness, stdin=json.dumps(payload | {"cwd": str(laravel.path), "prompt": "Fix it up"})
    ).json
    line = answer.get("hookSpecificOutput", answer)["additionalContext"]
    nested = {"hookSpecificOutput": {"hookEventName": event, "additionalContext": line}}
    assert answer == (nested if event else {"additionalContext": line})
    assert "architect" in line


def test_installed_twice_it_answers_once(folder, hook, second_copy):
    folder.write(contract("add_cache") | {".intent/config.yaml": "agent_detector:\n  banner: always\n"})
    for event in ({"event": "SessionStart", "source": "startup"}, {"prompt": FEATURE}, {"prompt": "Fix the CSS"}):
        with ThreadPoolExecutor() as pool:
            lines = list(pool.map(lambda run, event=event: hook(**event, run=run), [None, second_copy]))
        assert len(list(filter(None, lines))) == 1


def test_copilot_running_both_hooks_hears_each_thing_once(folder, hook):
    folder.write(contract("add_cache") | RULES)
    own = {"sessionId": "one", "timestamp": 1, "cwd": str(folder.path)}
    assert "conventions.md" in folder.run("hook", "github-copilot", stdin=json.dumps(own | {"prompt": FEATURE})).out
    assert hook(FEATURE, timestamp="t") == ""
    assert "add_cache" in folder.run("hook", "github-copilot", stdin=json.dumps(own | {"source": "new"})).out
    assert hook(event="SessionStart", source="new", timestamp="t") == ""
    assert hook(FEATURE, timestamp="t") == ""


def test_it_can_be_silenced(folder, hook):
    assert hook(FEATURE, run={"env": {"INTENT_HOOK": "off"}}, spawn=True) == ""
    folder.write({".intent/config.yaml": "hook:\n  enabled: false\n"} | contract("add_cache"))
    assert hook(FEATURE) == hook(event="SessionStart", source="startup") == ""


@pytest.mark.parametrize(
    "stdin",
    [b"", b"{", b"[1]", b"\xff\xfe\0", b"[" * 200_000, b'{"prompt": 5, "cwd": [], "hook_event_name": {}}'],
    ids=range(6),
)
def test_bad_input_is_met_with_silence(folder, stdin):
    outcome = folder.spawn("hook", "claude-code", stdin=stdin, env={"INTENT_HOOK": "debug"})
    assert (outcome.code, outcome.out, outcome.err) == (0, "", "")


@pytest.mark.parametrize("arguments", [["hook"], ["hook", "nobody"], ["-C", ".", "hook", "nobody"]])
def test_bad_usage_blocks_no_prompt(folder, arguments):
    outcome = folder.spawn(*arguments)
    assert (outcome.code, outcome.out, "claude-code" in outcome.err) == (0, "", True)


@pytest.mark.parametrize(
    "paste", ["\"'" * 50_000, "ERROR docker failed\n" * 500_000, "\ud800 a, " * 9_999], ids=range(3)
)
def test_a_huge_paste(laravel, hook, paste):
    assert "architect" in hook(f"Fix the login bug\n{paste}")


@pytest.mark.parametrize("sent", ["", '{"prompt": "Fix', json.dumps({"prompt": FEATURE})])
def test_an_input_that_is_never_closed(folder, sent):
    command = [sys.executable, LAUNCHER, "hook", "claude-code"]
    with subprocess.Popen(command, cwd=folder.path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(sent.encode())
        process.stdin.flush()
        assert process.wait(timeout=60) == 0
        assert bool(process.stdout.read()) == sent.endswith("}")


@pytest.mark.parametrize("file", [".intent/config.yaml", ".claude/project-contexts/work space/project-config.yaml"])
def test_broken_settings_are_named_once(folder, hook, file):
    folder.write({file: "hook: ["})
    assert file in hook(FEATURE)
    assert file not in hook("Fix the CSS")


def test_missing_packages_are_said_once_and_never_installed(folder, home):
    def without_packages(prompt):
        event = json.dumps({"session_id": "s", "prompt": prompt}).encode()
        command = [sys.executable, "-I", "-S", LAUNCHER, "hook", "claude-code"]
        return subprocess.run(command, cwd=folder.path, input=event, capture_output=True, check=True).stdout

    user_config().unlink()
    assert b"irreversible" in without_packages("drop the production database")
    folder.write({".intent/config.yaml": "hook:\n  enabled: true\n"})
    assert b"packages" in without_packages("Fix the CSS")
    assert without_packages("Fix the typo") == b""
    assert not list(home.path.rglob("packages"))


def test_warm_it_imports_no_package_and_nothing_slow(laravel, install):
    install("agent", "architect")
    laravel.write({".intent/config.yaml": "hook:\n  enabled: true\n"} | contract("add_cache") | RULES)
    event = json.dumps({"prompt": f"{FEATURE} in src/api.php"})
    for _ in range(2):
        outcome = laravel.run("hook", "claude-code", stdin=event, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in outcome.err.partition("| site\n")[2].splitlines()}
    assert "agent architect" in outcome.out
    assert "intent_router.routing.engine" in imported
    assert not imported & {"yaml", "pathspec", "jsonschema", "subprocess", "argparse", "dataclasses"}


@pytest.mark.parametrize("variable", ["HOME", "XDG_CACHE_HOME", "INTENT_CACHE_DIR"])
def test_its_bytecode_is_in_the_cache_and_follows_an_upgrade(hook, second_copy, monkeypatch, tmp_path, variable):
    monkeypatch.delenv("PYTHONPYCACHEPREFIX", raising=False)
    monkeypatch.setenv(variable, str(tmp_path / "elsewhere"))
    assert "irreversible" in hook("drop the database", run=second_copy)
    assert list((cache_dir() / "bytecode").rglob("reply.*.pyc"))
    source = second_copy["launcher"].parent / "intent_router/hook/lines.py"
    source.write_text(source.read_text(encoding="utf-8").replace("irreversible", "for ever"), encoding="utf-8")
    assert "for ever" in hook("drop the database", session="two", run=second_copy)


def test_a_damaged_or_unwritable_cache_costs_no_answer(laravel, hook, home, monkeypatch):
    monkeypatch.delenv("PYTHONPYCACHEPREFIX", raising=False)
    hook = partial(hook, spawn=True)
    line = hook(FEATURE)
    for path in home.path.rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[:40])
    assert hook(FEATURE) == line
    assert hook(FEATURE, run={"env": {"INTENT_CACHE_DIR": str(laravel.path / "composer.json")}}) == line


class TestStopReminder:
    @pytest.fixture(autouse=True)
    def routed_during_the_conversation(self, folder, hook):
        folder.write(contract("earlier"))
        os.utime(folder.path / ".intent/earlier.intent.yaml", (0, time.time() - 60))
        hook(FEATURE)
        folder.write(contract("add_cache") | contract("waiting", "ASK", "asked") | contract("done", status="verified"))

    def test_it_is_off_by_default_and_comes_once(self, folder, hook):
        assert hook(event="Stop") == ""
        folder.write({".intent/config.yaml": "hook:\n  stop_reminder: true\n"})
        assert hook(event="Stop", stop_hook_active=True) == ""
        assert "not verified: add_cache." in hook(event="Stop")
        hook(event="SessionStart", source="compact")
        assert hook(event="Stop") == ""

    def test_it_is_silent_where_it_could_not_remember(self, folder, hook):
        unwritable = {"env": {"INTENT_CACHE_DIR": str(folder.path / ".intent/done.intent.yaml")}}
        assert hook(event="Stop", flags=["--stop-reminder"], run=unwritable) == ""
        assert hook(event="Stop", flags=["--stop-reminder"], session="") == ""

    def test_another_conversations_contract_is_not_ours(self, home, hook):
        transcript = str(home.write({"log.jsonl": "{}"}).path / "log.jsonl")
        assert hook(event="Stop", flags=["--stop-reminder"], transcript_path=transcript) == ""
        home.write({"log.jsonl": "saved add_cache"})
        assert "add_cache" in hook(event="Stop", flags=["--stop-reminder"], transcript_path=transcript)

    @pytest.mark.parametrize(
        ("harness", "payload"),
        [
            ("codex", {"hook_event_name": "Stop", "session_id": "one"}),
            ("gemini-cli", {"hook_event_name": "AfterAgent", "session_id": "one", "prompt": FEATURE}),
            ("github-copilot", {"sessionId": "one", "stopReason": "end_turn"}),
        ],
    )
    def test_other_harnesses(self, folder, harness, payload):
        first, second = (folder.run("hook", harness, "--stop-reminder", stdin=json.dumps(payload)) for _ in range(2))
        assert (first.json["decision"], second.out) == ("block", "")
