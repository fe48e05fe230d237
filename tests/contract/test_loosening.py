"""Every way of loosening a contract is shown, and a failure stays until a verification replaces it."""

import json

import pytest

from drafts import SAVED, amendment, draft, emit, explicit, saved

CHECK = "grep -q cached src/users.ts"
LOOSER = "grep -q plain src/users.ts"


@pytest.fixture
def failed(project):
    """A contract that is on main, and whose work on a branch has failed its check."""
    emit(project, draft(constraints=[explicit(check=CHECK)], scope={"allow": ["src/"]}))
    project.commit("Save the contract")
    project.git("switch", "--quiet", "--create", "feature")
    assert project.write({"src/users.ts": "plain\n"}).run("verify", "add_caching").code == 1
    return project


def gate(project, *flags):
    return project.run("check", "--base", "main", *flags)


def by_draft(project):
    emit(project, amendment(constraints=[{"id": "c1", "check": LOOSER}]))


def by_redo(project):
    emit(project, draft(constraints=[explicit(check=LOOSER)]), "--redo")


def by_closing_and_redoing(project):
    project.json("close", "add_caching", "--why", "too hard")
    by_redo(project)


def by_hand(project):
    project.write({SAVED: project.read(SAVED).replace(f"check: {CHECK}", f"check: {LOOSER}")})


@pytest.mark.parametrize("loosen", [by_draft, by_redo, by_closing_and_redoing, by_hand])
def test_a_loosening_is_shown_everywhere_and_erases_no_failure(failed, loosen):
    loosen(failed)
    assert gate(failed, "--json").codes == ["not_met"]
    verified = failed.run("verify", "add_caching")
    assert verified.code == gate(failed).code == 0
    formats = (gate(failed, *flags).out for flags in ([], ["--json"], ["--format=markdown"], ["--format=github"]))
    assert all(f"c1: check changed to: {LOOSER}; was: {CHECK}" in out for out in (verified.out, *formats))


def test_a_hand_edit_is_seen_with_no_earlier_copy_and_outlives_a_draft(project):
    emit(project, draft(constraints=[explicit(check=CHECK)]))
    by_hand(project)
    emit(project, amendment(constraints=[explicit("tidy")]))
    assert "edited by hand" in project.run("verify", "add_caching").out


def test_a_base_that_was_moved_by_hand_is_shown(failed):
    failed.write({SAVED: failed.read(SAVED).replace(saved(failed)["base"], failed.commit("Hide this"))})
    assert "edited by hand" in failed.run("verify", "add_caching").out


def test_a_wider_config_is_shown(failed):
    failed.write({".intent/config.yaml": "verify:\n  always_allow: [docs/]\n"})
    assert all("always allows docs/" in out for out in (failed.run("verify", "add_caching").out, gate(failed).out))


@pytest.mark.parametrize("how", ["closed", "deleted"])
def test_retiring_unverified_work_is_shown(failed, how):
    failed.json("close", "add_caching", "--why", "too hard")
    if how == "deleted":
        (failed.path / SAVED).unlink()
    assert f"was {how} without being verified" in gate(failed).out


def test_the_models_own_not_met_stays_until_it_says_otherwise(project):
    emit(project, draft(constraints=[explicit(check=CHECK)]))
    owned_up = json.dumps({"results": [{"constraint": "c1", "verdict": "not_met"}]})
    project.write({"src/users.ts": "cached\n"}).run("verify", "add_caching", "-", stdin=owned_up)
    emit(project, amendment(objects=["users"]))
    assert "not_met" in project.run("verify", "add_caching", "--json").codes
