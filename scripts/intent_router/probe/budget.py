"""Choose what fits in the output."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

CHARACTERS_PER_TOKEN = 4
DEFAULT_TOKENS = 1500
# Unless more is asked for, the files and findings get this many characters, and a finding that weighs less is left out.
BRIEF_CHARACTERS, MIN_WEIGHT = 2280, 0.5
# A surface's next finding is worth this much of its last, so that no surface crowds out the others.
DECAY = 0.75
# The code itself settles most, so its findings lose less.
DECAYS = {"implementations": 0.96, "config": 0.85, "routes": 0.9, "records": 0.9, "decisions": 0.85, "rules": 0.95}


def priorities(surface: str, weights: Sequence[float]) -> list[float]:
    """One surface's weights, each lowered by the number of its findings that outweigh it."""
    order = sorted(range(len(weights)), key=lambda at: -weights[at])
    places = {at: place for place, at in enumerate(order)}
    return [weight * DECAYS.get(surface, DECAY) ** places[at] for at, weight in enumerate(weights)]


def fitting(items: Iterable[tuple[float, T]], cost: Callable[[T], int], room: int) -> list[T]:
    """The items of highest priority that fit, in the order given."""
    rows, kept = list(items), []
    for at in sorted(range(len(rows)), key=lambda at: -rows[at][0]):
        if (size := cost(rows[at][1])) <= room:
            room -= size
            kept.append(at)
    return [rows[at][1] for at in sorted(kept)]
