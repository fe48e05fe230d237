"""Find quoted text in lines, whatever its spacing."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from heapq import nlargest
from itertools import accumulate

from intent_router.text.words import tokens
from intent_router.workspace.secrets import redact

Span = tuple[int, int]

SHOWN_CHARACTERS = 160
_LONGEST_CUT = 2000


def spans(lines: Sequence[str], quote: str) -> list[Span]:
    """The first and last line of each place where the quote stands. `…` in it stands for a cut."""
    found = _spans(lines, quote)
    return found or _spans(redact("\n".join(lines)).split("\n"), quote)  # As `probe` showed it.


def closest(lines: Sequence[str], quote: str) -> tuple[int, str] | None:
    """The line that a quote most resembles, with its number, safe to show."""
    wanted = set(tokens(quote[:500]))
    shown = {number: line.strip()[:500] for number, line in enumerate(lines, 1) if line.strip()}
    shortlist = nlargest(200, shown, key=lambda number: len(wanted.intersection(tokens(shown[number]))))

    def likeness(number: int) -> float:
        matcher = SequenceMatcher(None, quote[:500].casefold(), shown[number].casefold())
        return matcher.ratio() + matcher.find_longest_match().size / len(quote[:500])

    best = max(shortlist, key=likeness, default=None)
    return (best, excerpt(shown[best])) if best else None


def excerpt(line: str) -> str:
    line = " ".join(redact(line).split())
    return line if len(line) <= SHOWN_CHARACTERS else f"{line[:SHOWN_CHARACTERS]}…"


def _spans(lines: Sequence[str], quote: str) -> list[Span]:
    squeezed = [f"{text} " if (text := " ".join(line.split())) else "" for line in lines]
    text, starts = "".join(squeezed), [0, *accumulate(map(len, squeezed))]
    whole = " ".join(quote.split())
    pieces = [piece.strip() for piece in re.split(r"…|\.\.\.", whole) if piece.strip()]
    found = _offsets(text, [whole]) or (_offsets(text, pieces) if pieces else [])
    return [(bisect_right(starts, start), bisect_right(starts, end - 1)) for start, end in found]


def _offsets(text: str, pieces: list[str]) -> list[Span]:
    found = []
    for opening in re.finditer(re.escape(pieces[0]), text):
        end = opening.end()
        for piece in pieces[1:]:
            at = text.find(piece, end, end + _LONGEST_CUT + len(piece))
            if at < 0:
                break
            end = at + len(piece)
        else:
            found.append((opening.start(), end))
    return found
