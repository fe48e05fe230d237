"""The project's own rules for a change."""

import pytest

PROJECT = {
    "src/cart.py": "def total(): ...\n",
    "CONTRIBUTING.md": "# Contributing\n\nWe like AI.\nDo not submit code that an LLM wrote.\n"
    "You must add a changelog entry.\n",
    ".github/PULL_REQUEST_TEMPLATE.md": "- [ ] Tests pass\n",
    "docs/dev/deprecation-policy.rst": ".. _policy:\n\nDeprecation policy\n==================\n",
}


def notes(findings):
    return {found.note: found.evidence for found in findings}


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_the_rules_that_bear_on_a_change(folder, look, start, newline):
    folder.write({path: (start + text.replace("\n", newline)).encode() for path, text in PROJECT.items()})
    always = {
        "policy on generated code": "CONTRIBUTING.md:4",
        "changelog entry": "CONTRIBUTING.md:5",
        "pull-request template": ".github/PULL_REQUEST_TEMPLATE.md",
    }
    assert notes(look("rules", "round the total")) == always
    breaking = notes(look("rules", "rename total to amount"))
    assert breaking == always | {"compatibility policy": "docs/dev/deprecation-policy.rst:3"}


def test_a_question_needs_no_rules(folder, look):
    folder.write(PROJECT)
    assert look("rules", "where is the total computed?") == []


def test_a_guide_that_states_none_of_them_is_only_named(folder, look):
    folder.write({".github/CONTRIBUTING.md": "Be kind.\n", "CHANGELOG.md": "# 1.0\n", "app/ai_policy.md": "x\n"})
    assert notes(look("rules", "remove the total")) == {"contribution guide": ".github/CONTRIBUTING.md"}


@pytest.mark.parametrize("entry", ["changelogs/fragments/{}.yml", ".changeset/{}.md", "CHANGES.rst"])
def test_a_changelog_habit_is_read_from_the_history(folder, look, entry):
    folder.commit("Start", {"src/cart.py": "total = 0\n"})
    assert look("rules", "round the total") == []
    for number in (1, 2, 3):
        folder.commit("Step", {"src/cart.py": f"total = {number}\n", entry.format(number): f"step {number}\n"})
    assert notes(look("rules", "round the total")) == {
        "changelog entry: 3 of the last 4 changes have one": entry.format(3)
    }
