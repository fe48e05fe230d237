"""The board's page: what is stuck, what waits for a person, what was decided, and then each contract."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path

from intent_router.bootstrap.own_command import own_command
from intent_router.cli.board import attention, decision_cards
from intent_router.cli.board.contract_cards import Card, contract_card
from intent_router.cli.board.markup import Content, Markup, tag
from intent_router.contract.drafting.lifecycle import now
from intent_router.contract.verify.changes import BOARD_MARK
from intent_router.errors import Problem


def page(root: Path, cards: Sequence[Card], problems: Sequence[Problem]) -> str:
    unreadable = [tag("p.notice.item", tag("code", p.where), f" {p.message}. Fix: {p.fix}") for p in problems]
    sections = {
        "stuck": ("Stuck", "div.asks", [item for card in cards for item in attention.stuck(card)]),
        "unreadable": ("Unreadable", "div", unreadable),
        "waiting": ("Waiting for you", "div.asks", [item for card in cards for item in attention.waiting(card)]),
        "decisions": ("Decisions", "div", decision_cards.cards(root)),
        "contracts": ("Contracts", "div", list(map(contract_card, cards))),
    }
    filled = {id: section for id, section in sections.items() if section[2]}
    links = (tag("a", f"{name} ", tag("b", str(len(items))), href=f"#{id}") for id, (name, _, items) in filled.items())
    renewal = ("Run commands in the project's folder. ", tag("code", f"{own_command()} board"), " renews this page.")
    header = tag(
        "header",
        tag("h1", root.name, " ", tag("span", f"as of {now().replace('T', ' ')[:16]} UTC")),
        tag("nav.counts", links),
        _SEARCH if filled else None,
    )
    main = (tag("section", tag("h2", name), tag(box, items), id=id) for id, (name, box, items) in filled.items())
    script = _own_file("search.js")
    body = tag("body", header, tag("main", main if filled else _START), tag("footer", renewal), tag("script", script))
    return f"<!doctype html>\n{tag('html', _head(root.name, script), body, lang='en')}\n"


# Hidden until the script shows it, since it does nothing without one.
_SEARCH = Markup(
    '<div id="search" hidden><input type="search" aria-label="Search" placeholder="Search by word or file">'
    "<output></output></div>"
)
_START: Content = (
    tag("h2", "No contract yet"),
    tag("p", "Give your agent a ticket, as in ", tag("code", "/intent-router implement docs/ticket.md"), "."),
    tag("p", "Its questions, your decisions and the state of the work will show here."),
)


def _head(project: str, script: str) -> Markup:
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    settings = Markup(
        f'<meta charset="utf-8">{BOARD_MARK}<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    )
    return tag("head", settings, tag("title", f"{project} · Intent board"), tag("style", _own_file("page.css")))


def _own_file(name: str) -> Markup:
    return Markup(Path(__file__).with_name(name).read_text(encoding="utf-8"))
