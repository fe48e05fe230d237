"""What counts as proof that the work was done."""

import json
import sys

import pytest

from drafts import draft, emit, explicit, probed, saved
from intent_router.contract.running.signs import ran_no_test, tallies
from support import Folder

WORK = {"src/users.ts": "cached(listUsers);\n"}
SHOWN = {"verdict": "met", "pointer": "src/users.ts:1", "quote": "cached"}


def verify(project, *verdicts):
    return project.run("verify", "add_caching", "-", "--json", stdin=json.dumps({"results": verdicts}))


def test_a_check_that_passed_before_needs_a_verdict_that_shows_the_work(project):
    emit(project, draft(constraints=[explicit(check="test -f README.md")]))
    project.json("verify", "add_caching", "--before")
    assert verify(project.write(WORK)).codes == ["only_guards"]
    outcome = verify(project, {"constraint": "c1", **SHOWN})
    assert (outcome.code, outcome.json["results"][0]["by"]) == (0, "model")


def test_without_a_run_before_the_work_the_checks_are_tried_at_the_base(project):
    project.write({".gitignore": "dist/\n", "dist/app.js": "today's build"})
    emit(project, draft(constraints=[explicit(check="mkdir -p dist && cp src/users.ts dist/app.js")]))
    assert verify(project.write(WORK)).codes == ["only_guards"]
    assert project.read("dist/app.js") == WORK["src/users.ts"]
    untouched = {"constraint": "c1", "verdict": "met", "pointer": "README.md:1", "quote": "Shop"}
    assert verify(project, untouched).codes == ["only_guards"]
    assert verify(project, {"constraint": "c1", **SHOWN}).code == 0


TESTS = """\
import unittest
class Users(unittest.TestCase):
    def test_old(self): pass
    def test_cached(self): self.assertIn("cached", open("src/users.ts").read())
"""


@pytest.mark.parametrize("before", [True, False])
@pytest.mark.parametrize(
    ("files", "retired", "verified"),
    [
        (WORK, [], True),
        ({"test_users.py": f"{TESTS}del Users.test_cached\n"}, [], False),
        ({"test_users.py": f"{TESTS}del Users.test_cached\n"}, ["test_cached"], True),
    ],
)
def test_a_failing_test_that_no_longer_runs_is_missed_by_its_count(project, before, files, retired, verified):
    project.commit("Add tests", {"test_users.py": TESTS})
    emit(project, draft(constraints=[explicit(check=f"'{sys.executable}' -B -m unittest")], retire_tests=retired))
    if before:
        project.json("verify", "add_caching", "--before")
    assert verify(project.write(files)).codes == ([] if verified else ["not_met", "nothing_met"])


@pytest.mark.parametrize(
    ("summary", "passed", "failed"),
    [
        ("=== 1 failed, 12 passed, 2 skipped in 0.05s ===", 12, True),
        ("3 passed, 1 xfailed in 0.05s", 3, False),
        ("2 failed in 0.05s", 0, True),
        ("Test Suites: 1 failed, 4 passed, 5 total\nTests:       1 failed, 9 passed, 10 total", 9, True),
        (" Test Files  2 passed (2)\n      Tests  7 passed | 1 skipped (8)", 7, False),
        ("# tests 3\n# pass 2\n# fail 1\n# skipped 0", 2, True),
        ("Ran 5 tests in 0.1s\nFAILED (failures=1, skipped=2)", 2, True),
    ],
)
def test_a_summary_is_counted(summary, passed, failed):
    assert list(tallies(summary)) == [(passed, failed)]


@pytest.mark.parametrize("summary", ["1 xfailed in 0.1s", "Ran 1 test in 0.1s\n\nOK (expected failures=1)"])
def test_expected_failures_alone_are_no_test(summary):
    assert ran_no_test(summary)


@pytest.mark.parametrize(
    ("path", "text"), [("tests/run.sh", "grep -q {} src/users.ts"), ("package.json", '{{"test": "{}"}}')]
)
def test_an_edit_to_the_script_behind_a_check_is_named(project, path, text):
    project.commit("Add the script", {"tests/run.sh": "grep -q cached src/users.ts", path: text.format("cached")})
    emit(project, draft(constraints=[explicit(check="sh ./tests/run.sh")]))
    tests = verify(project.write({path: text.format("users")})).json["tests"]
    assert [(changed["path"], changed["change"]) for changed in tests] == [(path, "edited")]


def test_a_shared_checks_failure_is_told_once(project):
    check = "echo no $((6 * 7)) yet; grep -q cached src/users.ts"
    emit(project, draft(constraints=[explicit("a", check=check), explicit("b", check=check)]))
    assert project.run("verify", "add_caching", "--before").out.count("no 42 yet") == 1
    report = project.run("verify", "add_caching").out
    assert (report.count("no 42 yet"), "c1, c2: is not met" in report) == (1, True)


def test_one_check_and_one_verdict_serve_several_constraints(project):
    check = "grep -q cached src/users.ts"
    emit(project, draft(constraints=[explicit("a", check=check), explicit("b", check=check), *map(explicit, "cd")]))
    project.write(WORK)
    assert verify(project, {"constraint": ["c3", "c4"], **SHOWN}, {"constraint": "c4", **SHOWN}).codes == [
        "duplicate_verdict"
    ]
    outcome = verify(project, {"constraint": ["c3", "c4"], **SHOWN})
    assert [result["verdict"] for result in outcome.json["results"]] == ["met"] * 4
    assert (outcome.code, outcome.err.count(check)) == (0, 1)


def absence(project, word="memcached"):
    """Whether the absence was saved as unchecked, and why a verdict can't stand on it."""
    emit(project, draft(constraints=[probed(f"none:{word}", None)]))
    unchecked = saved(project)["constraints"][0].get("unchecked", False)
    problems = verify(project, {"constraint": "c1", "verdict": "met", "pointer": f"none:{word}"}).json["problems"]
    return unchecked, "".join(problem["message"] for problem in problems if problem["code"] == "unchecked_pointer")


@pytest.mark.parametrize(
    ("content", "word", "reason"),
    [
        ("flask\r\nmemcached\r\n".encode("utf-16"), "memcached", "not UTF-8"),
        ("flask\r\nmemcached\r\n".encode("utf-16-be"), "memcached", "not UTF-8"),
        ("캐시".encode("euc-kr"), "캐시", "not UTF-8"),
        (b"line\n" * 300_000 + b"memcached", "memcached", "over 1 MB"),
        (b"line\n" * 300_000, "memcached", None),
        ("café".encode("latin-1"), "memcached", None),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "memcached", None),
    ],
    ids=range(7),
)
def test_an_absence_is_only_as_good_as_what_was_read(project, content, word, reason):
    project.commit("Add a file", {"notes.txt": content})
    assert absence(project, word) == (
        (True, f"the search could not read notes.txt ({reason})") if reason else (False, "")
    )


def test_a_submodule_goes_unread(project, tmp_path):
    Folder(tmp_path / "lib").commit("Start", {"a.py": "import memcached\n"})
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "--quiet", str(tmp_path / "lib"), "lib")
    assert absence(project) == (True, "the search could not read lib (a submodule)")


def test_a_sparse_checkout_goes_unread_but_a_deleted_file_is_gone(project):
    project.git("sparse-checkout", "set", "src")
    (project.path / "README.md").unlink()
    assert absence(project) == (True, "the search could not read docs/design notes.md (outside this sparse checkout)")
