import random
import subprocess

import pytest

from intent_router.workspace.path_patterns import from_root, is_malformed, matches, overlap


@pytest.mark.parametrize(
    ("patterns", "path", "expected"),
    [
        (["app/users/[id]/page.tsx"], "app/users/[id]/page.tsx", True),
        (["app/users/[id]/page.tsx"], "app/users/i/page.tsx", False),
        (["app/[[...catch-all]]/"], "app/[[...catch-all]]/page.tsx", True),
        (["app/[post-id]/*.tsx"], "app/[post-id]/page.tsx", True),
        (["pages/[id].*"], "pages/[id].tsx", True),
        ([r"app/\[id\]/"], "app/[id]/page.tsx", True),
        (["*.[ch]"], "src/a.h", True),
        (["[Tt]ests/"], "src/Tests/a.cs", True),
        (["logs/[0-9]/"], "logs/7/a", True),
        (["src/**/"], "src/a.py", True),
        (["./src"], "src/a.py", True),
        (["./src"], "lib/src/a.py", False),
        (["src/", "!src/a.py"], "src/a.py", False),
        (["src/", "!src/made/"], "src/made/a.py", False),
        (["*.py", "!tests/"], "tests/a.py", True),
        (["", "# a"], "# a", False),
    ],
)
def test_matches(patterns, path, expected):
    assert matches(patterns, path) == expected


def test_a_pattern_means_what_it_means_to_git(tmp_path):
    chance = random.Random(1)
    parts = ["a", "b", "a.c", "*", "**", "*.c", "?", "a*", "*.[ch]", "*a*", "[^a]b", r"\#"]
    paths = {"/".join(chance.choices(["a", "b", "ab", "bb", "a.c", "b.h", "#"], k=n % 4 + 1)) for n in range(80)}
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    for _ in range(60):
        pattern = "/".join(chance.choices(parts, k=chance.randint(1, 3)))
        pattern = chance.choice(["", "", "/"]) + pattern + ("" if pattern.endswith("**") else chance.choice(["", "/"]))
        (tmp_path / ".gitignore").write_text(pattern)
        command = ["git", "check-ignore", "--stdin", "-z"]
        ignored = subprocess.run(command, cwd=tmp_path, input="\0".join(paths), capture_output=True, text=True).stdout
        assert {path for path in paths if matches([pattern], path)} == set(ignored.split("\0")[:-1]), pattern


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("src/Shop.Api", "src/**/*.cs", True),
        ("src/Shop.Json", "src/**/*.cs", True),
        ("etc/conf.d", "*.yaml", True),
        ("src/Shop.Api", "src/Shop.Web", False),
        ("src/a.ts", "src/**/*.cs", False),
        ("src/*.[ch]", "src/*.h", True),
        ("app/[id]", "app/[slug]", False),
    ],
)
def test_overlap(one, other, expected):
    assert overlap(from_root(one), from_root(other)) == overlap(from_root(other), from_root(one)) == expected


def test_malformed():
    assert list(filter(is_malformed, ["../a", "!", "a\\", "[[...catch-all]]", "a..b"])) == ["../a", "!", "a\\"]
