"""A contract against what its case expects. Pure functions, which yield each fault with the name of its check."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from intent_router.contract.model import Contract, Question, Unknown
from intent_router.contract.storage.codec import to_data
from suite.cases import Expect, Settled


class Fault(NamedTuple):
    check: str
    why: str

    def __str__(self) -> str:
        return f"{self.check}: {' '.join(self.why.split())}"


def matches(pattern: str, text: str | None) -> bool:
    return bool(re.search(pattern, text or "", re.IGNORECASE))


def decision_faults(expect: Expect, contract: Contract) -> Iterator[Fault]:
    decision = contract.decision
    if expect.state and decision.state not in expect.state:
        asks = f', and asks "{decision.question.text}"' if decision.question else ""
        yield Fault("state", f"is {decision.state}, not {' or '.join(expect.state)}{asks}")
    if expect.cause and decision.cause not in (None, expect.cause):
        yield Fault("cause", f"is {decision.cause}, not {expect.cause}")
    if expect.irreversible and not any(unknown.irreversible for unknown in contract.open):
        yield Fault("irreversible", "no open unknown is marked irreversible")
    if question := decision.question:
        issue = next((unknown.issue for unknown in contract.open if unknown.field == decision.field), None)
        if expect.issue and issue not in expect.issue:
            yield Fault("issue", f'"{question.text}" is marked {issue or "plain"}, not {" or ".join(expect.issue)}')
        if expect.question and not matches(expect.question, " ".join([question.text, *_options(question)])):
            yield Fault("question", f'"{question.text}" and its options do not match /{expect.question}/')


def record_faults(expect: Expect, contract: Contract) -> Iterator[Fault]:
    resolution = to_data(contract)["resolution"]
    for name, (low, high) in expect.counters.items():
        if not low <= resolution[name] <= high:
            yield Fault("counters", f"{name} is {resolution[name]}, not {low}" + (" or more" if high > low else ""))
    cited = [constraint.evidence for constraint in contract.constraints if constraint.evidence]
    for pattern in expect.cites:
        if not any(matches(pattern, token) for token in cited):
            yield Fault("cites", f"no evidence matches /{pattern}/; it cites {', '.join(cited) or 'nothing'}")
    for wanted in expect.constraints:
        if not any(all(matches(wanted[key], getattr(c, key)) for key in wanted) for c in contract.constraints):
            yield Fault("constraints", "none has " + " and ".join(f"{key} /{wanted[key]}/" for key in wanted))


def verification_faults(expect: Expect, contract: Contract) -> Iterator[Fault]:
    status = contract.verification.status if contract.verification else "missing"
    if expect.verification and status != expect.verification:
        yield Fault("verification", f"is {status}, not {expect.verification}")
    given = {r.constraint: r.verdict for r in contract.verification.results} if contract.verification else {}
    for id, verdict in expect.verdicts.items():
        if given and given.get(id) != verdict:
            yield Fault("verdicts", f"{id} is {given.get(id, 'missing')}, not {verdict}")


def answerable(expect: Expect, settled: Sequence[Settled], contract: Contract) -> Iterator[Fault]:
    """The open questions, shown or still to come, whose answer lay in the workspace."""
    facts = [*settled, *([Settled("an answer that the user gave before", expect.answered)] if expect.answered else ())]
    for unknown in contract.open:
        for fact in facts:
            if unknown.question and _asks_for(fact, unknown, unknown.question):
                yield Fault("answerable", f'"{unknown.question.text}" asks for {fact.fact}')


def _asks_for(fact: Settled, unknown: Unknown, question: Question) -> bool:
    if unknown.issue in ("premise", "conflict"):
        return False  # Such a question sets the workspace against the request, so it has to name the fact.
    if matches(fact.asks, unknown.field) or matches(fact.asks, question.text):
        return True
    choices = itertools.permutations(_options(question), len(fact.rivals))
    return bool(fact.rivals) and any(all(map(matches, fact.rivals, options)) for options in choices)


def _options(question: Question) -> list[str]:
    return [option.text for option in question.options]
