"""Decisions as JSON, as text for a person, as Markdown, and as a few lines in another command's output."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from intent_router.cli.command import Result
from intent_router.cli.views.escaping import code, line, markdown
from intent_router.contract.storage.summaries import SUFFIX
from intent_router.decisions.by_words import matching
from intent_router.decisions.index import Index, open_index
from intent_router.decisions.lookup import for_work, in_scope
from intent_router.decisions.model import QUOTED, Decision, as_line, fitting
from intent_router.text.listing import listed
from intent_router.workspace.path_patterns import from_root

if TYPE_CHECKING:  # `probe` loads this module, and has no use for the model.
    from intent_router.contract.model import Contract

ROOM = 2000
_ASK_FIRST = "If the work runs against one, ask before any code: give that option `replaces: ID`."


def as_json(decision: Decision, made: tuple[str, str] | None = None) -> dict[str, Any]:
    who, when = made or (None, None)
    optional = ("question", "because", "request", "check", "replaced_by")
    return {
        **{key: getattr(decision, key) for key in ("id", "text", "kind", "status", "rejected", "governs", "replaces")},
        **{key: getattr(decision, key) or None for key in optional},
        "path": decision.source,
        "whole_project": decision.governs_everything,
        "who": who,
        "when": when,
    }


def as_text(decision: Decision, made: tuple[str, str] | None) -> Iterator[str]:
    status = f"replaced by {decision.replaced_by}" if decision.replaced_by else decision.status
    yield line(f"{decision.id} ({decision.kind}, {status}): {decision.text}")
    details = {
        "asked": decision.question,
        "turned down": " / ".join(decision.rejected),
        "because": decision.because,
        "governs": "the whole project" if decision.governs_everything else listed(decision.governs),
        "check": decision.check,
        "replaces": ", ".join(decision.replaces),
        "recorded by": ", ".join(made or ()),
    }
    yield from (f"  {label}: {line(value)}" for label, value in details.items() if value)


def as_markdown(decisions: Sequence[Decision]) -> Iterator[str]:
    yield from ("## Decisions that stand", "", "Keep to these. If a task runs against one, ask before changing it.", "")
    for decision in decisions:
        parts = [markdown(decision.question), f"**{markdown(decision.text)}**"]
        parts += [f"Because: {markdown(decision.because)}."] if decision.because else []
        parts += [f"Applies to {', '.join(map(code, decision.governs))}."] if decision.governs else []
        parts += [f"Check: {code(decision.check)}."] if decision.check else []
        parts += [f"Status: {markdown(decision.status)}."] if decision.kind == "record" else []
        yield " ".join(filter(None, ["-", *parts, f"({code(decision.id)})"]))


def with_probe(root: Path, request: str, files: Sequence[str], result: Result, room: int) -> Result:
    """A probe's result, with the decisions that bear on its request and on its likeliest files."""
    index = open_index(root)
    if not index.packed:
        return result._replace(data={**result.data, "decisions": []})
    # A file's place in the list is a guess, so its decisions must also share a word with the request.
    worded = {index.decision(match.number).id for match in matching(index, request)}
    nearby = [found.decision for path in files[:3] for found in index.governing(path) if found.decision.id in worded]
    # A saved contract is shown with all its answers, but a replaced one must not be taken for current.
    replaced = {f"intent:{decision.id}" for decision in index.everything() if decision.replaced_by}
    contracts = [
        {**contract, "answers": [answer for answer in contract["answers"] if answer["evidence"] not in replaced]}
        for contract in result.data["contracts"]
    ]
    lines = [text for text in result.text.split("\n") if _answer_on(text) not in replaced]
    current = result._replace(data={**result.data, "contracts": contracts}, text="\n".join(lines))
    return _beside(current, for_work(index, request, nearby), min(room // 4, ROOM))


def with_contract(root: Path, contract: Contract, before: Contract | None, result: Result) -> Result:
    """What `emit` and `answer` print, with the decisions of other work that have just come to bear on the contract."""
    from intent_router.contract.drafting.answers import is_constraint_id  # `probe` does not need it.

    index = open_index(root)

    def bearing(contract: Contract) -> list[Decision]:
        files = [from_root(name) for name in contract.objects if os.path.exists(root / name)]
        words = " ".join([contract.request, *contract.objects])
        return _of_other_work(root, index, contract.intent, words, [*contract.scope.allow, *files])

    options = [option for unknown in contract.ledger if unknown.question for option in unknown.question.options]
    named = [*(option.replaces for option in options), *(c.replaces for c in contract.constraints)]
    to_replace = {id.removeprefix("intent:") for id in named if id}
    known = to_replace | {(c.evidence or "").removeprefix("intent:") for c in contract.constraints}
    known |= {decision.id for decision in bearing(before)} if before else set()
    found = [decision for decision in bearing(contract) if not known & {decision.id, decision.source}]
    wrong = to_replace - {decision.id for decision in index.everything()}
    notes = [
        line(f"note: no decision has the id {id}; `intent why` lists them")
        for id in sorted(wrong)
        if not is_constraint_id(id)
    ]
    result = result._replace(text="\n".join([*notes, result.text]))
    return _beside(result, found, ROOM) if found else result


def for_brief(root: Path, intent: str, words: str, scope: Sequence[str]) -> list[str]:
    """The lines for a worker's brief, which already holds its own contract's decisions."""
    found = _of_other_work(root, open_index(root), intent, words, list(map(from_root, scope)))
    return _listing(found, "Keep to them, and report any clash.", ROOM)[1]


def _of_other_work(root: Path, index: Index, intent: str, request: str, scope: Sequence[str]) -> list[Decision]:
    own = f"/{intent}{SUFFIX}"
    return [d for d in for_work(index, request, in_scope(root, index, scope)) if not d.source.endswith(own)]


def _beside(result: Result, decisions: Sequence[Decision], room: int) -> Result:
    """At the top of the text, but for those that it already shows."""
    shown, _ = _listing(decisions, _ASK_FIRST, room)
    answered = set(map(_answer_on, result.text.split("\n")))
    _, lines = _listing([d for d in decisions if f"intent:{d.id}" not in answered], _ASK_FIRST, room)
    keys = ("id", "text", "question", "rejected", "because", "governs")
    brief = [{key: value for key in keys if (value := getattr(decision, key))} for decision in shown]
    return result._replace(data={**result.data, "decisions": brief}, text="\n".join([*lines, result.text]))


def _listing(decisions: Sequence[Decision], advice: str, room: int) -> tuple[Sequence[Decision], list[str]]:
    """As many as fit in `room` characters, and their lines under a heading."""
    heading = f"Earlier decisions of the user's ({QUOTED}). {advice}"
    lines = fitting((as_line(decision, listed(decision.governs)) for decision in decisions), room - len(heading))
    left = len(decisions) - len(lines)
    more = [f"{left} more: `intent why PATH` or `intent why WORDS`."] if left else []
    return decisions[: len(lines)], [heading, *lines, *more] if lines else []


def _answer_on(text: str) -> str:
    """The pointer on one of the lines in which `probe` shows a saved contract's answers."""
    return text.partition("  answered, ")[2].partition(": ")[0]


def for_reviewer(entry: Mapping[str, str]) -> str:
    """One of the decisions that the gate lists."""
    said = " -> ".join(filter(None, [entry["question"], entry["text"]]))
    if "replaced_by" in entry:
        return f"the decision {entry['id']} ({said}) is replaced by {entry['replaced_by']}: {entry['new_text']}"
    return f"the decision {entry['id']} governs this: {said}"
