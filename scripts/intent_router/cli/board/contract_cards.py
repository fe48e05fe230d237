"""Each contract on the board, with its evidence, its verdicts, its files and its plan."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from intent_router.cli.board.markup import Content, Markup, facts, tag
from intent_router.cli.board.task_graph import drawing
from intent_router.cli.views import verification
from intent_router.cli.views.contract import said, scope_text
from intent_router.contract.freshness import Reviewer, out_of_date
from intent_router.contract.model import Constraint, Contract, Judgement
from intent_router.contract.storage.store import load_all
from intent_router.errors import IntentError, Problem
from intent_router.plan import actions, plan_files
from intent_router.plan.readiness import PlanState
from intent_router.workspace.pointers import decode

# A contract's phase: its label, and the tone that colours it.
_PHASES = {
    "ASK": ("asking", "gate"),
    "HALT": ("halted", "failed"),
    "ROUTE": ("under way", "running"),
    "verified": ("verified", "done"),
    "superseded": ("closed", "cancelled"),
}
_VERDICT_TONES = {"met": "done", "not_met": "failed", "not_checkable": "gate"}


class Card(NamedTuple):
    contract: Contract
    plan_state: PlanState | None
    # What became of a constraint's evidence, by its id; and the files that changed since they were verified.
    drift: Mapping[str, str]
    aged: list[str]


def gather(root: Path) -> tuple[list[Card], list[Problem]]:
    """Running plans first, finished contracts last. One bad file hides none of the others."""
    contracts, problems = load_all(root)
    reviewer, cards = Reviewer(root), []
    for contract in contracts:
        plan_state = None
        try:
            plan_state = actions.beside(root, contract) if plan_files.exists(root, contract.intent) else None
        except IntentError as error:
            problems += error.problems
        drift = {f.constraint.id: str(f) for f in reviewer.review(contract) if (f.stale or f.now) and not f.own}
        cards.append(Card(contract, plan_state, drift, out_of_date(root, contract)))
    return sorted(cards, key=lambda card: (card.contract.finished, not card.plan_state)), list(dict.fromkeys(problems))


def contract_card(card: Card) -> Markup:
    contract, checked = card.contract, card.contract.verification
    label, tone = _PHASES[contract.status if contract.finished else contract.decision.state]
    if checked and checked.status != "verified" and not contract.finished:
        label, tone = "not verified", "failed"
    # The last step of a closed contract's trace is the one that closed it.
    why_closed = contract.trace[-1].detail if contract.status == "superseded" and contract.trace else None
    summary = tag(
        "summary",
        tag("h3", contract.request),
        tag("span.quiet", why_closed) if why_closed else None,
        tag("code", contract.intent),
        tag(f"span.pill.{tone}", label),
    )
    rows: dict[str, Content] = {
        "Ticket": (contract.ticket.ref or contract.ticket.path) if contract.ticket else None,
        "About": "; ".join(contract.objects),
        "May change": scope_text(contract),
        "Set aside": "\n".join(f"{entry.text} ({entry.reason})" for entry in contract.set_aside),
        "Loosened": "\n".join(contract.amendments),
        "Delivered": ", ".join(map(decode, checked.delivered)) if checked else None,
    }
    body = (
        facts(rows.items()),
        _constraints(card) if contract.constraints else None,
        tag("p.check", verification.headline(checked, card.aged)) if checked else None,
        (tag("p.notice", reason) for reason in checked.reasons) if checked else None,
        drawing(card.plan_state) if card.plan_state else None,
    )
    opened = {} if contract.finished else {"open": ""}
    return tag("details.item.card", summary, tag("div.body", body), id=f"contract-{contract.intent}", **opened)


def _constraints(card: Card) -> Markup:
    contract = card.contract
    results = {result.constraint: result for result in contract.verification.results} if contract.verification else {}
    head = tag("tr", (tag("th", name, scope="col") for name in ("Id", "Source", "Constraint", "Evidence", "Verdict")))
    rows = (
        tag(
            "tr",
            tag("th", c.id, scope="row"),
            tag("td.source", c.source),
            tag("td", said(contract, c)),
            tag("td", _evidence(c, card.drift.get(c.id))),
            tag("td", _verdict(c, results.get(c.id))),
        )
        for c in contract.constraints
    )
    return tag("table", tag("thead", head), tag("tbody", rows))


def _evidence(constraint: Constraint, drift: str | None) -> Iterator[Content]:
    if constraint.evidence:
        yield tag("code", constraint.evidence), " "
    if constraint.quote:
        yield tag("q", constraint.quote), " "
    if flag := drift or ("unchecked" if constraint.unchecked else None):
        yield tag("span.flag", flag), " "
    if constraint.check:
        yield tag("code.run", constraint.check)


def _verdict(constraint: Constraint, result: Judgement | None) -> Iterator[Content]:
    if result is None:
        yield tag("span.quiet", "fact" if constraint.fact else "not yet")
        return
    yield tag(f"span.pill.{_VERDICT_TONES[result.verdict]}", result.verdict.replace("_", " ")), " "
    yield tag("span.quiet", f"by {result.by}") if result.by else None, " "
    yield tag("code", result.pointer) if result.pointer else None
    yield tag("p.quiet", result.note) if result.note else None
    yield tag("pre", result.output) if result.output else None
