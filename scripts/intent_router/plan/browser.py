"""Tasks that change what a browser shows: which they are, what to check, and how the result is recorded."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from intent_router.errors import BadInput, Problem
from intent_router.plan.model import Task
from intent_router.workspace.files import read_text
from intent_router.workspace.secrets import redact

QUALITY_FILES = (".intent/quality.md", ".godag/quality.md")

_SUFFIXES = "tsx jsx vue svelte astro html htm css scss sass less erb hbs ejs pug twig jinja cshtml razor blade.php"
_FOLDERS = "components pages forms ui frontend layouts styles"
_NEVER_SHOWN = re.compile(r"(?:^|/)(?:tests?|__tests__|e2e|pages/api)(?:/|$)|\.(?:test|spec)\.|\.(?:md|go|rs|java|py)$")
_RESULT = re.compile(r"(pass|fail)(?:ed)?\b", re.IGNORECASE)
_RESULT_LINE = re.compile(r"^[ \t]*browser: *((?:pass|fail)(?:ed)?\b.*)", re.IGNORECASE | re.MULTILINE)


class Quality(NamedTuple):
    path: str
    text: str


class Seen(NamedTuple):
    passed: bool
    text: str


def touches_interface(task: Task) -> bool:
    return task.type == "implement" and any(_is_shown(entry.lower().replace("\\", "/")) for entry in task.scope)


def project_defaults(root: Path) -> Quality | None:
    texts = (Quality(path, redact(read_text(root, path) or "").strip()) for path in QUALITY_FILES)
    return next((quality for quality in texts if quality.text), None)


def steps(acceptance: Any) -> Iterator[str]:
    """A `browser_acceptance` of any shape, one step a line."""
    if acceptance is True:
        yield "the changed interface works, and meets the project's defaults"
    elif isinstance(acceptance, dict):
        yield from (f"{key}: {step}" for key, value in acceptance.items() for step in steps(value))
    elif isinstance(acceptance, list):
        yield from ("; ".join(steps(item)) for item in acceptance)
    elif acceptance:
        yield acceptance


def result_from(option: str | None, summary: str) -> Seen | None:
    """From `--browser`, or else from the `browser:` line of a worker's result that was passed on whole."""
    line = _RESULT_LINE.search(summary)
    text = option or (line[1] if line else None)
    if text is None:
        return None
    if not (outcome := _RESULT.match(text)):
        fix = "write 'passed: what was seen' or 'failed: what was seen'"
        raise BadInput(Problem("usage", "--browser", "does not say how the check ended", fix))
    return Seen(outcome[1].lower() == "pass", text.strip())


def _is_shown(entry: str) -> bool:
    by_suffix = entry.endswith(tuple(f".{suffix}" for suffix in _SUFFIXES.split()))
    return (by_suffix or not set(_FOLDERS.split()).isdisjoint(entry.split("/"))) and not _NEVER_SHOWN.search(entry)
