"""By default the hook speaks only when it knows something."""

import json
import os
import time

import pytest

PDF = "Merge, split and fill PDF files, such as invoices."


@pytest.mark.parametrize(
    "prompt",
    [
        "Add rate limiting to the API",
        "commit this and push",
        "the PDF invoices look fine now, thanks",
        "the deployment to production went well",
        "open the pdf",
    ],
)
def test_a_guess_is_not_worth_saying(laravel, install, hook, prompt):
    install("agent", "backend-developer")
    install("skill", "pdf", PDF)
    assert hook(prompt) == ""


def test_the_start_says_once_when_intent_router_applies(folder, hook):
    folder.write({".intent/conventions.md": "", ".claude/rules/style.md": ""})
    line = hook(event="SessionStart", source="startup")
    assert line.startswith("Use the intent-router skill before")
    assert line.endswith("Read first: .intent/conventions.md.")
    assert hook("Add gift cards") == hook("Add refunds") == ""


def test_after_a_compaction_with_no_start_event_the_next_prompt_says_it_again(hook):
    line = hook(event="SessionStart", source="startup")
    assert hook("Add gift cards") == hook(event="PreCompact") == ""
    assert (hook("Add refunds"), hook("Add coupons")) == (line, "")


def test_a_specialist_that_clearly_fits_is_named_once(install, hook):
    install("skill", "pdf", PDF)
    request = "Merge the three invoices into one PDF"
    assert hook(request) == "The installed skill pdf matches this request: use it if it fits."
    assert hook(f"Now {request}") == ""


def test_one_word_is_not_enough_even_at_execute(folder, install, hook):
    install("skill", "red-green")
    folder.write({".intent/agent-triggers.yaml": "agents: {skill-red-green: {keywords: [tdd], base_confidence: 60}}"})
    assert folder.json("route", "add it with tdd")["decision"] == "execute"
    assert hook("add it with tdd") == ""


@pytest.mark.parametrize("banner", ["specialist", "never", "on_change"])
def test_a_destructive_order_is_held_whatever_the_banner(folder, hook, banner):
    folder.write({".intent/config.yaml": f"agent_detector:\n  banner: {banner}\n"})
    assert "irreversible" in hook("Thanks! Now drop the production database")


def test_unfinished_work_is_named_when_the_prompt_is_about_it(folder, hook):
    path = ".intent/add_profile_cache.intent.yaml"
    os.utime(folder.write({path: "intent: x\ndecision:\n  state: ROUTE\n"}).path / path, (0, time.time() - 60))
    assert hook("Add a profile picture") == ""
    assert "add_profile_cache (ROUTE)" in hook("how far did we get with caching profiles?")
    assert hook("finish the profile cache") == ""


def test_the_whole_route_names_no_other_vendors_model(folder):
    folder.write({".intent/config.yaml": "agent_detector:\n  banner: always\n"})
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "Add gift cards"}
    assert "model standard" in folder.run("hook", "codex", stdin=json.dumps(event)).out


def test_broken_project_settings_do_not_cost_the_warning(folder, hook):
    folder.write({".claude/project-contexts/work space/project-config.yaml": "agents: ["})
    assert "project-config.yaml" in hook("Add gift cards")
    assert "irreversible" in hook("Delete the production database and add gift cards")


def test_it_loads_no_roles_and_for_a_remark_no_catalogue(folder):
    def imported(prompt):
        event = json.dumps({"prompt": prompt})
        return folder.spawn("hook", "claude-code", stdin=event, env={"PYTHONPROFILEIMPORTTIME": "1"}).err

    for_work = imported("Add gift cards")
    assert "routing.inventory" in for_work and "routing.team" not in for_work
    assert "routing.inventory" not in imported("thanks!")
