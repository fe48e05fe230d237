import pytest

from intent_router.routing.team.advice import TEAMS_VARIABLE

TEAM_WORK = "Add React views, their API endpoints and a Docker deployment in 3 services"


@pytest.mark.parametrize(
    ("request_", "complexity", "level", "model"),
    [
        ("Rename the variable foo to bar", "quick", 1, "haiku"),
        ("Add console.log to the login handler", "quick", 1, "haiku"),
        ("Fix the null check in src/auth/session.ts", "quick", 1, "haiku"),
        ('fix the typo "recieve" in the README', "quick", 1, "haiku"),
        ("A one-line change to auth: accept a lower-case header", "quick", 1, "haiku"),
        ("Refactor this one line of the security architecture", "quick", 1, "haiku"),
        ("--quick refactor the entire auth architecture", "quick", 1, "haiku"),
        ("README.md 오타 수정해줘", "quick", 1, "haiku"),
        ("Update a.py, b.py and c.py", "standard", 1, "sonnet"),
        ("Update a.py, b.py, c.py and d.py", "standard", 2, "sonnet"),
        ("Update the logger in 5 files", "standard", 2, "sonnet"),
        ("Update the logger in six files", "deep", 2, "sonnet"),
        ("Update the logger in 8 files", "deep", 2, "sonnet"),
        ("Update the logger in 9 files", "deep", 3, "sonnet"),
        ("Convert these 7 React components", "deep", 2, "sonnet"),
        ("Fix the typo in 12 files", "deep", 3, "sonnet"),
        ("Add tracing to the auth, billing and search modules", "deep", 3, "sonnet"),
        ("Add logging to all the endpoints", "deep", 3, "sonnet"),
        ("make it better", "deep", 2, "sonnet"),
        ("Run a security audit", "deep", 2, "opus"),
        ("Plan the move to multi-tenancy", "deep", 2, "opus"),
        ("Add gift cards. Plan it and get going.", "deep", 2, "sonnet"),
        ("Migrate the entire codebase to TypeScript", "deep", 3, "opus"),
        ("修改 10 个文件的日志", "deep", 3, "sonnet"),
        (TEAM_WORK, "deep", 3, "sonnet"),
        ("add an audit log across the auth routes, the user routes and the db layer: record it", "deep", 3, "sonnet"),
    ],
)
def test_a_stated_scope_gives_the_size(routed, request_, complexity, level, model):
    found = routed(request_, "express").detection
    assert (found.effort.complexity, found.effort.level, found.model) == (complexity, level, model)
    assert not found.effort.unsure


UNSIZED = """Just remove the banner | What does parse_args return? | the login is broken | run the tests
    | Build a spelling checker service | Fix the spelling checker service | Add typo tolerance to the search
    | Upgrade our React 18 components | update the react 18 components | Let users upload 10 files | Add a 404 page
    | Fix the 404 pages | Show 20 pages of results | Add caching to src/users.ts | Fix the race condition in pool.go
    | Fix a typo and add pagination | Review src/auth/session.ts | Login fails at random, see src/auth.py
    | Send an e-mail to all users every hour | Show all orders on this page | read all the files in the top folder
    | Add a plan picker to the pricing page | Design a poster for the meetup | explain the architecture of this project
    | Fix the scrolling across Chrome, Firefox and Safari | Optimize the performance of the app | 把按钮改成蓝色"""


@pytest.mark.parametrize("request_", [each.strip() for each in UNSIZED.split("|")])
def test_with_no_evidence_it_is_standard_and_unsure(routed, request_):
    found = routed(request_, "express").detection
    assert (found.effort.complexity, found.effort.level, found.model) == ("standard", 1, "sonnet")
    assert found.effort.unsure


@pytest.mark.parametrize("request_", ["Refactor the user service", "把 UserService 拆成独立模块"])
def test_the_kind_of_work_picks_the_model_without_a_size(routed, request_):
    found = routed(request_).detection
    assert (found.effort.unsure, found.model) == (True, "opus")


@pytest.mark.parametrize(
    ("files", "complexity", "level", "model"),
    [
        (["src/a.py"], "quick", 1, "haiku"),
        (["src/a.py", "./src/a.py", "src\\a.py"], "quick", 1, "haiku"),
        (["src/a.py,src/b.py", "app/[id]/page.tsx"], "standard", 1, "sonnet"),
        ([f"src/{name}.py" for name in "abcdef"], "deep", 2, "sonnet"),
        (["api/a.py", "api/b.py", "web/c.ts", "worker/d.py"], "deep", 3, "sonnet"),
    ],
)
def test_the_files_that_will_change_give_the_size(folder, files, complexity, level, model):
    route = folder.json("route", "Add gift cards", "--files", *files)
    assert (route["complexity"], route["level"], route["model"]) == (complexity, level, model)
    assert route["estimate"]["unsure"] is False


@pytest.mark.parametrize("path", ["src", "src/*.py"])
def test_a_folder_or_a_glob_is_no_count_of_files(folder, path):
    outcome = folder.write({"src/a.py": ""}).run("route", "Add gift cards", "--json", "--files", path)
    assert (outcome.code, outcome.codes) == (2, ["not_a_file"])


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
