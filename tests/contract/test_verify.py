"""`verify`: what counts as delivered, and what is refused."""

import json

import pytest

from drafts import FILES, SAVED, amendment, ask, draft, emit, explicit, inferred, probed, refused, saved
from support import Folder

WORK = {"src/users.ts": 'export const users = router();\nusers.get("/", cached(listUsers));\n'}
CHECK = explicit("users are cached", check="grep -q cached src/users.ts")
# Passes here, and fails in a scratch copy of the base.
ANY_WORK = "test -f .intent/add_caching.intent.yaml"
SCOPE = {"allow": ["src/"], "deny": ["src/cache.ts"]}


def met(id="c2", pointer="src/users.ts:2", quote="cached(listUsers)"):
    return {"constraint": id, "verdict": "met", "pointer": pointer, "quote": quote}


def verify(project, *verdicts, flags=()):
    given = ["-"] if verdicts else []
    outcome = project.run("verify", "add_caching", *given, *flags, "--json", stdin=json.dumps({"results": verdicts}))
    assert (outcome.json["status"] == "verified") == (outcome.code == 0)
    return outcome


@pytest.fixture
def routed(project):
    emit(project, draft(constraints=[CHECK], scope=SCOPE))
    return project


def test_a_delivery_is_verified_and_the_report_tells_who_decided(project):
    constraints = [
        explicit("users are cached", check="grep -q cached src/users.ts || { echo no cache yet; exit 1; }"),
        inferred(),
        probed(fact=True),
        explicit("the readme stays", check="test -f README.md"),
        explicit("it is faster"),
    ]
    emit(project, draft(constraints=constraints))
    assert project.run("verify", "add_caching", "--before").code == 0
    project.write(WORK)
    verdicts = {"results": [met(), {"constraint": "c5", "verdict": "not checkable here"}]}
    outcome = project.run("verify", "add_caching", "-", stdin=json.dumps(verdicts))
    assert outcome.code == 0
    assert outcome.out.startswith("Intent check: verified (3 met, 1 not checkable)\n")
    assert "passed; before, it failed]\n    before: no cache yet\n" in outcome.out
    assert "`test -f README.md`: passed, as it did all along" in outcome.out
    assert "$ test -f README.md\n" in outcome.err
    contract = saved(project)
    assert contract["verification_status"] == "verified"
    assert [result["by"] for result in contract["verification"]["results"]] == ["command", "model", "command", "model"]
    assert project.run("validate", SAVED).code == 0
    old = project.run("show", "add_caching", "--spec-version", "0.1").out
    assert project.run("validate", "-", stdin=old).code == 0

    assert verify(project, flags=["--again"]).code == 0  # Its verdicts hold while the files stay as they are.
    project.write({"src/users.ts": WORK["src/users.ts"].replace("\n", "\r\n")})
    assert "out of date" not in project.run("show", "add_caching").out
    project.write({"src/users.ts": "cached\n"})
    assert project.json("show", "add_caching")["verification"]["out_of_date"] == ["src/users.ts"]
    assert "out of date" in project.run("show", "add_caching").out
    assert verify(project, flags=["--again"]).codes == ["no_verdict"]
    assert saved(project)["verification_status"] == "routed"


@pytest.mark.parametrize(
    ("check", "files", "codes"),
    [
        ("test -f README.md", {}, ["no_change"]),
        ("test -f README.md", {"src/cache.ts": "edited"}, ["out_of_scope"]),
        ("test -f README.md", {**WORK, "notes.txt": "new"}, ["out_of_scope"]),
        ("grep missing src/users.ts | tail -3", WORK, ["not_met", "nothing_met"]),
        ("no-such-program --version", WORK, ["not_found", "nothing_met"]),
        ("sleep 60; test -f README.md", WORK, ["timed_out", "nothing_met"]),
    ],
)
def test_what_is_not_verified(project, check, files, codes):
    project.write({".intent/config.yaml": f"verify:\n  timeout_seconds: {1 if 'sleep' in check else 100}\n"})
    emit(project, draft(constraints=[explicit(check=check)], scope=SCOPE))
    assert verify(project.write(files)).codes == codes
    assert saved(project)["verification"]["status"] == "not_verified"


def test_a_check_that_failed_before_the_work_is_not_shown_as_a_regression(project):
    emit(project, draft(constraints=[explicit(check="test -f missing"), explicit("b", check="test -f README.md")]))
    project.json("verify", "add_caching", "--before")
    project.git("rm", "--quiet", "README.md")
    report = project.run("verify", "add_caching").out
    assert "`test -f missing`: failed (exit 1), as it did all along" in report
    assert "`test -f README.md`: failed (exit 1); before, it passed" in report


def test_no_verdict_overrides_the_failed_check_of_an_answer(project):
    emit(project, draft(unknown=[ask(check="grep -q skip src/users.ts")]))
    project.json("answer", "add_caching", "A")
    [result] = verify(project.write(WORK), met("c1")).json["results"]
    assert (result["verdict"], result["by"]) == ("not_met", "command")


@pytest.mark.parametrize(
    ("verdict", "code"),
    [
        (met(pointer="src/invented.ts:1"), "no_such_file"),
        (met(quote="invalidate(key)"), "no_such_quote"),
        (met(quote=None), "missing_quote"),
        (met(pointer="src/users.ts", quote=None), "missing_quote"),
        (met(pointer=None), "missing_pointer"),
        (met(pointer="run:npm test"), "unchecked_pointer"),
        (met(pointer="user:request"), "unchecked_pointer"),
        (met(id="c9"), "unknown_constraint"),
        ({"constraint": "c2", "verdict": "done"}, "bad_value"),
    ],
)
def test_a_bad_verdict_is_refused_before_anything_runs(project, verdict, code):
    emit(project, draft(constraints=[explicit(check="touch ran && test -f ran"), inferred()]))
    assert verify(project.write(WORK), verdict).codes == [code]
    assert not (project.path / "ran").exists()
    assert "verification" not in saved(project)


def test_only_a_routed_contract_is_verified_and_an_answer_clears_it(project):
    emit(project, draft(constraints=[CHECK], unknown=[ask()]))
    assert verify(project).codes == ["not_routed"]
    project.json("answer", "add_caching", "A")
    assert verify(project.write(WORK), met()).code == 0
    assert refused(project, "emit", "-", stdin=amendment(objects=["x"]))[0]["code"] == "finished"
    contract = project.json("answer", "add_caching", "B", "--field", "stale")
    assert (contract["verification_status"], "verification" in contract) == ("routed", False)


def test_a_dry_run_runs_nothing(project):
    emit(project, draft(constraints=[explicit(check="touch ran && test -f ran"), inferred(), probed(fact=True)]))
    data = project.json("verify", "add_caching", "--dry-run")
    assert (data["commands"], data["owed"]) == ([{"constraint": "c1", "check": "touch ran && test -f ran"}], ["c2"])
    assert not (project.path / "ran").exists()


def test_a_check_may_not_edit_a_denied_file(project):
    emit(project, draft(constraints=[explicit(check="echo x > src/cache.ts && test -s README.md")], scope=SCOPE))
    assert verify(project.write(WORK)).codes == ["out_of_scope"]


def test_a_second_baseline_does_not_replace_the_first_once_the_work_has_begun(routed):
    routed.json("verify", "add_caching", "--before")
    assert routed.write(WORK).json("verify", "add_caching", "--before")["before"][0]["outcome"] == "failed"


def test_options_may_stand_before_the_last_argument(project):
    emit(project, draft(unknown=[ask()]))
    assert project.run("answer", "add_caching", "--field", "stale", "--json", "B").json["decision"]["state"] == "ROUTE"
    verdicts = json.dumps({"results": [met("c1")]})
    assert project.write(WORK).run("verify", "add_caching", "--base", "HEAD", "-", stdin=verdicts).code == 0


def test_the_default_branch_of_a_remote_of_any_name(project, tmp_path):
    project.git("branch", "--move", "release")
    project.git("clone", "--quiet", "--origin", "upstream", ".", str(tmp_path / "clone"))
    clone = Folder(tmp_path / "clone")
    emit(clone, draft(constraints=[explicit(check="test -f README.md")]))
    project.commit("Someone else's work", WORK)
    clone.git("pull", "--quiet")
    assert verify(clone).codes == ["no_change"]


@pytest.mark.parametrize(
    ("file", "first"), [("orders.csv", ["verify", "add_caching", "--before"]), ("report.txt", ["check", "--run"])]
)
def test_what_a_check_writes_is_not_the_work(project, file, first):
    emit(project, draft(constraints=[explicit(check=f"echo $RANDOM > {file} && {CHECK['check']}")], scope=SCOPE))
    project.run(*first)
    assert (project.path / file).exists()
    assert verify(project).codes == ["not_met", "nothing_met", "no_change"]
    assert verify(project.write(WORK)).code == 0


def test_the_config_allows_paths_and_an_amendment_is_printed(routed):
    routed.write({**WORK, "CHANGELOG.md": "x", "docs/a.md": "x"})
    routed.write({".intent/config.yaml": "verify:\n  always_allow: [CHANGELOG.md]\n"})
    assert verify(routed).json["problems"][0]["where"] == "docs/a.md"
    emit(routed, amendment(scope=SCOPE | {"allow": ["src/", "docs/"]}))
    outcome = routed.run("verify", "add_caching")
    assert (outcome.code, "wider scope: allows docs/" in outcome.out) == (0, True)


@pytest.mark.parametrize("many", [3, 1200])
def test_edits_that_were_there_before_do_not_count_until_they_change(project, many):
    project.write({"README.md": "mine", **{f"out/{n}.txt": "x" for n in range(many)}})
    emit(project, draft(constraints=[explicit(check=ANY_WORK)], scope=SCOPE))
    assert len(project.read(SAVED)) < 2000
    project.commit("Commit what was there")
    assert verify(project).codes == ["no_change"]
    assert verify(project.write(WORK)).code == 0
    assert verify(project.write({"README.md": "mine, and more"}), flags=["--again"]).codes == ["out_of_scope"]


def test_stashing_an_earlier_edit_is_no_work_and_no_fault(project):
    project.write({"README.md": "mine"})
    emit(project, draft(constraints=[explicit(check=ANY_WORK)], scope=SCOPE))
    project.git("stash")
    assert verify(project).codes == ["no_change"]
    assert verify(project.write(WORK)).code == 0


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_what_the_default_branch_brought_does_not_count(project, how):
    project.git("switch", "--quiet", "--create", "feature")
    project.commit("Earlier work on the branch", {"README.md": "# Shop\n" + "\n" * 9 + "branch\n"})
    emit(project, draft(constraints=[explicit(check=ANY_WORK)], scope=SCOPE))
    project.commit("Save the contract")
    project.git("switch", "--quiet", "main")
    project.commit("Someone else's work", {"src/cache.ts": "theirs", "docs/new.md": "theirs"})
    project.git("switch", "--quiet", "feature")
    project.git(how, "--quiet", "main")
    assert verify(project).codes == ["no_change"]
    project.commit("Do the work", WORK)
    assert verify(project).code == 0
    assert list(saved(project)["verification"]["delivered"]) == ["src/users.ts"]
    project.commit("Edit what was brought", {"docs/new.md": "ours"})
    assert verify(project, flags=["--again"]).codes == ["out_of_scope"]


def test_on_the_default_branch_pushed_work_counts_and_pulled_work_does_not(project, tmp_path):
    project.git("config", "receive.denyCurrentBranch", "updateInstead")
    project.git("clone", "--quiet", ".", str(tmp_path / "clone"))
    clone = Folder(tmp_path / "clone")
    emit(clone, draft(constraints=[CHECK], scope=SCOPE))
    clone.commit("Do the work", WORK)
    project.commit("Someone else's work", {"docs/new.md": "theirs"})
    clone.git("pull", "--quiet", "--rebase")
    clone.git("push", "--quiet")
    assert verify(clone).code == 0
    assert list(saved(clone)["verification"]["delivered"]) == ["src/users.ts"]


def test_a_missing_base_says_how_to_go_on(routed):
    base = saved(routed)["base"]
    routed.write({SAVED: routed.read(SAVED).replace(base, "a" * 40), **WORK})
    outcome = verify(routed)
    assert (outcome.code, "git fetch" in outcome.json["problems"][0]["fix"]) == (2, True)
    assert verify(routed, flags=["--base", base]).code == 0


def test_work_that_changes_no_file_stands_on_its_verdicts(project):
    emit(project, draft(constraints=[explicit("find the order")], delivery="none"))
    assert verify(project, {"constraint": "c1", "verdict": "not_checkable"}).codes == ["nothing_met"]
    assert verify(project, met("c1", "record:orders/ORD-2", "189.00")).code == 0


@pytest.mark.parametrize("git", [False, True])
def test_without_git_or_without_a_commit(folder, git):
    folder.write(FILES)
    if git:
        folder.git("init", "--quiet")
    emit(folder, draft(constraints=[CHECK]))
    assert verify(folder).code == 1
    assert verify(folder.write(WORK)).code == 0


@pytest.mark.parametrize(
    ("arguments", "runs"),
    [
        ("tests/test_new.py", False),
        ("tests/test_old.py::test_new", False),
        ("src/new.test.ts", False),
        ("tests/test_old.py::test_old", True),
        ("test_old.py", True),
        ("--ignore tests/test_new.py", True),
    ],
)
def test_before_does_not_run_a_test_that_is_not_written_yet(project, arguments, runs):
    project.commit("Add a test", {"tests/test_old.py": "def test_old(): pass\n", "run.sh": "touch .git/ran\n"})
    emit(project, draft(constraints=[explicit(check=f"sh run.sh {arguments}")]))
    [before] = project.json("verify", "add_caching", "--before")["before"]
    assert ((project.path / ".git/ran").exists(), before["outcome"]) == (runs, "passed" if runs else "not_found")
