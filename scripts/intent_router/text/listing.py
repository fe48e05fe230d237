"""Long lists, cut short for a line of output."""

from collections.abc import Sequence


def listed(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
