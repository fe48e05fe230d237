"""What a surface reports."""

from typing import NamedTuple

from intent_router.text.listing import listed

EXCERPT_CHARACTERS = 100
# For a record or a paragraph, which the reader can't open at a line.
LONG_EXCERPT = 260
LONG_FOLDER = 40
CUT = "…"


class Finding(NamedTuple):
    """`excerpt` is the workspace's own text; `note` is what we derive. `weight`, 0 to 1, decides what fits."""

    evidence: str
    excerpt: str
    note: str = ""
    weight: float = 0.5


class Failure(NamedTuple):
    """Part of a surface could not be read, so its silence proves nothing."""

    error: str


def one_line(text: str, limit: int = EXCERPT_CHARACTERS, focus: str = "") -> str:
    """Text that can't pass for another line of the output, cut to the limit around `focus`."""
    text = " ".join(text.split())
    at = text.lower().find(focus.lower())
    start = at - limit // 3 if len(text) > limit and at + len(focus) > limit - 10 else 0
    shown = text[max(start, 0) :][: limit + 1]
    # A terminal would act on a control character, and dropping one would change the quotation.
    end = next((at for at, letter in enumerate(shown) if not letter.isprintable()), limit)
    return (CUT if start > 0 else "") + shown[:end].rstrip() + (CUT if len(shown) > end else "")


def listed_paths(paths: list[str], beside: str, most: int = 3) -> str:
    """In a deep folder, as on the JVM, a neighbour of the file that was just cited goes by its name."""
    folder = beside.rpartition("/")[0]
    neighbours = {path for path in paths[:most] if path.rpartition("/")[0] == folder and len(folder) > LONG_FOLDER}
    return listed([path.rpartition("/")[2] if path in neighbours else path for path in paths], most)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
