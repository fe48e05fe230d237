import os

import pytest

from intent_router.routing.handoff import assign, route_line
from support import PROJECT


def test_json_has_the_promised_keys_and_the_workspace_is_untouched(laravel):
    before = sorted(os.listdir(laravel.path))
    route = laravel.json("route", "-", stdin="Fix email template styling")
    assert (route["type"], route["complexity"], route["level"], route["model"]) == ("fix", "standard", 1, "sonnet")
    assert (route["candidates"], bool(route["decision"])) == ([], True)
    lead = route["roles"][0]
    assert (lead["role"], lead["rank"], lead["agent"]) == ("ui-expert", "primary", "general-purpose")
    assert lead["score"] >= 80
    assert lead["brief"]
    assert sorted(os.listdir(laravel.path)) == before


def test_only_more_than_a_quick_change_is_sent_to_intent_router(laravel):
    text = laravel.run("route", "Add rate limiting to the API").out.splitlines()
    assert text[0].startswith("route: agent general-purpose (role architect) · model sonnet · level 1")
    assert text[-1].startswith("next: use the intent-router skill")
    assert "intent-router" not in laravel.run("route", "copy these screenshots to docs/img and commit").out
    assert "intent-router" not in laravel.run("route", "--quick", "Add rate limiting to the API").out


@pytest.mark.parametrize(
    ("installed", "agent"),
    [
        (["architect", "backend-laravel"], "architect"),
        (["backend-developer", "backend-laravel", "backend-go"], "backend-laravel"),
        (["backend-developer", "backend-go"], "backend-developer"),
        (["backend-go"], "general-purpose"),
        (["api-scaffolding-backend-architect"], "api-scaffolding-backend-architect"),
        (["django-backend-developer", "blockchain-developer", "cloud-architect"], "general-purpose"),
    ],
)
def test_a_role_resolves_to_what_is_installed(routed, install, installed, agent):
    for name in installed:
        install("agent", name)
    route = routed("Fix the login bug", "laravel")
    assert (route.agent, bool(route.staff[0].brief)) == (agent, agent == "general-purpose")


def test_use_only_names_any_installed_agent(routed, install):
    install("agent", "poet")
    route = routed("Use only poet to fix the login bug", "laravel")
    assert (route.choice.decision, route.agent) == ("override", "poet")


@pytest.mark.parametrize(
    ("request_", "skill"),
    [
        ("Fix the login bug", "bugfix-quick"),
        ("Write tests for the cart", "test-writer"),
        ("Review the cart", "code-reviewer"),
        ("Add gift cards", "workflow-orchestrator"),
    ],
)
def test_skills_are_named_only_where_installed(routed, install, request_, skill):
    route = routed(request_, "laravel")
    assert (route.skill, route.skills) == ("", [])
    for name in (
        "bugfix-quick",
        "test-writer",
        "code-reviewer",
        "workflow-orchestrator",
        "laravel-expert",
        "go-expert",
    ):
        install("skill", name)
    route = routed(request_, "laravel")
    assert (route.skill, route.skills) == (skill, ["laravel-expert"])


@pytest.mark.parametrize(
    ("request_", "skill"),
    [
        ("Add a GitHub Actions workflow that runs the tests on each PR", ""),
        ("Handle webhooks for failed payments", ""),
        ("Fix the typo", ""),
        ("The cart tests are failing", "systematic-debugging"),
        ("Write tests for the cart", "test-driven-development"),
    ],
)
def test_a_follow_on_skill_fits_the_work(routed, install, request_, skill):
    for name in ("systematic-debugging", "test-driven-development"):
        install("skill", name)
    route = routed(request_, "laravel")
    assert route.skill == skill


@pytest.mark.parametrize(
    ("request_", "is_code"),
    [("Merge the three invoices into one PDF", False), ("Add an endpoint to merge invoices into one PDF", True)],
)
def test_a_skills_work_outside_the_code_needs_no_contract(routed, install, request_, is_code):
    install("skill", "pdf", "Merge, split and fill PDF files, such as invoices.")
    route = routed(request_, "laravel")
    assert (route.skill, route.needs_contract) == ("pdf", is_code)


@pytest.mark.parametrize(("request_", "step"), [("what is a monad?", "answer it"), ("run the tests", "do it yourself")])
def test_a_question_or_a_chore_is_just_done(folder, request_, step):
    assert folder.run("route", request_).out.splitlines()[-1] == f"next: {step}"


def test_by_default_a_banner_is_shown_only_for_a_specialist(folder, install):
    install("skill", "pdf", "Merge, split and fill PDF files, such as invoices.")
    request = "Merge the three invoices into one PDF"
    assert "skill pdf" in folder.json("route", request)["banner"]
    folder.write({".intent/config.yaml": "intent_detection:\n  skill_threshold: 100\n"})
    route = folder.json("route", request)
    assert (route["decision"], route["skill"], route["banner"]) == ("options", None, None)


@pytest.mark.parametrize(("options", "env"), [(["--harness", "codex"], {}), ([], {"GEMINI_CLI": "1"})])
@pytest.mark.parametrize("request_", ["Fix the typo", "Add logging to all the endpoints", "Run a security audit"])
def test_no_harness_is_told_another_vendors_model(folder, options, env, request_):
    text = folder.run("route", request_, *options, env=env).out
    assert "model " in text
    assert not [name for name in ("haiku", "sonnet", "opus") if name in text]


@pytest.mark.parametrize(("harness", "read"), [("claude-code", []), ("codex", [".claude/rules/all.md"])])
def test_rules_that_load_anyway_or_are_limited_by_path_are_not_asked_for(folder, harness, read):
    folder.write({".claude/rules/all.md": "Be kind.", ".claude/rules/web.md": "---\npaths:\n  - web/**\n---\nUse CSS."})
    assert folder.json("route", "Fix the login bug", "--harness", harness)["read"] == read


def test_the_config_maps_tiers_to_a_harness(folder):
    folder.write({".intent/config.yaml": "models:\n  codex:\n    haiku: small-one\n"})
    route = folder.json("route", "--harness", "codex", "Fix the typo")
    assert (route["model"], route["model_name"], route["agent"]) == ("haiku", "small-one", "default")


@pytest.mark.parametrize(("setting", "shown"), [("on_change", [1, 0, 1]), ("always", [1, 1, 1]), ("never", [0, 0, 0])])
def test_banner(laravel, setting, shown):
    laravel.write({".intent/config.yaml": f"agent_detector:\n  banner: {setting}\n"})
    requests = ["Fix the login bug", "Fix the logout bug", "actually, let's fix the CSS"]
    assert [bool(laravel.json("route", request, "--session", "s")["banner"]) for request in requests] == shown


def test_continue_keeps_the_last_route(laravel):
    first, then = (laravel.json("route", text, "--session", "s") for text in ("Run a security audit", "continue"))
    assert (then["roles"][0]["role"], then["complexity"], then["model"]) == ("security-expert", "deep", first["model"])


@pytest.mark.parametrize(
    ("files", "request_", "code"),
    [
        ({}, " ", 2),
        ({}, "@nobody fix it", 2),
        ({".intent/config.yaml": "agent_detector:\n  baner: never\n"}, "Fix it", 1),
    ],
)
def test_bad_input(folder, files, request_, code):
    outcome = folder.write(files).run("route", request_, "--json")
    assert (outcome.code, len(outcome.codes)) == (code, 1)


def test_a_contract_gets_one_line_even_with_a_broken_config(laravel, install):
    install("agent", "architect")
    laravel.write({".intent/config.yaml": "["})
    request, files = "add caching to the user API", [f"app/{name}.php" for name in "abcde"]
    assert route_line(laravel.path, request, ["GET /users"], ["app/**"]) == (
        "agent architect · model sonnet · level 1 (standard, unsure)"
    )
    assert route_line(laravel.path, request, [], files).endswith("level 2 (standard)")
    assert route_line(laravel.path, request, files).endswith("level 2 (standard)")
    assert route_line(laravel.path, request, [f"GET /{name}" for name in "abcd"]).endswith("level 2 (standard, unsure)")
    assert route_line(laravel.path, request, ["app/users.php"]).endswith("level 1 (standard, unsure)")


@pytest.mark.parametrize(
    ("task", "role", "agent", "model"),
    [
        (("Cover the React form", "test", "", ["tests/"]), "qa-automation", "tester", "sonnet"),
        (("Build the form", "implement", "frontend developer", ["web/"]), "ui-expert", "general-purpose", "sonnet"),
        (("Audit the tokens", "review", "a security person", []), "security-expert", "general-purpose", "opus"),
        (("Raise the limit", "config", "", ["Dockerfile"]), "devops-cicd", "general-purpose", "haiku"),
    ],
)
def test_a_task_of_a_plan_gets_an_assignment(laravel, install, task, role, agent, model):
    install("agent", "tester")
    found = assign(laravel.path, *task)
    assert (found.role, found.agent, found.model, bool(found.brief)) == (role, agent, model, agent != "tester")


def test_the_skill_is_short_and_works_through_its_own_links(laravel):
    skill = PROJECT / "skills" / "agent-detector"
    assert len((skill / "SKILL.md").read_text(encoding="utf-8")) <= 8000
    assert laravel.json("route", "Fix the login bug", launcher=skill / "scripts" / "intent.py")["model"] == "sonnet"


def test_a_contract_gets_no_line_of_guesses(laravel):
    assert route_line(laravel.path, "add caching to the user API", ["GET /users"], ["app/**"]) == ""
