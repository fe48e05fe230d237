"""The search behind `none:<word>,<word>`. `probe` and `emit` must agree on what an absence is."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from intent_router.workspace.files import read_text, split_lines
from intent_router.workspace.pointers import Place
from intent_router.workspace.secrets import redact


class Hit(NamedTuple):
    word: str
    place: Place
    line: str


def word_pattern(word: str) -> re.Pattern[str]:
    """`rate-limit` is in `rateLimiter` and `API_RATE_LIMIT`; `rate` is not in `generate`."""
    parts = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", word))
    if not parts or not word.isascii() or not word[-1].isalnum():
        return re.compile(re.escape(word), re.IGNORECASE)
    start = r"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]))"
    return re.compile(f"{start}(?i:{'[ ._/-]?'.join(parts)})")


def first_hit(root: Path, paths: Iterable[str], words: Sequence[str]) -> Hit | None:
    """The first of these files whose name or text has one of the words."""
    patterns = {word: word_pattern(word) for word in words}
    # Most files lack even the word's first letters, and `in` is many times quicker than the pattern.
    openings = {word: re.split(r"(?<=[a-z])(?=[A-Z])|(?<=.)[\W_]", word)[0].lower().lstrip("@._-") for word in words}
    for path in paths:
        text = read_text(root, path) or ""
        lowered = text.lower()
        for word, pattern in patterns.items():
            if openings[word] in lowered and (found := pattern.search(shown := redact(text))):
                number = shown.count("\n", 0, found.start()) + 1
                return Hit(word, Place(path, number), split_lines(shown)[number - 1].strip())
            if pattern.search(path) and (root / path).exists():
                return Hit(word, Place(path), "")
    return None
