"""The schemas, their examples, and IntentSpec 0.1."""

import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from drafts import SAVED, amendment, ask, counters, draft, emit, explicit, inferred, probed, refusal, refused
from support import PROJECT

EXAMPLES = [
    path for path in sorted(PROJECT.glob("schema/examples/*.yaml")) if "spec_version" in path.read_text("utf-8")
]

# It counts an answer that it does not list, as files written by hand do.
BY_HAND = """\
spec_version: 0.1
request: add caching
intent: add_caching
objects: [GET /users]
constraints:
  - {source: probed, text: use the shared expiry, evidence: 'src/cache.ts:4'}
unknown:
  - {field: stale, kind: ask}
decision:
  state: ASK
  confidence: 0.5
  question:
    text: Serve stale data?
    why_human: a trade-off
    recommended: B
    options: [{id: A, text: yes}, {id: B, text: no}]
resolution: {unknowns_found: 3, resolved_by_probe: 1, asked: 1, inferred: 0, ask_budget: 3}
trace:
  - {step: parse, detail: three unknowns}
"""


def conforms(data):
    schema = json.loads((PROJECT / f"schema/intentspec-{data['spec_version']}.schema.json").read_text("utf-8"))
    Draft202012Validator(schema).validate(data)
    return data["spec_version"]


@pytest.mark.parametrize("path", sorted(PROJECT.glob("schema/*.json")), ids=lambda path: path.name)
def test_each_schema_is_one(path):
    assert Draft202012Validator.check_schema(json.loads(path.read_text("utf-8"))) is None


def test_the_examples_are_valid_and_cover_each_outcome(folder):
    assert folder.json("validate", *EXAMPLES) == {"problems": []}
    specs = [yaml.safe_load(path.read_text("utf-8")) for path in EXAMPLES]
    assert {conforms(spec) for spec in specs} == {"0.1", "0.2", "0.3"}
    outcomes = {spec["decision"].get("cause", spec["decision"]["state"]) for spec in specs}
    assert outcomes == {"ROUTE", "ASK", "underspecified", "degraded"}


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("unknowns_found: 3", "unknowns_found: 4", "counters"),
        ("recommended: B", "recommended: C", "bad_question"),
        (", evidence: 'src/cache.ts:4'", "", "missing_key"),
        ("src/cache.ts:4", "src/a b.ts", "bad_value"),
        ("kind: ask}", "kind: ask, irreversible: true}", "unknown_key"),
        ("state: ASK", "state: ROUTE\n  target: implement", "bad_value"),
        ("state: ASK", "state: HALT\n  cause: degraded", "missing_key"),
        ("trace:", "verification_status: verified\ntrace:", "status"),
        ("request: add caching", "request: " + "x" * 501, "bad_value"),
        ("spec_version: 0.1\n", "", "not_a_spec"),
    ],
)
def test_validate_finds_each_broken_rule(folder, old, new, code):
    assert [problem["code"] for problem in refused(folder, "validate", "-", stdin=BY_HAND.replace(old, new))] == [code]


def test_a_guess_that_cannot_be_undone_never_routes_even_when_written_by_hand(project):
    guess = BY_HAND.replace("source: probed", "source: inferred, irreversible: true")
    assert refusal(project, guess)["code"] == "irreversible_guess"
    project.write({SAVED: guess})
    assert project.json("answer", "add_caching", "A")["decision"]["open_fields"] == ["c1"]
    routed = yaml.safe_load(guess.replace("0.1", "'0.1'")) | {"unknown": []}
    routed |= {"decision": {"state": "ROUTE", "confidence": 1, "target": "implement"}}
    routed["resolution"]["unknowns_found"] = 2
    assert refused(project, "validate", "-", stdin=routed)[0]["code"] == "irreversible_guess"


def test_a_file_written_by_hand_opens_as_it_is_and_takes_an_answer(project):
    project.write({SAVED: BY_HAND})
    shown = project.json("show", "add_caching")
    assert (conforms(shown), shown["resolution"]["asked"], project.read(SAVED)) == ("0.1", 1, BY_HAND)
    contract = project.json("answer", "add_caching", "B")
    assert (conforms(contract), contract["decision"]["state"], counters(contract)) == ("0.3", "ROUTE", (3, 1, 2, 0, 2))
    assert contract["constraints"][1]["text"] == "no"
    assert counters(emit(project, amendment(constraints=[inferred(closes="keys")]))) == (4, 1, 2, 1, 2)


def test_an_import_keeps_counters_needs_no_quote_and_says_so(project):
    assert refusal(project, BY_HAND.replace("cache.ts:4", "cache.ts:40"))["code"] == "no_such_line"
    contract = emit(project, BY_HAND)
    assert (contract["decision"]["state"], counters(contract)) == ("ASK", (3, 1, 1, 0, 2))
    assert contract["constraints"][0]["pin"]
    assert "imported" in contract["trace"][-1]["detail"]
    assert refusal(project, BY_HAND)["code"] == "name_taken"


def test_the_nearest_old_version_is_valid_and_imports_again(project):
    constraints = [
        probed(closes="ttl"),
        probed("none:memcached", None, "none"),
        inferred(),
        explicit(check="test -f x"),
    ]
    emit(
        project, draft(constraints=constraints, unknown=[ask("a"), ask("b", check="test -f y")], scope={"deny": ["x"]})
    )
    contract = project.json("answer", "add_caching", "B")
    text = project.run("show", "add_caching", "--spec-version", "0.1").out
    old = yaml.safe_load(text)
    assert (conforms(old), old) == ("0.1", project.json("show", "add_caching", "--spec-version", "0.1"))
    assert old["constraints"][1]["evidence"] == "record:intentspec-0.2/none:memcached"
    again = emit(project, text.replace("intent: add_caching", "intent: again"))
    assert counters(again) == counters(contract)
    assert [c["text"] for c in again["constraints"]] == [c["text"] for c in contract["constraints"]]


def test_markdown_keeps_users_text_as_text(project):
    emit(
        project,
        draft(request="<b>x</b>\n# y", constraints=[explicit("[a](b) *c*", check="test `ls`")], unknown=[ask()]),
    )
    page = project.run("show", "add_caching", "--markdown").out
    assert "> &lt;b&gt;x&lt;/b&gt; \\# y\n" in page
    assert "\\[a\\](b) \\*c\\* · check: `` test `ls` ``" in page
    assert "  - A: stale: skip (recommended)" in page
