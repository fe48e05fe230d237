"""What counts as an absence, for `probe` and `emit` alike."""

import os

import pytest

from intent_router.workspace.word_search import first_hit


@pytest.mark.parametrize(
    ("word", "text", "found"),
    [
        ("rate-limit", "const rateLimiter = 1", True),
        ("rateLimit", "API_RATE_LIMIT=5", True),
        ("rate", "generate()", False),
        ("cache", "HTTPCache", True),
        ("C++", "written in c++", True),
        ("결제", "결제를 취소", True),
        ("Überweisung", "eine ÜBERWEISUNG", True),
        ("hunter2hunter2", 'password = "hunter2hunter2"', False),
        ("cache", "cache\0", False),
    ],
)
def test_a_word_is_found_however_code_spells_it(folder, word, text, found):
    hit = first_hit(folder.write({"a.txt": f"first\n{text}\n"}).path, ["a.txt"], [word])
    assert (hit and (str(hit.place), hit.line)) == (("a.txt:2", text) if found else None)


@pytest.mark.skipif(os.name == "nt", reason="needs FIFOs and links")
def test_only_a_link_that_stays_inside_is_searched(folder, tmp_path):
    (tmp_path / "outside.txt").write_text("cache")
    folder.write({"real.txt": "cache"})
    (folder.path / "out").symlink_to(tmp_path / "outside.txt")
    (folder.path / "in").symlink_to("real.txt")
    os.mkfifo(folder.path / "pipe")
    assert str(first_hit(folder.path, ["gone", "pipe", "out", "in"], ["cache"]).place) == "in:1"
