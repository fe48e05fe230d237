"""Whose change is it? The cases that the random histories do not play: one clone, litter, submodules."""

import os
import time

import pytest

from drafts import SAVED, amendment, draft, emit, explicit, saved
from support import Folder

WORK = {"src/users.ts": "cached\n"}
STRAY = {"docs/stray.md": "stray\n"}


def route(project, check="grep -q cached src/users.ts", **keys):
    emit(project, draft(**{"constraints": [explicit(check=check)], "scope": {"allow": ["src/"]}, **keys}))


def verify(project, *flags, intent="add_caching"):
    return project.run("verify", intent, *flags, "--json")


def delivered(project):
    return list(saved(project)["verification"]["delivered"])


def commit_on(project, branch, files):
    """Commits only these files, on another branch, and comes back."""
    project.git("switch", "--quiet", branch)
    project.write(files).git("add", *files)
    project.git("commit", "--quiet", "--message", f"Other work on {branch}")
    project.git("switch", "--quiet", "-")


@pytest.fixture
def feature(project):
    project.git("switch", "--quiet", "--create", "feature")
    return project


@pytest.mark.parametrize("shared", ["develop", "release/2.0"])
def test_a_merge_from_any_shared_branch_is_not_the_work(feature, shared):
    feature.git("branch", shared)
    route(feature)
    commit_on(feature, shared, STRAY)
    feature.commit("Work", WORK)
    feature.git("merge", "--quiet", "--no-commit", shared)
    assert verify(feature).code == 0
    feature.commit("Merge")
    assert verify(feature, "--again").code == 0
    assert delivered(feature) == ["src/users.ts"]


def test_work_done_before_its_contract_counts_once_the_base_is_named(feature):
    route(feature.write(WORK))
    [problem] = verify(feature).json["problems"]
    assert (problem["code"], "src/users.ts" in problem["fix"], "--base" in problem["fix"]) == ("no_change", True, True)
    assert verify(feature, "--base", "HEAD").code == 0
    assert delivered(feature) == ["src/users.ts"]
    assert saved(feature)["amendments"] == ["--base HEAD counts what was edited before the contract: src/users.ts"]


def test_a_named_base_leaves_out_earlier_edits_if_there_is_other_work(feature):
    route(feature.write(STRAY))
    assert verify(feature.write(WORK), "--base", "HEAD").code == 0
    assert delivered(feature) == ["src/users.ts"]


def test_an_edit_made_in_a_merge_commit_is_the_work(feature):
    route(feature)
    commit_on(feature, "main", {"docs/theirs.md": "theirs"})
    feature.commit("Work", WORK)
    feature.git("merge", "--quiet", "--no-commit", "main")
    feature.commit("Merge", STRAY)
    assert [(p["code"], p["where"]) for p in verify(feature).json["problems"]] == [("out_of_scope", "docs/stray.md")]


@pytest.mark.parametrize("how", [["merge", "--no-edit", "side"], ["merge", "--squash", "main"]])
def test_where_git_cannot_tell_it_asks_for_a_base_and_blames_no_one(feature, how):
    feature.git("branch", "side")
    route(feature)
    commit_on(feature, how[-1], STRAY)
    feature.commit("Work", WORK)
    feature.git(*how)
    feature.commit("Take their work")
    [problem] = verify(feature).json["problems"]
    assert (problem["code"], problem["where"], "--base" in problem["fix"]) == ("unknown_owner", "docs/stray.md", True)
    assert verify(feature, "--base", how[-1]).code == 0


def test_leaving_the_branch_is_no_work(feature):
    feature.commit("Earlier work", WORK)
    route(feature, "test -f README.md")
    feature.git("switch", "--quiet", "--create", "new", "main")
    assert verify(feature).codes == ["no_change"]


def test_work_amended_into_the_base_commit_is_told_from_what_was_there(feature):
    feature.commit("Earlier work", STRAY)
    route(feature)
    feature.write(WORK).git("commit", "--quiet", "--all", "--amend", "--no-edit")
    assert (verify(feature).code, delivered(feature)) == (0, ["src/users.ts"])


@pytest.mark.parametrize("how", ["--no-ff", "--squash"])
def test_work_is_still_known_once_it_is_merged(feature, how):
    route(feature)
    feature.commit("Work", {**WORK, **STRAY})
    feature.git("switch", "--quiet", "main")
    feature.git("merge", "--quiet", "--no-commit", how, "feature")
    feature.commit("Merge the work")
    assert verify(feature).codes == ["out_of_scope"]


def test_a_fresh_clone_does_not_take_merged_work_for_someone_elses(project, tmp_path):
    route(project)
    project.commit("Work", WORK)
    base = project.git("rev-parse", "HEAD~")
    project.commit("More work", STRAY)
    project.git("clone", "--quiet", ".", str(tmp_path / "clone"))
    clone = Folder(tmp_path / "clone").write({"src/last.ts": "a last touch"})
    assert verify(clone).codes == ["unknown_owner"]
    assert verify(clone, "--base", base).codes == ["out_of_scope"]


def test_a_contract_that_came_by_main_is_not_blamed_for_its_authors_other_work(project, tmp_path):
    route(project)
    project.commit("The contract, and other work", STRAY)
    project.git("clone", "--quiet", ".", str(tmp_path / "clone"))
    assert verify(Folder(tmp_path / "clone").write(WORK)).code == 0


def test_a_test_that_was_removed_by_no_one_knows_whom_is_no_pass(feature):
    feature.commit("Add a test", {"src/test_a.py": "def test_a(): pass\n"})
    feature.git("branch", "side")
    route(feature)
    commit_on(feature, "side", {"src/test_a.py": ""})
    feature.commit("Work", WORK)
    feature.git("merge", "--no-edit", "side")
    assert verify(feature).codes == ["unknown_owner"]


def test_the_gate_does_not_blame_what_a_squash_brought_from_the_base(feature):
    route(feature)
    commit_on(feature, "main", STRAY)
    feature.commit("Work", WORK)
    feature.git("merge", "--squash", "main")
    feature.commit("Catch up")
    assert feature.run("check", "--base", "main").code == 0
    assert feature.write({"docs/stray.md": "ours"}).run("check", "--base", "main").code == 1


def test_a_base_that_leaves_work_out_is_shown(feature):
    route(feature)
    feature.commit("Stray", STRAY)
    outcome = verify(feature.write(WORK), "--base", "HEAD")
    assert (outcome.code, outcome.json["amendments"]) == (0, ["--base HEAD leaves out docs/stray.md"])


def test_two_contracts_share_a_branch_but_a_late_one_excuses_nothing(feature):
    route(feature)
    feature.write({**WORK, "docs/early.md": "x"})
    route(feature, "test -f docs/stray.md", intent="docs", scope={"allow": ["docs/"]})
    outcome = verify(feature.write(STRAY))
    assert (outcome.json["problems"][0]["where"], outcome.json["left_to"]) == (
        "docs/early.md",
        {"docs/stray.md": "docs"},
    )
    (feature.path / "docs/early.md").unlink()
    assert verify(feature).code == verify(feature, intent="docs").code == 0


def test_one_contracts_work_does_not_verify_another(feature):
    route(feature)
    route(feature, "test -f README.md", intent="idle")
    assert verify(feature.write(WORK)).code == 0
    assert verify(feature, intent="idle").codes == ["only_guards"]


def test_a_finished_contract_is_rechecked_and_never_changed(feature):
    route(feature)
    assert verify(feature.write(WORK)).code == 0
    record = feature.read(SAVED)
    feature.commit("Later work", STRAY)
    assert "its checks still pass" in feature.run("verify", "add_caching").out
    feature.commit("Break it", {"src/users.ts": "plain\n"})
    outcome = verify(feature)
    assert (outcome.code, outcome.codes, outcome.json["out_of_date"]) == (1, ["check_failed"], ["src/users.ts"])
    assert (feature.read(SAVED), feature.json("check")["warnings"]) == (record, [])


def test_a_submodules_files_are_held_to_the_scope(feature, tmp_path):
    library = Folder(tmp_path / "library")
    library.commit("Start", {"limits.py": "1\n", "other.py": "1\n"})
    feature.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", str(library.path), "lib")
    feature.commit("Add the library")
    route(feature, "grep -q 2 lib/other.py", scope={"deny": ["lib/limits.py"]})
    assert (verify(feature.write({"lib/other.py": "2\n"})).code, delivered(feature)) == (0, ["lib/other.py"])
    Folder(feature.path / "lib").commit("Raise the limit", {"limits.py": "2\n"})
    feature.commit("Take the new library")
    assert verify(feature, "--again").json["problems"][0]["where"] == "lib/limits.py"


def test_what_a_sparse_checkout_leaves_out_has_not_changed(feature):
    route(feature)
    feature.commit("Work", WORK)
    feature.git("sparse-checkout", "set", "src", ".intent")
    assert (verify(feature).code, delivered(feature)) == (0, ["src/users.ts"])
    feature.commit("Verify")
    feature.git("sparse-checkout", "set", "src")
    assert feature.run("check", "--base", "main", "--json").codes == ["sparse_checkout"]


def test_placeholders_the_board_and_the_ticket_are_not_work(feature):
    feature.write({"ticket.md": "## Requirements\n\n- [ ] Users are cached\n"})
    emit(feature, draft(ticket="ticket.md", scope={"allow": ["src/"]}))
    emit(feature, amendment(constraints=[{"id": "c1", "check": "test -f README.md"}]))
    feature.commit("Save the ticket", {"ticket.md": "edited"})
    feature.write({".bashrc": "", ".mcp.json": "", ".claude/agents": ""}).json("board", "--out", "status.html")
    assert verify(feature).codes == ["no_change"]
    assert feature.run("check", "--base", "main").code == 0
    assert verify(feature.write({".mcp.json": "{}"})).codes == ["out_of_scope"]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_a_killed_checks_files_are_not_work_but_later_files_are(feature):
    kill_once = "if [ ! -e report.xml ]; then echo r > report.xml; kill -9 $(ls .intent/.running); fi"
    route(feature, f"{kill_once}; grep -q cached src/users.ts")
    assert feature.write(WORK).spawn("verify", "add_caching").code == -9
    os.utime(feature.write(STRAY).path / "docs/stray.md", (time.time() + 5,) * 2)
    assert [problem["where"] for problem in verify(feature).json["problems"]] == ["docs/stray.md"]


@pytest.mark.skipif(os.name == "nt", reason="Windows forbids these names")
def test_any_file_name_can_be_read_back(feature):
    route(feature)
    names = ["caf\udce9.md", "a\nb", "<<", "1", "null", "a: b #c", "\x85", "\ufeff", "\x7f", "%41", "-x", ":(top)"]
    try:
        feature.commit("Odd names", {**WORK, **dict.fromkeys(names, "x")})
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    assert verify(feature).codes == ["out_of_scope"]
    assert feature.run("show", "add_caching").code == 0
    assert len(delivered(feature)) == len(names) + 1
