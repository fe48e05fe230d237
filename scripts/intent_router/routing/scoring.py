"""One list of candidates: the points of an entry's triggers, plus points for how well its text matches."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from intent_router.routing.catalogue import Catalogue
from intent_router.routing.matching import Match, matches, probabilities
from intent_router.routing.subjects import LANGUAGE
from intent_router.routing.triggers import DEFAULT_WEIGHTS, Reason, action_points, domain_points
from intent_router.routing.wording import Wording

# From the chance of being right to points. Each kind reaches its default threshold for `execute` at the same chance.
_SCALES = {
    "agent": ((0, 0), (0.1, 30), (0.45, 60), (0.55, 70), (0.75, 90), (1, 100)),
    "skill": ((0, 0), (0.1, 30), (0.45, 60), (0.75, 70), (1, 100)),
}
# The most that a request with no domain ("review the code") gives an entry whose name says something else.
GENERIC_POINTS = 25
STACK_ODDS = 3.0
TWIN_LIKENESS = 0.6


class Candidate(NamedTuple):
    name: str
    kind: str
    confidence: int
    reasons: list[str]
    call: str
    routing_rule: str = ""
    # Before the cap at 100.
    points: float = 0


def ranked(
    wording: Wording,
    catalogue: Catalogue,
    actions: Mapping[str, str],
    *,
    generic: bool,
    recent: str | None,
    stack: Sequence[str],
) -> list[Candidate]:
    """Every entry that has points, best first."""
    reasons: dict[int, list[Reason]] = {}
    rules: dict[int, str] = {}
    bonus: dict[int, int] = {}
    for trigger in catalogue.triggers:
        bonus[trigger.entry] = trigger.weights["context"]
        found = domain_points(trigger, wording)
        # A verb counts only beside domain evidence: alone it would give every reviewer the same 40.
        found += action_points(trigger, actions) if found else []
        if _total(found) > _total(reasons.get(trigger.entry, [])):
            reasons[trigger.entry], rules[trigger.entry] = found, trigger.rule
    chances: dict[int, float] = {}
    for match, chance in _text_chances(wording, catalogue, stack):
        chances[match.entry] = chance
        points = text_points(chance, catalogue.entries[match.entry].kind)
        if points := min(points, GENERIC_POINTS) if generic and not match.by_name else points:
            words = ", ".join(f'"{word}"' for word in match.words)
            reason = f"its description matches {words}" if words else "its instructions match"
            reasons.setdefault(match.entry, []).append((points, reason))
    candidates = []
    for number, found in reasons.items():
        entry = catalogue.entries[number]
        if recent in (entry.name, entry.call):
            found.append((bonus.get(number, DEFAULT_WEIGHTS["context"]), "it took the last request"))
        total = _total(found)
        exact = total + chances.get(number, 0)
        candidate = Candidate(
            entry.name, entry.kind, min(100, total), worded(found), entry.call, rules.get(number, ""), exact
        )
        # Among those at the cap, the one named after the request's technology goes before a generalist.
        named = total >= 100 and not set(wording.subjects).isdisjoint(catalogue.index.profile(number)[0])
        candidates.append(((candidate.confidence, named, exact), candidate))
    return [candidate for _, candidate in sorted(candidates, key=lambda pair: pair[0], reverse=True)]


def text_points(chance: float, kind: str) -> int:
    scale = _SCALES[kind]
    (low, least), (high, most) = next(pair for pair in pairwise(scale) if pair[1][0] >= min(chance, 1))
    return int(least + (most - least) * (chance - low) / (high - low))


def worded(reasons: Sequence[Reason]) -> list[str]:
    return [f"{reason} +{points}" for points, reason in reasons]


def _text_chances(wording: Wording, catalogue: Catalogue, stack: Sequence[str]) -> list[tuple[Match, float]]:
    found = matches(wording, catalogue.index)
    chances = probabilities(found)
    if not found:
        return []
    profiles = [catalogue.index.profile(match.entry) for match in found]
    if stack and not wording.subjects:
        # The project's own technology moves the odds among the entries, not the odds that any of them fits.
        ours = LANGUAGE.keys() & set(stack)
        moved = [chance * (STACK_ODDS if ours & set(p[0]) else 1) for chance, p in zip(chances, profiles, strict=True)]
        chances = [chance * sum(chances) / (sum(moved) or 1) for chance in moved]
    # Collections hold one agent several times. Its copies are not rivals, so the first gets their share.
    best = chances.index(max(chances))
    twins = [at for at, profile in enumerate(profiles) if at == best or _are_twins(profile, profiles[best])]
    chances[best] = sum(chances[at] for at in twins)
    return list(zip(found, chances, strict=True))


def _are_twins(one: list[list[str]], other: list[list[str]]) -> bool:
    """Nearly one description under names that end alike: `debugger` and `unit-testing-debugger`."""
    first, second = set(one[1]), set(other[1])
    return one[0][-1:] == other[0][-1:] and len(first & second) > TWIN_LIKENESS * len(first | second)


def _total(reasons: Sequence[Reason]) -> int:
    return sum(points for points, _ in reasons)
