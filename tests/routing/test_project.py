import os
import time

import pytest

from intent_router.routing.required_reading import gather, ticket_in
from intent_router.stacks.project import load_project

SPRINT = "tasks/contracts/sprint-state-2026-sprint-{}.md"
AGILE_RULE = ".claude/rules-conditional/agile-commits.md"


def dependencies(*names):
    return '{"dependencies": {' + ", ".join(f'"{name}": "1"' for name in names) + "}}"


@pytest.mark.parametrize(
    ("files", "stacks"),
    [
        ({"app.json": '{"expo": {}}', "package.json": dependencies("react")}, ["react-native"]),
        ({"app.json": '{"name": "heroku"}'}, []),
        ({"pubspec.yaml": "", "android/build.gradle": "com.android"}, ["flutter"]),
        ({"angular.json": "{}"}, ["angular"]),
        ({"src/views/home/App.vue": ""}, ["vue"]),
        ({"package.json": dependencies("react", "next")}, ["nextjs"]),
        ({"package.json": "\ufeff" + dependencies("react").replace(" ", "\r\n")}, ["react"]),
        ({"package.json": dependencies("@nestjs/core")}, ["nodejs"]),
        ({"package.json": '{"keywords": ["react"], "description": "next"}'}, ["javascript"]),
        ({"package.json": '{"scripts": {"next": "node bump.js", "react": "x"}}'}, ["javascript"]),
        ({"package.json": "{ broken"}, ["javascript"]),
        ({"pyproject.toml": "", "tests/fixtures/go.mod": "", "node_modules/a/go.mod": ""}, ["python"]),
        ({"go.sum": ""}, ["go"]),
        ({"artisan": "", "composer.json": "{}", "package.json": "{}"}, ["laravel"]),
    ],
)
def test_stacks(folder, files, stacks):
    assert [name for name, _, _ in load_project(folder.write(files).path).stacks] == stacks


def test_status_is_cached_until_a_manifest_changes_or_a_refresh(folder):
    folder.write({"package.json": '{"devDependencies": {"jest": "1", "vue": "3"}}'})
    first = folder.json("project", "status")
    assert (first["cached"], first["roles"], first["tests"]) == (False, ["ui-expert"], ["jest"])
    assert folder.json("project", "status") == first | {"cached": True}
    assert not folder.json("project", "refresh")["cached"]

    before = (folder.path / "package.json").stat()
    folder.write({"package.json": folder.read("package.json").replace("vue", "koa")})
    os.utime(folder.path / "package.json", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "stack: nodejs (package.json)" in folder.run("project", "status").out
    assert os.listdir(folder.path) == ["package.json"]


def test_a_new_manifest_or_a_day_ends_the_cache(folder, monkeypatch):
    load_project(folder.path)
    assert load_project(folder.write({"go.mod": ""}).path).stacks == [("go", "", "go.mod")]
    now = time.time()
    for hours, cached in ((23, True), (25, False)):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        assert load_project(folder.path).cached == cached


def test_in_a_repository_of_parts_the_current_folder_or_a_named_file_decides(folder):
    folder.commit("start", {"app/pubspec.yaml": "", "api/go.mod": "", "web/package.json": dependencies("react")})
    assert folder.json("-C", "app", "route", "Fix the login bug")["roles"][0]["role"] == "mobile-expert"
    assert folder.json("-C", "api", "route", "Fix the login bug")["roles"][0]["role"] == "architect"
    assert folder.json("-C", "api", "route", "Fix web/login.ts")["roles"][0]["role"] == "ui-expert"


@pytest.mark.parametrize(
    "settings",
    [
        {".intent/config.yaml": "agent_detector:\n  priority: [mobile-flutter]\n"},
        {".claude/project-contexts/work space/project-config.yaml": "agents:\n  priority:\n    - mobile-expert\n"},
    ],
)
def test_the_priority_list_breaks_a_tie(folder, settings):
    folder.write({"go.mod": "", "main.go": "", "app/pubspec.yaml": "", "app/main.dart": ""})
    assert folder.json("route", "Fix the login bug")["roles"][0]["role"] == "architect"
    lead = folder.write(settings).json("route", "Fix the login bug")["roles"][0]
    assert lead["role"] == "mobile-expert"
    assert "priority: in the project's list +25" in lead["reasons"]


def test_conventions_and_the_memory_that_suits_the_request(folder):
    memory = [f".claude/memory/{name}.md" for name in ("fixes", "review-patterns", "architecture-decisions")]
    folder.write(dict.fromkeys([*memory, ".intent/conventions.md"], "text"))
    route = folder.json("route", "Fix the login bug")
    assert (route["memory"], route["read"]) == (memory[:1], [".intent/conventions.md"])
    assert folder.json("project", "status")["memory"] == memory


def test_a_rule_that_links_out_of_the_workspace_is_not_asked_for(folder, home):
    folder.write({".claude/rules/safe.md": ""})
    (folder.path / ".claude/rules/out.md").symlink_to(home.write({"private.md": ""}).path / "private.md")
    assert gather(folder.path, "", None, "../private.md", {}).rules == [".claude/rules/safe.md"]


@pytest.mark.parametrize(
    ("text", "ticket"),
    [("Fix PAY-142.", "PAY-142"), ("PAY-7을 고쳐줘", "PAY-7"), ("UTF-8 breaks in AB-1", "AB-1")]
    + [(f"use {name}", "") for name in ("UTF-8", "SHA-256", "ISO-8601", "CVE-2024-1", "GPT-4", "AES-256", "x-1")],
)
def test_tickets(text, ticket):
    assert ticket_in(text) == ticket


@pytest.mark.parametrize(
    ("files", "text", "environment", "is_agile"),
    [
        ({}, "Fix it", {}, False),
        ({}, "Fix PAY-142", {}, True),
        ({}, "Fix it", {"MEOW_JIRA_BASE_URL": "set"}, True),
        ({SPRINT.format(1): ""}, "Fix it", {}, True),
        ({"tasks/plans/a/plan.md": "---\njira_tickets:\n  - PAY-1\n---\n"}, "Fix it", {}, True),
        ({"tasks/plans/a/plan.md": "---\njira_tickets: []\n---\n"}, "Fix it", {}, False),
        ({"tasks/plans/a/plan.md": "---\nstatus: done\njira_tickets: [PAY-1]\n---\n"}, "Fix it", {}, False),
    ],
)
def test_agile_rules_load_on_any_one_condition(folder, files, text, environment, is_agile):
    agile = gather(folder.write(files | {AGILE_RULE: ""}).path, text, "fix", "", environment).agile
    assert (agile and agile.rules) == ([AGILE_RULE] if is_agile else None)


def test_the_banner_has_the_goal_of_the_newest_active_sprint(folder):
    page = "\ufeff---\r\nStatus: {}\r\nsprint_goal: '{}'\r\n---\r\n"
    sprints = {9: ("active", "Old"), 10: ("Active", "Ship: refunds"), 11: ("closed", "Closed")}
    folder.write({SPRINT.format(number): page.format(*fields) for number, fields in sprints.items()})
    folder.write({SPRINT.format(12): b"\xff\xfe"})
    folder.write({".intent/config.yaml": "agent_detector:\n  banner: on_change\n"})
    assert folder.json("route", "Fix the login bug")["banner"].endswith('sprint goal "Ship: refunds"')
