"""The saved contracts that bear on a request: what `probe` shows before anything else."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.storage.summaries import SUFFIX, saved_names, summaries
from intent_router.text.likeness import READ_CHARACTERS, Collection, weighted
from intent_router.workspace.files import read_text

MOST_RELEVANT = 3
MIN_SCORE = 0.2

_SAID = re.compile(r'^[ -]*"?(request|intent|text|evidence)"?:(.*)|^ *- (?!\w+:)(.*)', re.MULTILINE)


class Recall(NamedTuple):
    contracts: list[dict[str, Any]]
    lines: list[str]
    failed: list[str]


def recall(root: Path, request: str) -> Recall:
    names = _relevant(root, request)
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
    names = [name for name, text in texts.items() if "\nverification_status: superseded" not in text]
    words = {number: _words(f"intent: {name}\n{texts[name]}") for number, name in enumerate(names)}
    found = Collection.of(words).matches(request) if names else []
    return [names[match.number] for match in found if match.score >= MIN_SCORE][:MOST_RELEVANT]


def _words(text: str) -> dict[str, float]:
    """A word of the request or the name counts for more than one in a constraint."""
    said = _SAID.findall(text[:READ_CHARACTERS])
    headline = " ".join(value for key, value, _ in said if key in ("request", "intent"))
    return weighted((headline, 1), (" ".join(value or item for _, value, item in said), 0.3))
