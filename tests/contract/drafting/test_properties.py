"""Random sequences of drafts and answers, through the same functions as the commands, on real files."""

import json
import random
from contextlib import suppress
from functools import partial

import pytest

from drafts import FILES, amendment, ask, draft, explicit, inferred, probed
from intent_router.contract.drafting import lifecycle
from intent_router.contract.drafting.answers import answer, delegate
from intent_router.contract.storage import store
from intent_router.errors import IntentError

FIELDS = ["a", "b", "c", "d"]
IDS = [f"c{n}" for n in range(1, 6)]


def maybe(rng, chance, **keys):
    return keys if rng.random() < chance else {}


def an_unknown(rng, field):
    if rng.random() < 0.1:
        return {"field": field, "kind": "probe", "failed": "timed out"}
    return ask(field, **maybe(rng, 0.4, irreversible=True), **maybe(rng, 0.2, issue="conflict"))


def a_constraint(rng):
    make = rng.choice([inferred, inferred, probed, explicit, partial(probed, "url:https://example.com", None)])
    keys = maybe(rng, 0.7, closes=rng.choice(FIELDS)) | maybe(rng, 0.15, irreversible=True)
    keys |= maybe(rng, 0.25, id=rng.choice(IDS))
    if "id" in keys and rng.random() < 0.5:
        return keys | maybe(rng, 0.5, source="inferred")
    return make(text=f"rule {rng.randrange(6)}", **keys)


def an_amendment(rng):
    return amendment(
        **maybe(rng, 0.4, unknown=[an_unknown(rng, rng.choice(FIELDS))]),
        **maybe(rng, 0.6, constraints=[a_constraint(rng)]),
        **maybe(rng, 0.2, drop=[rng.choice(IDS)]),
        **maybe(rng, 0.2, ask_budget=rng.randrange(6)),
        **maybe(rng, 0.15, answers=[{"field": rng.choice(FIELDS), "text": f"words {rng.random()}"}]),
    )


class Witness:
    """Keeps its own account of what was sent, and holds each saved contract to it."""

    def __init__(self, root, budget):
        self.root, self.budget = root, budget
        self.irreversible, self.asked, self.named, self.answers = set(), set(), set(), {}

    def emit(self, document, unattended=False):
        text = json.dumps(document)
        lifecycle.emit(self.root, self.root, text, "draft", unattended=unattended, redo=False, ask_budget=3)
        self.named |= {unknown["field"] for unknown in document.get("unknown", ())}
        self.irreversible |= {unknown["field"] for unknown in document.get("unknown", ()) if "irreversible" in unknown}
        self.answers |= {entry["field"]: entry["text"] for entry in document.get("answers", ())}
        assert not unattended or self.saved().decision.state != "ASK"

    def answer(self, words, field):
        pending = self.saved().decision.field
        lifecycle.record(self.root, "add_caching", partial(answer, words=words, field=field))
        self.answers[field or pending] = words

    def saved(self):
        return store.load(self.root, "add_caching").contract  # Loading checks the schema and the counters.

    def look(self):
        contract = self.saved()
        self.asked |= {contract.decision.field} - {None}
        assert len(self.asked) == contract.questions_spent <= contract.ask_budget <= self.budget
        assert {constraint.closes: constraint.text for constraint in contract.answers} == self.answers
        if contract.decision.state == "ROUTE":
            sure = {c.closes for c in contract.constraints if c.source != "inferred" and not c.unchecked}
            assert self.irreversible <= sure
            assert self.named <= {constraint.closes for constraint in contract.constraints}
            assert not any(constraint.is_irreversible_guess for constraint in contract.constraints)
        return contract.decision.state


@pytest.mark.parametrize("seed", range(25))
def test_no_sequence_routes_on_a_guess_loses_an_answer_or_exceeds_the_budget(folder, seed):
    rng = random.Random(seed)
    witness = Witness(folder.write(FILES).path, budget=rng.randrange(4))
    witness.emit(draft(unknown=[an_unknown(rng, field) for field in FIELDS[:3]], ask_budget=witness.budget))
    witness.look()
    for step in range(30):
        field, dice = rng.choice([None, None, *FIELDS]), rng.random()
        with suppress(IntentError):
            if dice < 0.7:
                witness.emit(an_amendment(rng), unattended=rng.random() < 0.15)
            elif dice < 0.85:
                witness.answer(f"words {step}", field)
            else:
                lifecycle.record(witness.root, "add_caching", partial(delegate, field=field))
        witness.look()
    for unknown in witness.saved().open:
        witness.answer("settled at last", unknown.field)
        witness.look()
    assert witness.look() == "ROUTE"
