"""What counts as proof that the work was done."""

import json

import pytest

from drafts import draft, emit, explicit, probed, saved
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
