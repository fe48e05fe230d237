"""The board: what waits for a person first, then each contract with its evidence, its verdicts and its graph."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from intent_router.cli.board.markup import Content, Markup, tag
from intent_router.cli.board.task_graph import drawing
from intent_router.cli.views import verification
from intent_router.cli.views.contract import said, scope_text
from intent_router.contract.drafting.lifecycle import now
from intent_router.contract.freshness import Reviewer, out_of_date
from intent_router.contract.model import Constraint, Contract, Judgement, Question
from intent_router.contract.storage.store import load_all
from intent_router.errors import IntentError, Problem
from intent_router.plan import actions, plan_files
from intent_router.plan.readiness import Standing

_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
)
# A contract's phase: its label, and the tone that colours it.
_PHASES = {
    "ASK": ("asking", "gate"),
    "HALT": ("halted", "failed"),
    "ROUTE": ("routed", "running"),
    "verified": ("verified", "done"),
    "superseded": ("superseded", "cancelled"),
}
_VERDICT_TONES = {"met": "done", "not_met": "failed", "not_checkable": "gate"}


class Card(NamedTuple):
    contract: Contract
    standing: Standing | None
    # What became of a constraint's evidence, by its id; and the files that changed since they were verified.
    drift: Mapping[str, str]
    aged: list[str]


def gather(root: Path) -> tuple[list[Card], list[Problem]]:
    """Running plans first, finished contracts last. One bad file hides none of the others."""
    contracts, problems = load_all(root)
    reviewer, cards = Reviewer(root), []
    for contract in contracts:
        standing = None
        try:
            standing = actions.beside(root, contract) if plan_files.exists(root, contract.intent) else None
        except IntentError as error:
            problems += error.problems
        drift = {f.constraint.id: str(f) for f in reviewer.review(contract) if (f.stale or f.now) and not f.own}
        cards.append(Card(contract, standing, drift, out_of_date(root, contract)))
    return sorted(cards, key=lambda card: (card.contract.finished, not card.standing)), list(dict.fromkeys(problems))


def page(project: str, cards: Sequence[Card], problems: Sequence[Problem]) -> str:
    style = Markup(Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))
    questions_first = sorted(cards, key=lambda card: card.contract.decision.state == "ROUTE")
    asks = [ask for card in questions_first for ask in waiting(card)]
    counts = {
        "waiting for you": len(asks),
        "open": sum(not card.contract.finished for card in cards),
        "verified": sum(card.contract.status == "verified" for card in cards),
    }
    header = tag(
        "header",
        tag("h1", project, " ", tag("span", "Intent board")),
        tag("ul.counts", (tag("li", tag("b", str(count)), f" {name}") for name, count in counts.items())),
    )
    main = tag(
        "main",
        _section("Waiting for you", tag("div.asks", asks) if asks else tag("p.empty", "Nothing waits for a person.")),
        _section("Unreadable", map(_problem, problems)) if problems else None,
        _section("Contracts", [*map(_card, cards)] or tag("p.empty", "No contract yet. `intent emit` saves one.")),
    )
    footer = tag("footer", f"As of {now().replace('T', ' ')[:16]} UTC. ", tag("code", "intent board"), " renews it.")
    head = tag("head", Markup(_HEAD), tag("title", f"{project} · Intent board"), tag("style", style))
    return f"<!doctype html>\n{tag('html', head, tag('body', header, main, footer), lang='en')}\n"


def waiting(card: Card) -> Iterator[Markup]:
    contract, standing = card.contract, card.standing
    intent, decision = contract.intent, contract.decision
    if contract.finished:
        return
    if question := decision.question:
        yield _ask("Question", intent, question.text, _options(question), f"answer {intent} {question.recommended}")
    elif decision.cause == "degraded":
        yield _ask("Lookup failed", intent, decision.error or "", None, f"show {intent}")
    for unknown in contract.open if decision.cause == "underspecified" else ():
        text = unknown.question.text if unknown.question else unknown.note or unknown.field
        options = _options(unknown.question) if unknown.question else None
        yield _ask("Undecided", intent, text, options, f"answer {intent} ANSWER --field {unknown.field}")
    if standing:
        yield from _gates(standing)


def _gates(standing: Standing) -> Iterator[Markup]:
    intent = standing.plan.intent
    for id in standing.awaiting:
        task = standing.plan.tasks[id]
        why = tag("p", f"Needs approval, as {standing.why_gated(id)}.")
        acceptance = tag("p", "Its acceptance: ", tag("code", task.acceptance))
        yield _ask("Gate", intent, f"{id}: {task.title}", (why, acceptance), f"plan approve {intent} {id}")


def _ask(kind: str, intent: str, text: str, details: Content, command: str) -> Markup:
    about = tag("p.about", tag("span.pill.gate", kind), " ", tag("a", intent, href=f"#contract-{intent}"))
    return tag("article.ask", about, tag("h3", text), details, tag("code.command", f"intent {command}"))


def _options(question: Question) -> Content:
    rows = (
        tag("li", tag("b", o.id), " ", o.text, " ", tag("em", "recommended") if o.id == question.recommended else None)
        for o in question.options
    )
    return tag("p", question.why_human), tag("ul.options", rows)


def _section(title: str, content: Content) -> Markup:
    return tag("section", tag("h2", title), content)


def _problem(problem: Problem) -> Markup:
    return tag("p.notice", tag("code", problem.where), f" {problem.message}. Fix: {problem.fix}")


def _card(card: Card) -> Markup:
    contract, checked = card.contract, card.contract.verification
    label, tone = _PHASES[contract.status if contract.finished else contract.decision.state]
    if card.aged and contract.status == "verified":
        label, tone = "verified, out of date", "gate"
    summary = tag("summary", tag("h3", contract.request), tag("code", contract.intent), tag(f"span.pill.{tone}", label))
    scope = scope_text(contract)
    body = (
        tag("p.objects", "; ".join(contract.objects), f" · scope: {scope}" if scope else None),
        _constraints(card) if contract.constraints else None,
        (tag("p.notice", f"Amended after ROUTE: {amendment}") for amendment in contract.amendments),
        tag("p.check", verification.headline(checked, card.aged)) if checked else None,
        (tag("p.notice", reason) for reason in checked.reasons) if checked else None,
        drawing(card.standing) if card.standing else None,
    )
    opened = {} if contract.finished else {"open": ""}
    return tag("details.contract", summary, tag("div.body", body), id=f"contract-{contract.intent}", **opened)


def _constraints(card: Card) -> Markup:
    contract = card.contract
    results = {result.constraint: result for result in contract.verification.results} if contract.verification else {}
    head = tag("tr", (tag("th", name, scope="col") for name in ("Id", "Constraint", "Source", "Evidence", "Verdict")))
    rows = (
        tag(
            "tr",
            tag("th", c.id, scope="row"),
            tag("td", said(contract, c)),
            tag("td.source", c.source),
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
