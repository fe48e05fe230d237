import random
import re

import pytest

from intent_router.contract.drift.pins import make_pin
from intent_router.contract.drift.tracker import Tracker
from intent_router.workspace.documents import headings
from intent_router.workspace.files import split_lines
from intent_router.workspace.pointers import parse_place

CODE = """\
import os
from cache import shared_store

DEFAULT_TTL = 300
RETRIES = 3

def load_user(key):
    user = shared_store.get(key)
    if user is None:
        return None
    return user

def load_order(number):
    order = shared_store.find(number)
    if order is None:
        return None
    return order
"""
USER, ORDER = CODE[CODE.index("def load_user") : CODE.index("def load_order")], CODE[CODE.index("def load_order") :]
TOP = "# one\n# two\n"
POLICY = "# Policy\n\n## Refunds\nWithin 30 days.\n\n### Notes\nBy card.\n\n## Shipping\n\n### Notes\nBy post.\n"
ROW = "x()\n" * 20


def follow(folder, old, token, files, quote=None, pinned=True):
    """`moved a.py:6`, for a pointer into the text `old` once the workspace holds `files`."""
    place, lines = parse_place(token), split_lines(old)
    first = {each.slug: each.line for each in headings(lines)}[place.heading] if place.heading else place.first
    pin = make_pin(lines, first, place.last) if pinned else None
    drift = Tracker(folder.write(files).path).follow(place, pin, quote)
    return f"{drift.status} {drift.now or ''}".strip()


@pytest.mark.parametrize(
    ("token", "new", "expected"),
    [
        ("a.py:4", CODE, "fresh"),
        ("a.py:4-4", CODE + TOP, "fresh"),
        ("a.py:4", TOP + CODE, "moved a.py:6"),
        ("a.py:4", "\n" + CODE, "moved a.py:5"),
        ("a.py:10", "\ufeff" + CODE.replace("    ", "\t").replace("\n", " \r\n"), "fresh"),
        ("a.py:10", "class A:\n" + re.sub("(?m)^", "  ", CODE), "moved a.py:11"),
        ("a.py:4", CODE.replace("300", "600"), "changed"),
        ("a.py:4", TOP + CODE.replace("300", "600").replace("= 3\n", "= 4\n"), "changed"),
        ("a.py:1", CODE.replace("import os", "import sys"), "changed"),
        ("a.py:17", CODE.replace("return order", "return [order]"), "changed"),
        ("a.py:4", CODE.replace("DEFAULT_TTL = 300\n", ""), "gone"),
        ("a.py:4", "something else\n", "gone"),
        ("a.py:4", "", "gone"),
        ("a.py:10", "\n" * 6 + CODE, "moved a.py:16"),
        ("a.py:16", CODE.replace(USER, ""), "moved a.py:10"),
        ("a.py:10", CODE.replace(USER, "") + "\n" + USER, "moved a.py:16"),
        ("a.py:10", CODE.replace(USER, ""), "changed"),
        ("a.py:10", CODE.replace("return None", "raise KeyError", 1), "changed"),
        ("a.py:4", CODE.replace("300", "600") + "\ndef old():\n    DEFAULT_TTL = 300\n", "changed"),
        ("a.py:4", "def old():\n    DEFAULT_TTL = 300\n" + CODE, "moved a.py:6"),
        ("a.py:7-11", TOP + CODE, "moved a.py:9-13"),
        ("a.py:6-12", TOP + CODE, "moved a.py:8-14"),
        ("a.py:7-11", CODE.replace("(key)\n", "(key)\n\n"), "moved a.py:7-12"),
        ("a.py:7-11", CODE.replace(".get(", ".pop("), "changed"),
        ("a.py:7-11", CODE.replace("(key)\n", "(key)\n    log(user)\n"), "changed"),
        ("a.py:7-11", CODE.replace(USER, ""), "gone"),
        ("a.py:3", CODE, "unchecked"),
        ("a.py", CODE.replace("\n", "\r\n"), "fresh"),
        ("a.py", CODE + TOP, "changed"),
        ("a.py", "", "changed"),
        ("a.py:4", b"\0", "unchecked"),
    ],
    ids=lambda value: value if len(value) < 20 else "text",
)
def test_edits_within_a_file(folder, token, new, expected):
    assert follow(folder, CODE, token, {"a.py": new}) == expected


@pytest.mark.parametrize(
    ("token", "files", "expected"),
    [
        ("a.py:10", {"lib/new name.py": CODE}, "moved lib/new%20name.py:10"),
        ("a.py:16", {"b.py": TOP + CODE.replace("300", "1")}, "moved b.py:18"),
        ("a.py:4", {"b.py": CODE.replace("300", "1")}, "changed"),
        ("a.py:4", {"b.py": CODE, "c.py": CODE}, "changed"),
        ("a.py:4", {"b.py": CODE, "lib/a.py": CODE}, "moved lib/a.py:4"),
        ("a.py:4", {"a.py": CODE, "b.py": CODE}, "fresh"),
        ("a.py:4", {"a.py": CODE.replace("300", "1"), "b.py": CODE}, "changed"),
        ("a.py:4", {"a.py": CODE.replace("DEFAULT_TTL = 300\n", ""), "b.py": CODE}, "gone"),
        ("a.py:4", {"a.py": "from b import *\n", "b.py": CODE}, "moved b.py:4"),
        ("a.py:14", {"a.py": CODE.replace(ORDER, ""), "orders.py": TOP + ORDER}, "moved orders.py:4"),
        ("a.py:4", {"b.py": "import re\nDEFAULT_TTL = 300\nprint(1)\n"}, "gone"),
        ("a.py:4", {".env": CODE, "node_modules/a.py": CODE}, "gone"),
        ("a.py", {"b.py": CODE}, "moved b.py"),
        ("a.py", {"b.py": CODE + TOP}, "changed"),
        ("a.py", {}, "gone"),
        ("../a.py:4", {"../a.py": CODE}, "unchecked"),
    ],
)
def test_renamed_copied_and_deleted_files(folder, token, files, expected):
    assert follow(folder, CODE, token, files) == expected


def test_a_file_of_one_line_is_followed(folder):
    assert follow(folder, "20\n", "version:1", {".nvmrc": "20\n", "other": "20\n21\n"}) == "moved .nvmrc:1"


def test_a_tiny_file_is_not_seen_in_a_large_one_that_shares_its_line(folder):
    assert follow(folder, "from cache import shared_store\n", "a.py:1", {"b.py": CODE}) == "gone"


@pytest.mark.parametrize(
    ("new", "expected"),
    [(ROW, "fresh"), (TOP + ROW, "moved a:12"), (ROW + "x()\n", "changed"), (ROW[4:], "changed")],
    ids=["same", "shifted", "one more", "one fewer"],
)
def test_identical_lines_are_counted_and_never_guessed(folder, new, expected):
    assert follow(folder, ROW, "a:10", {"a": new}) == expected


@pytest.mark.parametrize(
    ("token", "files", "quote", "expected"),
    [
        ("p.md#refunds", {"p.md": "Intro\n\n" + POLICY}, "30 days", "fresh"),
        ("p.md#refunds", {"p.md": POLICY.replace("## Refunds", "### REFUNDS")}, None, "fresh"),
        ("p.md#refunds", {"p.md": POLICY.replace("30", "14")}, "30 days", "changed"),
        ("p.md#refunds", {"p.md": POLICY.replace("Refunds", "Returns")}, None, "changed"),
        ("p.md#refunds", {"p.md": POLICY.replace("## Refunds\nWithin 30 days.\n", "")}, None, "gone"),
        ("p.md#refunds", {"docs/q.md": POLICY}, None, "moved docs/q.md#refunds"),
        ("p.md#notes-1", {"p.md": POLICY.replace("### Notes\nBy card.\n", "")}, None, "moved p.md#notes"),
        ("p.md", {"p.md": POLICY + "More.\n"}, "30 days", "fresh"),
        ("p.md", {"p.md": POLICY.replace("30", "14")}, "30 days", "changed"),
    ],
)
def test_headings_and_quoted_files(folder, token, files, quote, expected):
    assert follow(folder, POLICY, token, files, quote) == expected


@pytest.mark.parametrize(
    ("token", "quote", "expected"),
    [
        ("a.py:4", None, "unchecked"),
        ("a.py:99", None, "gone"),
        ("a.py:4", "DEFAULT_TTL  =", "fresh"),
        ("a.py:2", "DEFAULT_TTL", "moved a.py:4"),
        ("a.py:2", "return None", "changed"),
        ("a.py:2", "absent", "changed"),
        ("a.py", None, "fresh"),
        ("docs", None, "fresh"),
        ("docs/p.md#refunds", None, "fresh"),
        ("b.py:4", "DEFAULT_TTL", "gone"),
    ],
)
def test_a_pointer_without_a_pin(folder, token, quote, expected):
    assert follow(folder, POLICY, token, {"a.py": CODE, "docs/p.md": POLICY}, quote, pinned=False) == expected


@pytest.mark.parametrize("pin", ["v9.future", "v1.", "v1.abcdef..abcdef.....0", "한글"])
def test_a_pin_that_cannot_be_read_is_not_trusted(folder, pin):
    assert Tracker(folder.write({"a.py": CODE}).path).follow(parse_place("a.py:4"), pin, None).status == "unchecked"


def test_a_pin_does_not_depend_on_a_secret():
    one, other = (["[db]", f'password = "{value}"', "port = 1"] for value in ("hunter22", "swordfish"))
    assert all(make_pin(one, first, None) == make_pin(other, first, None) for first in (None, 1, 2))


def test_saved_pins_stay_readable(folder):
    pin = "v1.QKPYGQ.-lGhG2S9oNx_0YNH.NWnTKx.aiG2kd0Ygn-l._RKboN4mNWtU.aikd.aic__RhP.1-1-2"
    assert (
        str(Tracker(folder.write({"b.py": TOP + CODE}).path).follow(parse_place("a.py:10"), pin, None).now) == "b.py:12"
    )


@pytest.mark.parametrize("seed", range(10))
def test_any_range_of_a_repetitive_file_is_found_after_a_shift(folder, seed):
    rng = random.Random(seed)
    lines = [rng.choice(["", "}", "  }", "  return", f"call({rng.randrange(40)})"]) for _ in range(200)]
    tracker = Tracker(folder.write({"a": TOP + "\n".join(lines) + "\n"}).path)
    for first in range(1, 190):
        last = first + rng.randrange(8)
        pin = make_pin(lines, first, last)
        assert re.fullmatch(r"v1\.[\w.-]{1,105}", pin)
        if any(lines[first - 1 : last]):
            now = tracker.follow(parse_place(f"a:{first}-{last}"), pin, None).now
            assert (now.first, now.last or now.first) == (first + 2, last + 2)
