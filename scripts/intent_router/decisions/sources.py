"""Read the decisions in one file of `.intent/`: a stated rule, or a contract of any version."""

import os
from collections.abc import Iterator
from pathlib import Path

from intent_router.contract.model import Constraint, Contract, same_text
from intent_router.contract.storage.spec import MAX_SPEC_BYTES, parse_spec
from intent_router.decisions.model import RULES_FOLDER, Anchor, Decision
from intent_router.decisions.rules import parse_rule
from intent_router.errors import Problem, Refused
from intent_router.workspace.files import read_saved
from intent_router.workspace.path_patterns import from_root
from intent_router.workspace.pointers import decode, parse_place, scheme_of
from intent_router.workspace.secrets import redact

_CLOSED = "closed: "


def read(root: Path, path: str) -> list[Decision]:
    return parse(root, path, read_saved(root, path, MAX_SPEC_BYTES))


def parse(root: Path, path: str, text: str) -> list[Decision]:
    if path.startswith(f"{RULES_FOLDER}/"):
        return [_without_secrets(parse_rule(text, path))]
    try:
        # Checking against the schema would take ten times as long, and `intent check` does that.
        contract = parse_spec(text, path, validate=False).contract
        return [_without_secrets(decision) for decision in _of_contract(root, contract, path)]
    except (AttributeError, TypeError) as error:
        raise Refused(Problem("not_a_spec", path, "is not a valid spec", f"run `intent validate {path}`")) from error


def _of_contract(root: Path, contract: Contract, path: str) -> Iterator[Decision]:
    closings = [step.detail.removeprefix(_CLOSED) for step in contract.trace if step.detail.startswith(_CLOSED)]
    for constraint in contract.constraints:
        if not constraint.is_decision:
            continue
        decision = Decision(
            f"{contract.intent}#{constraint.id}",
            "rule",
            constraint.text,
            path,
            because=constraint.because or "",
            applies=tuple(constraint.applies),
            check=constraint.check or "",
            subject=f"{contract.intent} {constraint.closes or constraint.text}",
            in_unfinished_contract=not contract.finished,
        )
        if constraint.source == "asked":
            unknown = contract.unknown(constraint.closes)
            options = unknown.question.options if unknown and unknown.question else ()
            decision = _anchored(root, contract, constraint, decision)._replace(
                kind="answer",
                question=contract.question_of(constraint),
                rejected=tuple(option.text for option in options if not same_text(option.text, constraint.text)),
                because=constraint.because or "; ".join(closings),
                request=contract.request,
                replaces=(constraint.replaces.removeprefix("intent:"),) if constraint.replaces else (),
            )
        yield decision


def _anchored(root: Path, contract: Contract, answer: Constraint, decision: Decision) -> Decision:
    """An answer governs the lines that met it and its contract's evidence. With no such verdict, the work's files."""
    verification = contract.verification
    own = [result for result in verification.results if result.constraint == answer.id] if verification else []
    met = [anchor for result in own for anchor in _anchor(result.pointer, result.pin)]
    evidence = [anchor for c in contract.constraints for anchor in _anchor(c.evidence, c.pin)]
    files: list[str] = []
    if not met:
        named = [path for path in (*contract.objects, *contract.scope.allow) if os.path.isfile(root / path)]
        files = list(map(decode, verification.delivered)) if verification and verification.delivered else named
    anchors = tuple(dict.fromkeys([*met, *evidence]))
    applies = tuple(dict.fromkeys(map(from_root, files)))
    return decision._replace(anchors=anchors, applies=applies if applies or anchors else contract.scope.allow)


def _anchor(token: str | None, pin: str | None) -> list[Anchor]:
    if not token or scheme_of(token):
        return []
    path, first, last, _ = parse_place(token)
    return [(path, first or 0, last or first or 0, pin or "")]


def _without_secrets(decision: Decision) -> Decision:
    return decision._replace(
        text=redact(decision.text),
        question=redact(decision.question),
        rejected=tuple(map(redact, decision.rejected)),
        because=redact(decision.because),
        request=redact(decision.request),
    )
