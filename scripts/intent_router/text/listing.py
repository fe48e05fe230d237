"""Long lists and names, cut short for a line of output."""

from collections.abc import Sequence


def listed(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def tidy(text: str, limit: int = 64) -> str:
    """A name from a file that anyone may have written, as one short line."""
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text[: 4 * limit]).split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"
