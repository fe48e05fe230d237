"""The command's promises: its keys, its size, its failures, and that `emit` takes whatever it prints."""

import json
import os
import random
import re
import shutil
import subprocess
import sys

import pytest

from support import PROJECT, Folder

SURFACES = ["manifests", "routes", "implementations", "config", "tests", "history", "decisions", "rules", "records"]


def fixture(name, folder):
    subprocess.run([sys.executable, PROJECT / "evals/fixtures/build.py", name, folder.path], check=True)
    return folder


def crowded(folder):
    """Long names and lines, with far more on the subject than fits."""
    deep = "services/" + "very long folder name/" * 6
    for number in range(30):
        routes = "".join(f'app.get("/cache/{number}/{at}", cacheHandler); // {"캐시 " * 80}\n' for at in range(10))
        folder.write({f"{deep}cache{number}.js": f"const app = express();\n{routes}"})
        folder.write({f"docs/adr/{number}-cache.md": f"# Cache\n\n{'We must cache. ' * 60}\n"})
        folder.write({f"broken{number}/package.json": "{"})
    return folder


def assert_emit_accepts(folder, result):
    constraints = [
        {
            "source": "probed",
            "text": file["path"],
            "evidence": re.sub(r"[ #:%,]", lambda m: f"%{ord(m[0]):02X}", file["path"]),
        }
        for file in result["files"]
    ]
    for number, found in enumerate(result["findings"]):
        quote = {"quote": found["excerpt"]} if found["excerpt"] else {}
        constraints.append({"source": "probed", "text": f"fact {number}", "evidence": found["evidence"], **quote})
    draft = {"request": "check", "intent": "check", "objects": ["all"], "constraints": constraints}
    saved = folder.json("emit", "-", stdin=json.dumps(draft))
    assert [constraint["evidence"] for constraint in saved["constraints"]] == [c["evidence"] for c in constraints]
    shutil.rmtree(folder.path / ".intent")


def test_one_call_answers_from_every_surface(folder):
    fixture("user-api", folder).commit("Add a guide", {"CONTRIBUTING.md": "# Contributing\n"})
    result = folder.json("probe", "add caching to the user API", "--budget", 2000)
    assert list(dict.fromkeys(found["surface"] for found in result["findings"])) == SURFACES
    assert (result["contracts"], result["failed"], result["empty"]) == ([], [], [])
    assert [set(file) for file in result["files"]] == [{"path", "score", "why"}] * len(result["files"])
    assert folder.git("status", "--porcelain", "--ignored") == ""


@pytest.mark.parametrize(
    ("name", "requests"),
    [
        ("user-api", ["add caching to the user API", "add rate limiting", "로그인 리팩토링"]),
        ("support-queue", ["handle ticket TCK-501", "refund the damaged order"]),
    ],
)
def test_emit_accepts_every_pointer_and_excerpt(folder, name, requests):
    fixture(name, folder)
    for request in requests:
        assert_emit_accepts(folder, folder.json("probe", request, "--budget", 5000))


def test_emit_accepts_pointers_into_awkward_files(folder):
    folder.commit(
        "Add the\tcache \x1b[31m",
        {
            "my src/cache #1, 100%.py": "\ufeffx = 1\r\n\x0c\r\ndef cache(\tkey):  \x1b[2J pass\r\n",
            "캐시/cache.js": f"const a = 1; {'pad(); ' * 50} const cacheSize = 5; {'pad(); ' * 20}\n" + "\n" * 9,
            "latin/cache.rb": "def cache # caf\xe9\n".encode("latin-1"),
            "package.json": '{"name":"x","scripts":{"test":"jest"},"dependencies":{"redis":"4"}}',
            "a/README.md": "# Cache: why?\n\ncache it\n\n# Cache: why?\n\ncache again\n",
            "b/README.md": "Cache\n=====\n\ncache here\n",
            "cache.jsonl": '{"id": 7, "what": "cache", "more": {"lines": ["a\\nb"]}}\n',
            "config/cache.yml": "cache_password: hunter2hunter2\n",
        },
    )
    assert_emit_accepts(folder, folder.json("probe", "add caching", "--budget", 5000))


def test_the_text_marks_quotations_and_ends_with_the_next_step(folder):
    lines = folder.write({"cache.py": "def cache(): ...\n"}).run("probe", "add caching").out.splitlines()
    assert "quoted from the workspace" in lines[lines.index("implementations:") - 1]
    assert "  cache.py:1 «def cache(): ...»" in lines
    assert (len(lines), lines[-1][:5]) == (6, "Next:")


def test_an_empty_surface_is_named_only_when_it_was_asked_for(folder):
    folder.write({"cache.py": "def cache(): ...\n"})
    assert "Searched and found nothing: routes." in folder.run("probe", "add caching", "--surface", "routes").out


def test_a_weak_finding_waits_for_a_larger_budget(folder):
    folder.write({"cache.py": "def cache(): ...\n", ".env.example": "PORT=3000\n"})
    assert "config:" not in folder.run("probe", "add caching").out
    assert "config:" in folder.run("probe", "add caching", "--budget", 1500).out


def test_the_default_answer_is_brief_and_the_same_as_text_and_as_json(folder):
    text = fixture("user-api", folder).run("probe", "add caching to the user API").out
    result = folder.json("probe", "add caching to the user API")
    pointers = [file["path"] for file in result["files"]] + [found["evidence"] for found in result["findings"]]
    assert re.findall(r"(?m)^  (\S+)", text) == pointers
    assert len(text) < 2700
    assert result["left_out"] > 0


def test_the_output_fits_its_budget_whatever_the_workspace_and_request(folder):
    crowded(folder)
    generator = random.Random(3)
    pasted = "cache " + " ".join("".join(generator.choices("abcdefgh", k=9)) for _ in range(20_000))
    for form in ([], ["--json"]):
        assert 2000 < len(folder.run("probe", "-", *form, stdin=pasted).out) <= 4000
        for tokens in (100, 700, 3000):
            assert tokens * 2 < len(folder.run("probe", "add caching", "--budget", tokens, *form).out) <= tokens * 4
    result = folder.json("probe", "add caching", "--budget", 1500)
    assert result["left_out"] > 0
    assert {"routes", "implementations", "decisions"} <= {found["surface"] for found in result["findings"]}
    assert result["failed"][0]["surface"] == "manifests"


def test_limit_is_the_number_of_files(folder):
    crowded(folder)
    assert [len(folder.json("probe", "cache", "--limit", limit)["files"]) for limit in (1, 40)] == [1, 40]


def test_one_surface_is_searched_more_deeply(folder):
    folder.write({"app.js": "const app = express();\n" + "".join(f'app.get("/r{n}", f);\n' for n in range(25))})
    folder.write({"package.json": '{"name": "x"}'})
    assert len(folder.json("probe", "routes")["findings"]) < 15
    findings = folder.json("probe", "routes", "--surface", "Entry_Points")["findings"]
    assert [found["surface"] for found in findings] == ["routes"] * 25


@pytest.mark.parametrize(
    "option", [["--surface", "gossip"], ["--limit", "0"], ["--budget", "many"], ["--budget", "10"]]
)
def test_a_bad_option_is_bad_usage(folder, option):
    outcome = folder.run("probe", "x", *option, "--json")
    assert (outcome.code, outcome.codes) == (2, ["usage"])


@pytest.mark.parametrize("request_text", ['-rf "cache" OR NEAR(a b) * \\', "--grep=cache", "cache\0x", "?!", "the"])
def test_a_request_stays_text(folder, request_text):
    folder.commit("Add the cache", {"cache.py": "cache = {}\n"})
    result = folder.json("probe", "-", stdin=request_text)
    assert result["failed"] == []
    assert [file["path"] for file in result["files"]] == (["cache.py"] if "cache" in request_text else [])


def test_no_git_and_no_commits_are_not_failures(folder):
    assert folder.json("probe", "add caching")["failed"] == []
    folder.git("init", "--quiet")
    result = folder.json("probe", "add caching")
    assert (result["failed"], "history" in result["empty"]) == ([], True)


def test_missing_git_fails_the_history_alone(folder, tmp_path):
    folder.commit("Add the cache", {"cache.py": "def cache(): ...\n"})
    result = folder.json("probe", "add caching", env={"PATH": str(tmp_path / "nothing")})
    assert result["failed"] == [{"surface": "history", "error": "git is not installed"}]
    assert "history" not in result["empty"]
    assert result["findings"][0]["evidence"] == "cache.py:1"


def test_a_shallow_clone_answers(folder, tmp_path):
    folder.commit("Start", {"a.txt": "a\n"})
    folder.commit("Add the cache", {"cache.py": "def cache(): ...\n"})
    clone = Folder(tmp_path / "clone")
    clone.git("clone", "--quiet", "--depth=1", folder.path.as_uri(), ".")
    result = clone.json("probe", "add caching")
    assert (result["failed"], result["findings"][-1]["excerpt"]) == ([], "Add the cache")


@pytest.mark.skipif(os.name == "nt", reason="needs FIFOs and links")
def test_odd_files_under_a_surface_s_names_do_not_stop_it(folder):
    folder.write({"package.json": '{"name": "x", "dependencies": {"redis": "4"}}'})
    os.mkfifo(folder.path / "yarn.lock")
    os.mkfifo(folder.path / "Makefile")
    (folder.path / "AGENTS.md").symlink_to("AGENTS.md")
    assert folder.json("probe", "add caching")["failed"] == []


def test_no_secret_reaches_the_output_or_the_cache(folder, tmp_path):
    secret = "ghp_" + "Zq7" * 12
    folder.commit(
        f"Revert the cache token {secret}\n\nIt was {secret}.",
        {
            ".env": "CACHE_PASSWORD=hunter2hunter2\n",
            "config/cache.yml": f"cache:\n  token: {secret}\n  cache_password: |\n    cache hunter2hunter2\n",
            "package.json": json.dumps(
                {"dependencies": {"redis": f"git+https://x:{secret}@example.com/r.git"}}, indent=1
            ),
            "yarn.lock": f'"redis@git+https://x:{secret}@example.com/r.git":\n  version "4.0.0"\n',
            "cache.py": f'CACHE_KEY = "{secret}"\n',
            "users.csv": "id,note,password\nu1,cache,hunter2hunter2\n",
        },
    )
    cache = {"INTENT_CACHE_DIR": str(tmp_path / "cache")}
    output = folder.run("probe", "cache token password", "--budget", 5000, env=cache).out
    assert "[redacted]" in output
    assert "hunter2" not in output
    assert "zq7" not in output.lower()
    assert not [
        file for file in (tmp_path / "cache").rglob("*") if file.is_file() and b"zq7" in file.read_bytes().lower()
    ]


def test_saved_contracts_come_first_and_an_unreadable_one_is_a_failure(folder):
    folder.write({"cache.py": "def cache(): ...\n"})
    draft = {"request": "add caching", "intent": "add_caching", "objects": ["cache.py"]}
    folder.json("emit", "-", stdin=json.dumps(draft))
    folder.write({".intent/old_caching.intent.yaml": "<<<<<<< HEAD\na: 1\n=======\n>>>>>>> other\n"})
    result = folder.json("probe", "more caching")
    assert [contract["intent"] for contract in result["contracts"]] == ["add_caching"]
    assert [failure["surface"] for failure in result["failed"]] == ["contracts"]
    assert "add_caching" in folder.run("probe", "more caching").out.partition("files:")[0]
