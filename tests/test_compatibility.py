"""The two promises: what a release stored still opens, and programs written against it still work."""

import gc
import json
from importlib import import_module

import pytest
import yaml

from intent_router.moved import MOVED
from journey import START, travel
from support import PROJECT

RELEASES = PROJECT / "tests" / "releases"
RELEASED = json.loads((RELEASES / "a9c0aaa.json").read_text("utf-8"))
FILES = {name: "\n".join(lines) + "\n" for name, lines in RELEASED["files"].items()}


@pytest.fixture
def stored(folder):
    folder.commit("work of the release", START | FILES)
    return folder


def test_every_command_keeps_its_exit_code_and_its_json_keys(folder):
    today, lost = travel(folder), {}
    for command, recorded in RELEASED["commands"].items():
        if missing := set(recorded.split()) - set(map(str, today[command])):
            lost[command] = missing
    assert lost == {}


@pytest.mark.parametrize("intent", ["add_caching", "purge", "export"])
def test_a_stored_contract_opens_whole(stored, intent):
    saved = yaml.safe_load(FILES[f".intent/{intent}.intent.yaml"])
    assert stored.json("show", intent, "--spec-version", "0.2") == saved
    assert stored.git("status", "--porcelain") == ""


def test_stored_plans_pins_settings_and_answers_still_count(stored):
    assert stored.json("plan", "show", "add_caching")["complete"]
    assert stored.json("route", "caching")["candidates"][0]["name"] == "cache-expert"
    assert [decision["id"] for decision in stored.json("why", "src/T1.py:1")["decisions"]] == ["add_caching#c4"]
    stored.write({"src/cache.ts": "// Caching.\n" + START["src/cache.ts"]})
    report = stored.json("check")
    assert [entry["now"] for entry in report["evidence"] if entry["status"] == "moved"] == ["src/cache.ts:5"]


def test_a_stored_question_can_be_answered(stored):
    assert stored.json("answer", "purge", "B")["decision"]["state"] == "ROUTE"


@pytest.mark.parametrize("line", (RELEASES / "a9c0aaa-imports.txt").read_text("utf-8").splitlines()[1:])
def test_a_released_import_works(line):
    names = {}
    exec(line, names)
    assert names.keys() - {"__builtins__"}


def test_every_old_path_has_the_names_of_its_new_homes():
    for old, homes in MOVED.items():
        names = vars(import_module(f"intent_router.{old}"))
        for home in homes:
            assert {name for name in vars(import_module(f"intent_router.{home}")) if name[0] != "_"} <= names.keys()


def test_a_command_leaves_its_callers_garbage_collector_on(stored):
    stored.json("probe", "add caching")
    assert gc.isenabled()
