"""Fixtures for the tests of routing and of the hook."""

import json

import pytest

from intent_router.routing.engine import Router
from intent_router.workspace.config import Config

REPOSITORIES = {
    "empty": {},
    "laravel": {"composer.json": '{"require": {"laravel/framework": "^11"}}', "app/Http/AuthController.php": ""},
    "nextjs": {"package.json": '{"dependencies": {"next": "15", "react": "19"}}', "next.config.js": ""},
    "express": {"package.json": '{"dependencies": {"express": "5"}, "devDependencies": {"jest": "30"}}'},
    "expo": {"app.json": '{"expo": {}}', "src/Login.phone.tsx": ""},
    "react-phone": {"package.json": '{"dependencies": {"react": "19"}}', "src/Login.phone.tsx": ""},
}


@pytest.fixture
def routed(folder):
    """A request's route in one of `REPOSITORIES`, in process: the tables of cases are long."""

    def route(request, repository="empty", **options):
        return Router(folder.write(REPOSITORIES[repository]).path, Config()).route(request, **options)

    return route


@pytest.fixture
def laravel(folder):
    return folder.write(REPOSITORIES["laravel"])


@pytest.fixture
def install(folder):
    def write(kind, name, description="Does its own kind of work."):
        path = f".claude/agents/{name}.md" if kind == "agent" else f".claude/skills/{name}/SKILL.md"
        folder.write({path: f"---\nname: {name}\ndescription: {description}\n---\n"})

    return write


@pytest.fixture
def hook(folder):
    """Send Claude Code's hook one event, and give the line that it adds, or an empty one."""

    def send(prompt=None, *, event="UserPromptSubmit", session="one", flags=(), run=None, spawn=False, **fields):
        payload = {"session_id": session, "cwd": str(folder.path), "hook_event_name": event, **fields}
        payload |= {} if prompt is None else {"prompt": prompt}
        options = {"env": {"INTENT_HOOK": "debug"}} | (run or {})
        outcome = (folder.spawn if spawn else folder.run)(
            "hook", "claude-code", *flags, stdin=json.dumps(payload), **options
        )
        assert outcome.code == 0
        if not outcome.out:
            return ""
        line = outcome.json.get("reason") or outcome.json["hookSpecificOutput"]["additionalContext"]
        assert len(line) <= 400
        assert "\n" not in line
        return line

    return send
