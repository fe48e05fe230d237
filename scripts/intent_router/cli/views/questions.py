"""The questions that are before the user: for the agent that asks them, and as a comment on the ticket."""

import shlex
from collections.abc import Iterator

from intent_router.cli.views.escaping import line, markdown
from intent_router.contract.drafting.answers import needs_own_word
from intent_router.contract.drafting.draft import LEFT_OPEN
from intent_router.contract.model import Contract, Unknown


def to_ask(contract: Contract) -> Iterator[str]:
    for unknown in contract.round:
        marks = filter(None, [unknown.field, unknown.issue, "irreversible" * unknown.irreversible])
        if question := unknown.question:
            count = f"{unknown.number or contract.questions_spent} of at most {contract.ask_budget}"
            yield line(f"question {count} ({', '.join(marks)}): {question.text}")
            if unknown.about:
                yield f'   about: "{line(unknown.about)}"'
            if question.why_human != LEFT_OPEN:
                yield f"   why you: {line(question.why_human)}"
            for option in question.options:
                yield f"   {option.id}. {line(option.text)}" + " (recommended)" * (option.id == question.recommended)
    if waiting := len(contract.waiting):
        beyond = waiting - (contract.ask_budget - contract.questions_spent)
        over = f", {beyond} of them beyond the budget" if beyond > 0 else ""
        yield f"{waiting} more {'question waits' if waiting == 1 else 'questions wait'}{over}; tell the user so."
    yield _how_to_record(contract)


def as_comment(contract: Contract, questions: list[Unknown]) -> Iterator[str]:
    yield f"Before work starts on “{markdown(contract.request)}”, please settle the following."
    for unknown in questions:
        if question := unknown.question:
            final = " **This can't be undone, so it needs your own answer.**" * unknown.irreversible
            yield from ("", f"**{_label(unknown)}.** {markdown(question.text)}{final}", "")
            if unknown.about:
                yield from (f"> {markdown(unknown.about)}", "")
            for option in question.options:
                yield f"- {option.id}: {markdown(option.text)}" + " (recommended)" * (option.id == question.recommended)
    rest = " “The rest is fine” takes the recommendations." * (not all(map(needs_own_word, questions)))
    yield from ("", f"Reply with a letter or your own words for each, such as “{_label(questions[0])} B”.{rest}")


def _label(unknown: Unknown) -> str:
    return markdown(str(unknown.number or unknown.field))


def _how_to_record(contract: Contract) -> str:
    command, first = f"intent answer {contract.intent}", contract.round[0]
    if len(contract.round) == 1:
        delegate = "" if needs_own_word(first) else ', with `--delegate` in place of ANSWER on "you decide"'
        return (
            f"Next: ask the user this, and wait. Then `{command} ANSWER --field {_argument(first.field)}`"
            f"{delegate}; for an answer that brings something new, a draft with `answers`."
        )
    # Without the fields, a second run would accept the questions that the first run brought up.
    fields = "".join(f" --field {unknown.number}" for unknown in contract.round) if contract.waiting else ""
    return (
        f"Next: ask the user all of these in one message, and wait. Then `{command} --reply "
        f"{_argument(first.field)}=ANSWER`, with a `--reply` for each answer, and `--accept{fields}` if they leave "
        "the rest to you; or a draft with `answers`."
    )


def _argument(field: str) -> str:
    return line(shlex.quote(field))
