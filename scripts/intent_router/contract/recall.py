"""The saved contracts that bear on a request: what `probe` shows before anything else."""

import math
import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.storage.summaries import SUFFIX, saved_names, summaries
from intent_router.text.glossary import english_for
from intent_router.text.words import INSTRUCTION_TERMS, terms
from intent_router.workspace.files import read_text

MOST_RELEVANT = 3

_READ_CHARACTERS = 20_000
_SAID = re.compile(r'^[ -]*"?(request|intent|text|evidence)"?:(.*)|^ *- (?!\w+:)(.*)', re.MULTILINE)
# Two requests that share only these are not about the same thing.
_EMPTY = INSTRUCTION_TERMS | set(terms("get set create file src"))


class Recall(NamedTuple):
    contracts: list[dict[str, Any]]
    lines: list[str]
    failed: list[str]


def recall(root: Path, request: str) -> Recall:
    names = _relevant(root, request[:_READ_CHARACTERS])
    found = Recall([], [], [])
    if names:
        # YAML and the rest are imported only where there is something to show.
        from intent_router.contract.reminder import remind

        found = Recall(*remind(root, names))
    others = [saved.intent for saved in summaries(root) if not saved.finished and saved.intent not in names]
    if others and not names:
        found.lines.append(f"Unfinished contracts on other subjects: {', '.join(others[:MOST_RELEVANT])}")
    return found


def _relevant(root: Path, request: str) -> list[str]:
    texts = {name: read_text(root, f"{INTENT_DIR}/{name}{SUFFIX}") or "" for name in saved_names(root)}
    weights = {
        name: _weights(f"intent: {name}\n{text}")
        for name, text in texts.items()
        if "\nverification_status: superseded" not in text
    }
    wanted = _subjects(request) if weights else set()
    holders = Counter(term for held in weights.values() for term in wanted & held.keys())
    scores = {
        name: sum(held[term] * math.log(1 + len(weights) / holders[term]) for term in sorted(wanted & held.keys()))
        for name, held in weights.items()
    }
    return sorted(filter(scores.get, scores), key=lambda name: -scores[name])[:MOST_RELEVANT]


def _weights(text: str) -> dict[str, int]:
    """A word of the request or the name counts for more than one in a constraint."""
    said = _SAID.findall(text[:_READ_CHARACTERS])
    headline = " ".join(value for key, value, _ in said if key in ("request", "intent"))
    rest = " ".join(value or item for _, value, item in said)
    return dict.fromkeys(_subjects(rest), 1) | dict.fromkeys(_subjects(headline), 3)


def _subjects(text: str) -> set[str]:
    return set(terms(text if text.isascii() else " ".join([text, *english_for(text)]))) - _EMPTY
