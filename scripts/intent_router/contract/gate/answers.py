"""For the reviewer: earlier answers whose cited lines a change touches."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from intent_router.contract.drift.lines import Finder
from intent_router.contract.drift.pins import read_pin
from intent_router.contract.gate.change import Change
from intent_router.contract.model import Constraint, Contract, Judgement
from intent_router.workspace.files import split_lines
from intent_router.workspace.pointers import Place, parse_place, scheme_of


class TouchedAnswer(NamedTuple):
    intent: str
    constraint: str
    question: str
    text: str
    evidence: str


def touched_answers(change: Change, contracts: Iterable[Contract]) -> Iterator[TouchedAnswer]:
    """An answer cites the lines that met it, and the evidence that its contract stood on."""

    @cache
    def text_before(path: str) -> Finder:
        return Finder(split_lines(change.text_before(path)))

    @cache
    def touched(token: str, pin: str | None) -> bool:
        place = parse_place(token)
        if scheme_of(token) or place.path not in change.files:
            return False
        if place.first is None:
            return True
        lines = _cited_lines(text_before(place.path), place, pin)
        return bool(lines and change.touches(place.path, *lines))

    for contract in contracts:
        results = contract.verification.results if contract.verification else ()
        for answer in contract.answers:
            own = [result for result in results if result.constraint == answer.id]
            cited = (token for token, pin in _citations([*own, *contract.constraints]) if touched(token, pin))
            if token := next(cited, None):
                yield TouchedAnswer(contract.intent, answer.id, contract.question_of(answer), answer.text, token)


def _citations(holders: list[Judgement | Constraint]) -> Iterator[tuple[str, str | None]]:
    for holder in holders:
        if token := holder.pointer if isinstance(holder, Judgement) else holder.evidence:
            yield token, holder.pin


def _cited_lines(text: Finder, place: Place, pin: str | None) -> tuple[int, int] | None:
    """Where the cited lines stood just before the change, which may be long after they were cited."""
    pinned = read_pin(pin) if pin else None
    if pinned is None or pinned.span is None:
        return (place.first or 1, place.last or place.first or 1)
    match = text.find(pinned.span, pinned.file)
    return (text.numbers[match.at], text.numbers[match.at + pinned.span.counts.size - 1]) if match else None
