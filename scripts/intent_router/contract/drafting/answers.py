"""Record what a person said. Nothing else makes or changes an `asked` constraint."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from intent_router.contract.model import Constraint, Contract, Option, Question, Unknown, same_text, unknown_closed_by
from intent_router.errors import BadInput, Problem, Refused, nearest
from intent_router.workspace.secrets import without_secrets

_OPTION_ID = re.compile(r"(?:option\s+)?\(?([a-z])[).:]?", re.IGNORECASE)
_ASKS_BACK = re.compile(r"(what do you mean|무슨 (뜻|말|의미)\w{0,4}|(是)?什么意思)[?？.\s]*", re.IGNORECASE)


class Reply(NamedTuple):
    """The arguments of `answer`."""

    words: str
    field: str | None = None
    because: str | None = None
    replaces: str | None = None


def answer(
    contract: Contract, words: str, field: str | None = None, because: str | None = None, replaces: str | None = None
) -> Contract:
    """`words` is an option's id or the user's own words. `field` is a field, a question's number or a constraint's id.

    `replaces` is the id of a constraint, which is set aside, or of an earlier decision.
    """
    if not field and len(contract.round) > 1 and any(re.match(rf"\W*{u.number}\b", words) for u in contract.round):
        fix = f"give each answer as --reply FIELD=ANSWER; the fields are {', '.join(contract.decision.round)}"
        raise Refused(Problem("which_question", contract.intent, "that may be a reply to several questions", fix))
    unknown, old = _subject(contract, field)
    chosen = _chosen(words.strip(), unknown)
    replaces = replaces or chosen.replaces
    decision = None if is_constraint_id(replaces) else replaces
    if old and old.source == "asked" and same_text(old.text, chosen.text):
        same = replace(old, because=because or old.because, replaces=decision or old.replaces)
        return _replacing(contract.with_constraint(same), unknown, replaces) if replaces or because else contract

    contract = _replacing(_restoring(contract, unknown), unknown, replaces)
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
        requirement=old.requirement if old else None,
        because=because,
        replaces=decision,
    )
    asked = unknown.question.text if unknown.question else unknown.field
    return contract.with_unknown(unknown).with_constraint(new).traced("ask", f"{asked} -> {chosen.text}")


def without_secret(contract: Contract, reply: Reply) -> tuple[Reply, list[str]]:
    """The field's name tells whether a bare word is a secret."""
    asked = (u.field for u in contract.ledger if reply.field == str(u.number))
    words, told = without_secrets(reply.words, next(asked, reply.field or contract.decision.field or "the answer"))
    because, more = without_secrets(reply.because, "the reason")
    return reply._replace(words=words, because=because), told + more


def delegate(contract: Contract, field: str | None = None) -> Contract:
    """The user said "you decide"."""
    unknown, old = _subject(contract, field)
    fix = f"record the user's own choice with `intent answer {contract.intent} ANSWER --field {unknown.field}`"
    if needs_own_word(unknown):
        why = "can't be undone" if unknown.irreversible else "would replace an earlier decision"
        raise Refused(Problem("irreversible_guess", unknown.field, f"{why}, so can't be delegated", fix))
    if old:
        raise Refused(Problem("settled", unknown.field, f"is settled by {old.id}: {old.text}", f"to change it, {fix}"))
    if unknown.question is None:
        raise Refused(Problem("no_question", unknown.field, "has no recommendation to take", fix))
    if not unknown.shown and unknown.field not in contract.decision.open_fields:
        fix = "wait until it is asked; if the user wants no questions, use `intent emit --unattended`"
        raise Refused(Problem("not_shown", unknown.field, "was never shown to the user", fix))
    return take_recommendation(contract, unknown, unknown.question, "user:delegated")


def accept(contract: Contract, fields: Sequence[str] = ()) -> Contract:
    """The user said "the rest is fine", of these fields or else of every question that was shown."""
    named = {_subject(contract, field)[0].field for field in fields}
    for unknown in contract.open:
        meant = unknown.shown and (unknown.field in named or not named)
        if meant and unknown.question and not needs_own_word(unknown):
            contract = take_recommendation(contract, unknown, unknown.question, "user:delegated")
    return contract


def needs_own_word(unknown: Unknown) -> bool:
    """Whether its recommendation may not be taken for the user."""
    replaces = unknown.question.recommendation.replaces if unknown.question else None
    return unknown.irreversible or bool(replaces and not is_constraint_id(replaces))


def is_constraint_id(id: str | None) -> bool:
    """Any other id that `replaces` holds is an earlier decision's."""
    return bool(re.fullmatch(r"[cr]\d+", id or ""))


def take_recommendation(contract: Contract, unknown: Unknown, question: Question, evidence: str) -> Contract:
    option = question.recommendation
    guess = Constraint(
        "", "inferred", option.text, evidence, closes=unknown.field, category=unknown.category, check=option.check
    )
    contract = _replacing(contract, unknown, option.replaces)
    return contract.with_constraint(guess).traced("ask", f"{question.text} -> {option.text} (recommended)", evidence)


def _replacing(contract: Contract, unknown: Unknown, id: str | None) -> Contract:
    if id is None or not is_constraint_id(id) or contract.set_aside_as(id):
        return contract
    old = contract.constraint(id)
    if old is None or old.source != "explicit" or old.id == unknown.field:
        fix = f"name another requirement; `intent show {contract.intent}` lists them"
        raise Refused(Problem("unknown_constraint", id, "is no requirement that this answer can replace", fix))
    return contract.setting_aside(old, _replaced_by(unknown))


def _restoring(contract: Contract, unknown: Unknown) -> Contract:
    """A change of mind brings back what the earlier answer replaced."""
    for entry in contract.set_aside:
        if entry.reason == _replaced_by(unknown):
            contract = contract.taking_back(entry)
    return contract


def _replaced_by(unknown: Unknown) -> str:
    return f"replaced by the answer on {unknown.field}"


def _subject(contract: Contract, field: str | None) -> tuple[Unknown, Constraint | None]:
    """The unknown that is being answered, and the constraint that the answer replaces."""
    known = [unknown.field for unknown in contract.ledger] + [constraint.id for constraint in contract.constraints]
    field = field or contract.decision.field
    if field is None:
        message = f"is {contract.decision.state}, with no question pending"
        fix = f"say what the answer is about with --field: {', '.join(known) or 'this contract has none'}"
        raise Refused(Problem("no_question", contract.intent, message, fix))
    if not contract.unknown(field):
        field = next((unknown.field for unknown in contract.ledger if str(unknown.number) == field), field)
    named = None if contract.unknown(field) else contract.constraint(field)
    if named and not named.closes:
        return unknown_closed_by(named, named.id), named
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
