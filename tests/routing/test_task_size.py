import pytest

from intent_router.routing.team.advice import TEAMS_VARIABLE

TEAM_WORK = "Build a React dashboard, its API endpoints, a database schema and a Docker deployment"


@pytest.mark.parametrize(
    ("request_", "complexity", "level", "model"),
    [
        ("Rename the variable foo to bar", "quick", 1, "haiku"),
        ("Add console.log to the login handler", "quick", 1, "haiku"),
        ("Change the button color to blue", "quick", 1, "haiku"),
        ("Fix the null check in src/auth/session.ts", "quick", 1, "haiku"),
        ("Just remove the banner", "quick", 1, "haiku"),
        ("A one-line change to auth: accept a lower-case header", "quick", 1, "haiku"),
        ("Refactor this one line of the security architecture", "quick", 1, "haiku"),
        ("--quick refactor the entire auth architecture", "quick", 1, "haiku"),
        ("What does parse_args return?", "quick", 1, "haiku"),
        ("README.md 오타 수정해줘", "quick", 1, "haiku"),
        ("update the changelog", "quick", 1, "haiku"),
        ("rename getUser to fetchUser", "quick", 1, "haiku"),
        ("the login is broken", "standard", 1, "sonnet"),
        ("explain the architecture of this project", "standard", 1, "sonnet"),
        ("모든 사용자에게 이메일 보내는 기능 추가해줘", "standard", 1, "sonnet"),
        ("Add a comment system to the blog", "deep", 2, "sonnet"),
        ("Design the settings page", "deep", 2, "sonnet"),
        ("Add an endpoint for refunds", "standard", 1, "sonnet"),
        ("Add caching to src/users.ts", "standard", 1, "sonnet"),
        ("Fix the race condition in pool.go", "standard", 1, "sonnet"),
        ("Fix a typo and add pagination", "standard", 1, "sonnet"),
        ("Write tests for the migration", "standard", 1, "sonnet"),
        ("Review src/auth/session.ts", "standard", 1, "sonnet"),
        ("Add a 404 page", "standard", 1, "sonnet"),
        ("Send an e-mail to all users every hour", "standard", 1, "sonnet"),
        ("Add a plan picker to the pricing page", "standard", 1, "sonnet"),
        ("Refactor utils.py", "standard", 1, "opus"),
        ("Update a.py, b.py and c.py", "standard", 1, "sonnet"),
        ("Update a.py, b.py, c.py and d.py", "standard", 2, "sonnet"),
        ("Update the logger in 5 files", "standard", 2, "sonnet"),
        ("Update the logger in six files", "deep", 2, "sonnet"),
        ("Update the logger in 8 files", "deep", 2, "sonnet"),
        ("Update the logger in 9 files", "deep", 3, "sonnet"),
        ("Fix the typo in 12 files", "deep", 3, "sonnet"),
        ("Add tracing to the auth, billing and search modules", "deep", 3, "sonnet"),
        ("Add a route that deletes them all in one call", "standard", 1, "sonnet"),
        ("Show all orders on this page", "standard", 1, "sonnet"),
        ("Add logging to all the endpoints", "deep", 3, "sonnet"),
        ("make it better", "deep", 2, "sonnet"),
        ("Improve the codebase", "deep", 2, "sonnet"),
        ("Optimize the performance of the app", "deep", 2, "sonnet"),
        ("Run a security audit", "deep", 2, "opus"),
        ("Plan the move to multi-tenancy", "deep", 2, "opus"),
        ("Refactor the user service", "deep", 2, "opus"),
        ("Migrate the entire codebase to TypeScript", "deep", 3, "opus"),
        ("把 UserService 拆成独立模块", "deep", 2, "opus"),
        ("修改 10 个文件的日志", "deep", 3, "sonnet"),
        (TEAM_WORK, "deep", 3, "sonnet"),
        ("给 Redis 加一个分布式锁", "standard", 1, "sonnet"),
        ("I have a spec; break it into a step-by-step implementation plan", "standard", 1, "sonnet"),
        ("The reviewer left ten comments on my PR, help me work through the feedback", "standard", 1, "sonnet"),
        ("Describe our endpoints in an OpenAPI 3 document", "standard", 1, "sonnet"),
        ("I need a spreadsheet with formulas", "standard", 1, "sonnet"),
        ("Restyle this page with our brand colours", "standard", 1, "sonnet"),
        ("Write a PromQL alert for p99 latency", "standard", 1, "sonnet"),
        ("Design a poster for the meetup as a PNG", "standard", 1, "sonnet"),
        ("Make a slide deck about our Kubernetes migration", "standard", 1, "sonnet"),
        ("Profile pictures are blank", "standard", 1, "sonnet"),
        ("add an audit log across the auth routes, the user routes and the db layer: record it", "deep", 3, "sonnet"),
        ("Fix the scrolling across Chrome, Firefox and Safari", "standard", 1, "sonnet"),
        ("Add gift cards. Plan it and get going.", "deep", 2, "sonnet"),
        ("run the tests", "quick", 1, "haiku"),
        ("run the tests and fix what fails", "standard", 1, "sonnet"),
        ("ok that makes sense to me", "quick", 1, "haiku"),
        ("add a .gitignore", "quick", 1, "haiku"),
        ("把按钮改成蓝色", "quick", 1, "haiku"),
    ],
)
def test_size_and_model(routed, request_, complexity, level, model):
    found = routed(request_, "express").detection
    assert (found.effort.complexity, found.effort.level, found.model) == (complexity, level, model)


def test_a_known_scope_beats_keywords(routed):
    effort = routed("Refactor the entire auth architecture", scope=["a.py", "b.py"]).detection.effort
    assert (effort.complexity, effort.level) == ("standard", 1)


@pytest.mark.parametrize(
    ("request_", "budget"),
    [
        ("Fix the typo", "essential"),
        ("Add an export", "moderate"),
        ("make it better", "detailed"),
        ("Briefly explain the cache", "essential"),
        ("Walk me through the cache", "moderate"),
        ("Explain the cache step by step", "detailed"),
        ("Give me an exhaustive list of the flags", "exhaustive"),
        ("Complete the export feature", "moderate"),
        ("Fix the typo in the payment form", "detailed"),
    ],
)
def test_verbosity(routed, request_, budget):
    assert routed(request_).detection.verbosity == budget


@pytest.mark.parametrize(
    ("switch", "request_", "unmet"),
    [
        ("1", TEAM_WORK, []),
        ("0", TEAM_WORK, ["teams_enabled"]),
        ("1", "Add an API endpoint and its CSS", ["deep", "level_3"]),
        ("1", "Add logging to all the endpoints", ["two_domains", "collaboration"]),
        ("1", "Review the entire frontend and the Docker deployment", ["collaboration"]),
    ],
)
def test_a_team_needs_every_condition(routed, monkeypatch, switch, request_, unmet):
    monkeypatch.setenv(TEAMS_VARIABLE, switch)
    team = routed(request_, "express").detection.team
    assert [name for name, met in team.conditions.items() if not met] == unmet
    assert team.enabled == (not unmet)
