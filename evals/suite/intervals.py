"""Counts as rates, with the uncertainty that a small sample leaves."""

import math

Z_95 = 1.959964


def wilson(hits: int, total: int) -> tuple[float, float]:
    """The 95% Wilson score interval. With no sample, anything is possible."""
    if not total:
        return 0.0, 1.0
    centre = hits + Z_95**2 / 2
    spread = Z_95 * math.sqrt(hits * (total - hits) / total + Z_95**2 / 4)
    scale = total + Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def rate(hits: int, total: int) -> str:
    """Such as `8 of 10 (80%; 49-94%)`."""
    if not total:
        return "not measured"
    low, high = wilson(hits, total)
    return f"{hits} of {total} ({hits / total:.0%}; {low * 100:.0f}-{high:.0%})"
