"""Record what a person said. Nothing else makes or changes an `asked` constraint."""

import re
from dataclasses import replace

from intent_router.contract.model import Constraint, Contract, Option, Question, Unknown, same_text, unknown_closed_by
from intent_router.errors import BadInput, Problem, Refused, nearest

_OPTION_ID = re.compile(r"(?:option\s+)?\(?([a-z])[).:]?", re.IGNORECASE)
_ASKS_BACK = re.compile(r"(what do you mean|무슨 (뜻|말|의미)\w{0,4}|(是)?什么意思)[?？.\s]*", re.IGNORECASE)


def answer(contract: Contract, words: str, field: str | None = None) -> Contract:
    """`words` is an option's id or the user's own words; `field` a field, a constraint's id, or the pending one."""
    unknown, old = _subject(contract, field)
    chosen = _chosen(words.strip(), unknown)
    if old and old.source == "asked" and same_text(old.text, chosen.text):
        return contract

    for other in contract.closers(unknown.field):
        if other != old and other.source == "inferred":
            contract = _trace_replaced(contract.without_constraint(other.id), other)
    if old:
        contract = _trace_replaced(contract, old)
        if not old.closes and contract.unnamed.get(old.source):
            # A 0.1 file counted it without a name. From here on it has one.
            contract = replace(contract, unnamed={**contract.unnamed, old.source: contract.unnamed[old.source] - 1})
    new = Constraint(
        old.id if old else "",
        "asked",
        chosen.text,
        closes=unknown.field,
        irreversible=unknown.irreversible,
        category=unknown.category or (old.category if old else None),
        check=chosen.check,
    )
    asked = unknown.question.text if unknown.question else unknown.field
    return contract.with_unknown(unknown).with_constraint(new).traced("ask", f"{asked} -> {chosen.text}")


def delegate(contract: Contract, field: str | None = None) -> Contract:
    """The user said "you decide"."""
    unknown, old = _subject(contract, field)
    fix = f"get the user's own choice, and record it with `intent answer {contract.intent} ANSWER`"
    if unknown.irreversible:
        raise Refused(Problem("irreversible_guess", unknown.field, "can't be undone, so can't be delegated", fix))
    if old:
        raise Refused(Problem("settled", unknown.field, f"is settled by {old.id}: {old.text}", f"to change it, {fix}"))
    if unknown.question is None:
        raise Refused(Problem("no_question", unknown.field, "has no recommendation to take", fix))
    return take_recommendation(contract, unknown, unknown.question, "user:delegated")


def take_recommendation(contract: Contract, unknown: Unknown, question: Question, evidence: str) -> Contract:
    option = question.recommendation
    guess = Constraint(
        "", "inferred", option.text, evidence, closes=unknown.field, category=unknown.category, check=option.check
    )
    return contract.with_constraint(guess).traced("ask", f"{question.text} -> {option.text} (recommended)", evidence)


def _subject(contract: Contract, field: str | None) -> tuple[Unknown, Constraint | None]:
    """The unknown that is being answered, and the constraint that the answer replaces."""
    known = [unknown.field for unknown in contract.ledger] + [constraint.id for constraint in contract.constraints]
    field = field or contract.decision.field
    if field is None:
        message = f"is {contract.decision.state}, with no question pending"
        fix = f"say what the answer is about with --field: {', '.join(known) or 'this contract has none'}"
        raise Refused(Problem("no_question", contract.intent, message, fix))
    named = None if contract.unknown(field) else contract.constraint(field)
    if named and not named.closes:
        return unknown_closed_by(named, field), named
    if unknown := contract.unknown(named.closes if named else field):
        return unknown, next(iter(contract.closers(unknown.field)), None)
    close = nearest(field, known)
    fix = f"did you mean `{close}`? " * bool(close) + "What the user adds unasked is an explicit constraint in a draft"
    raise BadInput(Problem("unknown_field", field, f"is no field or constraint of {contract.intent}", fix))


def _chosen(words: str, unknown: Unknown) -> Option:
    if not words:
        raise Refused(Problem("empty_answer", unknown.field, "the answer is empty", "give an option's id, or words"))
    if _ASKS_BACK.fullmatch(words):
        fix = "explain the question in other words, and wait; it stays open at no cost"
        raise Refused(Problem("not_an_answer", unknown.field, "that asks back, and decides nothing", fix))
    options = unknown.question.options if unknown.question else ()
    letter = _OPTION_ID.fullmatch(words)
    for option in options:
        if (letter and letter[1].upper() == option.id) or same_text(option.text.casefold(), words.casefold()):
            return option
    if letter and (options or letter[1].upper() in "ABC"):
        fix = "give " + "".join(f"{option.id}, " for option in options) + "or " * bool(options) + "the user's words"
        raise Refused(Problem("no_such_option", unknown.field, f"has no option {letter[1].upper()}", fix))
    return Option("", words)


def _trace_replaced(contract: Contract, old: Constraint) -> Contract:
    return contract.traced("ask", old.as_replaced, old.evidence)
