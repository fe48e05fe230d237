"""A pull request's description, for a reviewer who has never heard of this tool."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from intent_router.cli.command import Result
from intent_router.cli.views.escaping import code, line, prose, public
from intent_router.contract.existing_tests.comparison import describe
from intent_router.contract.freshness import out_of_date
from intent_router.contract.model import Constraint, Contract, Judgement
from intent_router.decisions.index import open_index
from intent_router.workspace.pointers import decode

_TITLES = {
    "explicit": "Requirements",
    "asked": "Decided by the author",
    "inferred": "Assumed",
    "probed": "Taken from the existing code",
}
_MOST_FILES = 30
_ISSUE = r"(?:[\w.-]+/[\w.-]+)?#\d+|https?://[\w./-]+/issues/\d+"


def result(root: Path, contract: Contract) -> Result:
    earlier = {decision.id: decision.text for decision in open_index(root).everything()}
    text = description(contract, earlier, out_of_date(root, contract))
    return Result({"title": line(public(contract.request)), "description": text}, text)


def description(contract: Contract, replaced: Mapping[str, str], changed_since: Sequence[str]) -> str:
    """`replaced` has each earlier decision's text by its id; `changed_since`, the files edited after the checks."""
    verification = contract.verification
    results = {result.constraint: result for result in verification.results} if verification else {}
    demands = [constraint for constraint in contract.constraints if not constraint.fact]
    files = [code(decode(path)) for path in verification.delivered] if verification else []
    sections = {
        title: [_checked(contract, c, results.get(c.id)) for c in demands if c.source == source]
        for source, title in _TITLES.items()
    }
    sections |= {
        "Not verified": list(_not_verified(contract, demands, results, changed_since)),
        "Left out or changed on the way": list(_departures(contract)),
        "Earlier decisions replaced": [
            f"{prose(replaced[c.replaces])} → {prose(c.text)}"
            for c in contract.constraints
            if c.replaces and c.replaces in replaced
        ],
        "Files": files[:_MOST_FILES] + [f"and {len(files) - _MOST_FILES} more"] * (len(files) > _MOST_FILES),
    }
    parts = [prose(contract.request), *_ticket(contract)]
    parts += [f"## {title}\n\n{_bullets(items)}" for title, items in sections.items() if items]
    return "\n\n".join(parts)


def _ticket(contract: Contract) -> Iterator[str]:
    """Only finished work closes its ticket."""
    if contract.ticket and (ref := contract.ticket.ref):
        ref = f"#{ref}" if ref.isdecimal() else ref
        verb = "Closes" if contract.status == "verified" else "Part of"
        yield f"{verb} {ref if re.fullmatch(_ISSUE, ref) else prose(ref)}"


def _checked(contract: Contract, constraint: Constraint, result: Judgement | None) -> str:
    text, unknown = prose(constraint.text), contract.unknown(constraint.closes)
    if unknown and unknown.question and constraint.source != "probed":
        text = f"{prose(unknown.question.text)} **{text}**"
    if constraint.because:
        text += f" (reason: {prose(constraint.because)})"
    if not result or result.verdict != "met":
        return f"[ ] {text}"
    if result.by != "command":
        where = f"see {code(decode(result.pointer))}; " if result.pointer else ""
        return f"[x] {text} — {where}checked by reading only"
    passed_before = constraint.before and constraint.before.outcome == "passed"
    before = ", as it did before" if passed_before else ", and did not before" if constraint.before else ""
    return f"[x] {text} — {code(constraint.check or '')} passes{before}"


def _not_verified(
    contract: Contract, demands: Sequence[Constraint], results: Mapping[str, Judgement], changed_since: Sequence[str]
) -> Iterator[str]:
    for unknown in contract.open:
        yield f"Still to decide: {prose(unknown.question.text if unknown.question else unknown.note or unknown.field)}"
    if not contract.verification:
        yield "None of this has been checked yet."
        return
    if contract.verification.status != "verified":
        yield "**The last check of this work failed.**"
        # Reasons about single requirements follow, in the requirements' own words.
        yield from (prose(reason) for reason in contract.verification.reasons if not re.match(r"c\d+\b", reason))
    for constraint in demands:
        result = results.get(constraint.id)
        if not result or result.verdict != "met":
            state = "Not met" if result and result.verdict == "not_met" else "Not checked"
            yield f"{state}: {prose(constraint.text)}" + (f" ({prose(result.note)})" if result and result.note else "")
    if changed_since:
        yield f"Edited after the checks ran: {', '.join(map(code, changed_since[:_MOST_FILES]))}"


def _departures(contract: Contract) -> Iterator[str]:
    yield from (f"Left out: {prose(entry.text)} ({prose(entry.reason)})" for entry in contract.set_aside)
    texts = {constraint.id: f"“{constraint.text}”" for constraint in contract.constraints}
    for amendment in contract.amendments:
        if not (id := re.match(r"c\d+\b", amendment)):
            yield prose(amendment)
        elif not contract.set_aside_as(id[0]):
            yield prose(texts.get(id[0], "A requirement") + amendment[id.end() :])
    for changed in contract.verification.tests if contract.verification else ():
        yield f"Tests {prose(describe(replace(changed, called_for=False)))}"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
