"""What an agent must know of a saved contract before it probes: its state, its answers, its stale evidence."""

from pathlib import Path
from typing import Any

from intent_router.contract.evidence.quotes import excerpt
from intent_router.contract.freshness import Reviewer
from intent_router.contract.model import Contract
from intent_router.contract.storage import store
from intent_router.errors import IntentError

MOST_ANSWERS = 6
MOST_STALE = 3


def remind(root: Path, names: list[str]) -> tuple[list[dict[str, Any]], list[str], list[str]]:
    """Each contract as JSON, all of them as lines of text, and why any could not be read."""
    reviewer = Reviewer(root)
    entries, failed = [], []
    for name in names:
        try:
            if spec := store.find(root, name, validate=False):
                entries.append(_entry(spec.contract, reviewer))
        except IntentError as error:
            failed.append(f"{error.problems[0].where}: {error.problems[0].message}")
        except (AttributeError, TypeError):
            failed.append(f"{store.path_of(name)}: is not a valid spec; `intent validate` says why")
    return entries, [line for entry in entries for line in _lines(entry)], failed


def _entry(contract: Contract, reviewer: Reviewer) -> dict[str, Any]:
    answers = [
        {
            "evidence": f"intent:{contract.intent}#{answer.id}",
            "field": answer.closes,
            "question": excerpt(contract.question_of(answer)),
            "text": excerpt(answer.text),
        }
        for answer in contract.answers[-MOST_ANSWERS:]
    ]
    stale = [found for found in reviewer.review(contract) if found.stale and not (found.own and contract.finished)]
    return {
        "intent": contract.intent,
        "state": contract.decision.state,
        "status": contract.status,
        "request": excerpt(contract.request),
        "answers": answers,
        "open": [unknown.field for unknown in contract.open],
        "stale": [
            {"constraint": f.constraint.id, "evidence": f.constraint.evidence, "status": f.status, "note": str(f)}
            for f in stale[:MOST_STALE]
        ],
    }


def _lines(entry: dict[str, Any]) -> list[str]:
    state = entry["state"] + (", verified" if entry["status"] == "verified" else "")
    lines = [f'Saved contract {entry["intent"]} ({state}): "{entry["request"]}"; `intent show {entry["intent"]}`']
    lines += [f"  answered, {a['evidence']}: {a['question']} -> {a['text']}" for a in entry["answers"]]
    lines += [f"  still open: {', '.join(entry['open'])}"] if entry["open"] else []
    return lines + [f"  {stale['constraint']} {stale['note']}" for stale in entry["stale"]]
