import pytest

from intent_router.routing.classify.detection import Recent

ARCHITECT, UI, MOBILE, QA = "architect", "ui-expert", "mobile-expert", "qa-automation"
SECURITY, DEVOPS, ORCHESTRATOR = "security-expert", "devops-cicd", "pm-operations-orchestrator"

EMAIL = "Fix the password reset email template - the button styling is broken"
INVOICE = "Invoice PDF has layout issues - table breaks across pages incorrectly"
LOG = "2026-01-02 10:11:12 ERROR docker: kubernetes deploy failed\n2026-01-02 10:11:13 WARN xss in the react css"
DIFF = "diff --git a/a.css b/a.css\n--- a/a.css\n+++ b/a.css\n@@ -1 +1 @@\n-terraform unit test\n+figma migration"


def ranks(route):
    return {ranked.role: ranked.rank for ranked in route.detection.roles}


@pytest.mark.parametrize(
    ("repository", "request_", "lead", "secondary", "complexity", "model"),
    [
        ("expo", "Create a React Native screen for user profile", MOBILE, [UI, QA], "standard", "sonnet"),
        ("laravel", "Fix the login bug", ARCHITECT, [QA], "standard", "sonnet"),
        ("empty", "Design the authentication system architecture", ARCHITECT, [SECURITY], "deep", "opus"),
        ("laravel", "Fix typo in README.md line 42", ORCHESTRATOR, [], "quick", "haiku"),
        ("laravel", EMAIL, UI, [ARCHITECT, QA], "standard", "sonnet"),
        ("nextjs", "The user list page is slow - optimize the query", ARCHITECT, [UI], "standard", "sonnet"),
        ("express", INVOICE, UI, [ARCHITECT], "standard", "sonnet"),
        ("express", "Update the invoice PDF layout - table breaks across pages", UI, [ARCHITECT], "standard", "sonnet"),
        ("laravel", "Fix email template styling", UI, [ARCHITECT], "standard", "sonnet"),
        ("nextjs", "Add rate limiting to API route", ARCHITECT, [UI, QA], "standard", "sonnet"),
        ("expo", "Fix the login button not working on iOS", MOBILE, [QA], "standard", "sonnet"),
        ("react-phone", "Fix the login button not working on iOS", MOBILE, [QA], "standard", "sonnet"),
        ("express", "add a security check to the payment UI", SECURITY, [QA], "standard", "sonnet"),
        ("nextjs", "Security task: add check to the payment UI", SECURITY, [QA], "standard", "sonnet"),
        ("express", "fix the auth token", ARCHITECT, [QA, SECURITY], "standard", "sonnet"),
        ("nextjs", "Use only qa-automation for this task", QA, [], "standard", "sonnet"),
    ],
)
def test_worked_examples(routed, repository, request_, lead, secondary, complexity, model):
    route = routed(request_, repository)
    assert (route.role, route.detection.effort.complexity, route.detection.model) == (lead, complexity, model)
    assert [ranks(route).get(role) for role in secondary] == ["secondary"] * len(secondary)
    assert not route.detection.roles[0].unsure


@pytest.mark.parametrize(
    ("repository", "request_", "lead"),
    [
        ("empty", "Add a Flutter onboarding flow", MOBILE),
        ("empty", "Add an NgRx store for orders", UI),
        ("empty", "Add a Pinia store for orders", UI),
        ("nextjs", "Write a CSV importer in Go", ARCHITECT),
        ("nextjs", "Add sessions to the Express app", ARCHITECT),
        ("nextjs", "Add an Eloquent scope for paid orders", ARCHITECT),
        ("laravel", "Add a double jump in Godot", "game-developer"),
        ("laravel", "Fix the SQL injection in the search endpoint", SECURITY),
        ("laravel", "Add a Docker image for the Django app", DEVOPS),
        ("laravel", "Write unit tests for the React form component", QA),
        ("laravel", "Show me the coverage report", QA),
        ("laravel", "Build the page from the Figma wireframe", UI),
        ("laravel", "Do an accessibility audit", UI),
        ("laravel", "Fix the overflow in styles/cart.css", UI),
        ("express", "Optimize the performance of the app", DEVOPS),
        ("expo", "Fix the submit button", MOBILE),
        ("laravel", "Implement what docs/spec.md describes", ARCHITECT),
        ("laravel", "도커 배포 설정을 추가해줘", DEVOPS),
        ("laravel", "给订单模块写单元测试", QA),
        ("nextjs", "파이썬으로 크롤러 만들어줘", ARCHITECT),
        ("empty", "Which agent should take this?", "smart-agent-detector"),
        ("empty", "Add a voice notification when the build ends", "voice-operations"),
    ],
)
def test_the_task_beats_the_repository(routed, repository, request_, lead):
    assert routed(request_, repository).role == lead


@pytest.mark.parametrize(
    "noise",
    [
        "Then go ahead.",
        "The next step is mine.",
        "Express the result as a percentage.",
        "Don't touch the tests.",
        "Leave the CSS alone.",
        "No need for Docker.",
        "I don't want you to touch the tests.",
        "Do it without adding tests.",
        "Not the CSS.",
        "테스트는 건드리지 마.",
        "不要改测试。",
        "It began with @types/node and @types/react.",
        "Tell qa.docker@react.dev about it.",
        "See https://example.com/docker/security.",
        f"\n```\n{LOG}\n```",
        f"\n{LOG}",
        f"\n{DIFF}",
        f"\n```diff\n{DIFF}\n```",
        '\nTraceback (most recent call last):\n  File "tests/a.py", line 3, in deploy\n    docker(css)\nKeyError: sql',
    ],
)
@pytest.mark.parametrize("repository", ["nextjs", "laravel"])
def test_near_misses_change_nothing(routed, repository, noise):
    plain, noisy = (routed(f"Fix the wrong total. {extra}", repository).detection for extra in ("", noise))
    assert (noisy.roles, noisy.effort, noisy.model) == (plain.roles, plain.effort, plain.model)


@pytest.mark.parametrize(
    ("request_", "rank"),
    [
        ("Add a login endpoint with tests", "secondary"),
        ("Fix the login bug and add a regression test", "secondary"),
        ("Add an export. Make sure the tests pass.", "secondary"),
        ("Add an export. Done when the tests pass.", "secondary"),
        ("Add an export, done when the unit tests pass", "secondary"),
        ("The total is wrong. Done when the tests pass.", "secondary"),
        ("Never log passwords", "secondary"),
        ("The cart has gaps. Write tests for it.", "primary"),
        ("Write unit and e2e tests", "primary"),
        ("Add docs for the cache and fix the eviction bug", "secondary"),
        ("Update the README", None),
        ("Write documentation for the API endpoints", None),
        ("Design the billing system architecture", None),
        ("Research Redis versus Memcached", None),
    ],
)
def test_qa(routed, request_, rank):
    assert ranks(routed(request_, "express")).get(QA) == rank


def test_a_verb_alone_scores_for_nobody(routed):
    lead = routed("Fix the bug").detection.roles[0]
    assert (lead.role, lead.rank, lead.unsure) == (ARCHITECT, "primary", True)
    assert not any("intent" in reason for reason in lead.reasons)


@pytest.mark.parametrize("request_", ["thanks", "go ahead and", "hello there"])
def test_small_talk_has_no_role(routed, request_):
    route = routed(request_, "laravel")
    assert route.detection.effort.level == 1
    assert route.detection.kind == "continue" or not route.detection.roles


def test_a_follow_up_keeps_its_role_until_a_second_thought(routed):
    recent = Recent(role=DEVOPS)
    assert routed("also add a retry", "laravel", recent=recent).role == DEVOPS
    assert routed("actually, let's add a retry instead", "laravel", recent=recent).role == ARCHITECT
    assert routed("Add gift cards", "laravel", recent=recent).role == ARCHITECT
    assert routed("now fix the CSS", "laravel", recent=recent).role == UI


@pytest.mark.parametrize(
    "request_",
    [
        "Redesign the whole database schema. Actually, let's fix the CSS instead",
        "Audit the security of every endpoint... no, wait, let's fix the CSS",
        "Set up Kubernetes - on second thought, fix the CSS",
        "Forget the database migration, fix the CSS",
        "重构数据库。算了，修复 CSS",
    ],
)
def test_only_what_follows_a_second_thought_counts(routed, request_):
    route = routed(request_)
    assert (list(ranks(route)), route.detection.effort.complexity) == ([UI, QA], "standard")


def test_a_mere_actually_drops_nothing(routed):
    assert routed("Fix the CSS. Actually, it only happens at night.", "laravel").role == UI


@pytest.mark.parametrize(("name", "role"), [("tester", QA), ("web-reactjs", UI), ("database-specialist", ARCHITECT)])
def test_use_only_takes_an_alias(routed, name, role):
    route = routed(f"Use only {name}: harden the Docker deployment", "laravel")
    assert (ranks(route), route.choice.decision) == ({role: "primary"}, "override")


def test_use_only_can_be_about_something_else(routed):
    assert routed("Add a parser; use only the standard library", "laravel").choice.decision != "override"


def test_scores_and_ranks_agree(routed):
    request = "Build a React dashboard, its API endpoints and a Docker deployment"
    roles = routed(request, "laravel").detection.roles
    assert [ranked.score for ranked in roles] == sorted((ranked.score for ranked in roles), reverse=True)
    for ranked in roles:
        assert ranked.rank == ("primary" if ranked.score >= 80 else "secondary" if ranked.score >= 50 else "optional")
