"""One list of candidates: the points of an entry's triggers, plus points for how well its text matches."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from intent_router.routing.classify.wording import Wording
from intent_router.routing.inventory.catalogue import Catalogue
from intent_router.routing.inventory.text_index import Index
from intent_router.routing.inventory.triggers import (
    DEFAULT_WEIGHTS,
    Reason,
    Trigger,
    action_points,
    domain_points,
    other_spellings,
)
from intent_router.routing.selection.text_match import Match, matches, probabilities
from intent_router.stacks.technologies import LANGUAGE

# From the chance of being right to points. Each kind reaches its default threshold for `execute` at the same chance.
_SCALES = {
    "agent": ((0, 0), (0.1, 30), (0.35, 60), (0.45, 69), (0.55, 90), (1, 100)),
    "skill": ((0, 0), (0.1, 30), (0.35, 60), (0.45, 69), (0.55, 70), (1, 100)),
}
# Under this, an entry is no match at all.
FLOOR = 30
# Words alone can't tell close relatives apart, so text executes only this far ahead of every rival's BM25F score.
CLEAR_LEAD = 0.25
UNSURE_CHANCE = 0.52
# The most for a specialist in a technology that neither request nor project names. Several keep their order.
STRANGER_CHANCE = 0.35
# The most that a request with no domain ("review the code") gives an entry whose name says something else.
GENERIC_POINTS = 25
# Among those at the cap, one named after the request's technology goes before a generalist.
NAMESAKE = 100
STACK_ODDS = 3.0
TWIN_LIKENESS = 0.6


class Candidate(NamedTuple):
    name: str
    kind: str
    confidence: int
    reasons: list[str]
    call: str
    routing_rule: str = ""
    # The confidence before its cap at 100, which orders those that reach it.
    strength: float = 0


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
    triggered = _triggered(wording, catalogue.triggers, actions)
    texts = {match.entry: (match, chance) for match, chance in _text_chances(wording, catalogue.index, stack)}
    bonuses = {trigger.entry: trigger.weights["context"] for trigger in catalogue.triggers}
    candidates = []
    for number in dict.fromkeys([*triggered, *texts]):
        entry = catalogue.entry(number)
        reasons, rule = triggered.get(number, ([], ""))
        match, chance = texts.get(number, (None, 0.0))
        reasons += _text_reasons(match, text_points(chance, entry.kind), generic) if match else []
        if match and (subject := _specialty(match, wording, catalogue.index)) and _total(reasons) < FLOOR:
            reasons.append((FLOOR - _total(reasons), f"it is named after {subject}"))
        if not reasons:
            continue
        if recent in (entry.name, entry.call):
            reasons.append((bonuses.get(number, DEFAULT_WEIGHTS["context"]), "it took the last request"))
        total = _total(reasons)
        named = total >= 100 and not set(wording.subjects).isdisjoint(catalogue.index.profile(number)[0])
        strength = total + chance + NAMESAKE * named
        candidates.append(
            Candidate(entry.name, entry.kind, min(100, total), worded(reasons), entry.call, rule, strength)
        )
    return sorted(candidates, key=lambda candidate: candidate.strength, reverse=True)


def text_points(chance: float, kind: str) -> int:
    scale = _SCALES[kind]
    (low, least), (high, most) = next(pair for pair in pairwise(scale) if pair[1][0] >= min(chance, 1))
    return int(least + (most - least) * (chance - low) / (high - low))


def worded(reasons: Sequence[Reason]) -> list[str]:
    return [f"{reason} +{points}" for points, reason in reasons]


def _triggered(
    wording: Wording, triggers: Sequence[Trigger], actions: Mapping[str, str]
) -> dict[int, tuple[list[Reason], str]]:
    """For each entry, the points and the rule of the best of its triggers."""
    best: dict[int, tuple[list[Reason], str]] = {}
    spellings = other_spellings(wording) if triggers else {}
    for trigger in triggers:
        # A verb counts only beside domain evidence: alone it would give every reviewer the same 40.
        if reasons := domain_points(trigger, wording, spellings):
            reasons += action_points(trigger, actions)
            if trigger.entry not in best or _total(reasons) > _total(best[trigger.entry][0]):
                best[trigger.entry] = reasons, trigger.rule
    return best


def _text_reasons(match: Match, points: int, generic: bool) -> list[Reason]:
    points = min(points, GENERIC_POINTS) if generic and not match.by_name else points
    words = ", ".join(f'"{word}"' for word in match.words)
    return [(points, f"its description matches {words}" if words else "its instructions match")] if points else []


def _specialty(match: Match, wording: Wording, index: Index) -> str | None:
    """The request's technology, if that is all that an entry's name says: `python-expert` is never no match for it."""
    named = (term for term in index.profile(match.entry)[0] if term in wording.subjects)
    return next(named, None) if match.features["whole_name"] and not match.disclaimed else None


def _text_chances(wording: Wording, index: Index, stack: Sequence[str]) -> list[tuple[Match, float]]:
    found = matches(wording, index)
    if not found:
        return []
    chances = probabilities(found)
    profiles = [index.profile(match.entry) for match in found]
    if stack and not wording.subjects:
        # The project's own technology moves the odds among the entries, not the odds that any of them fits.
        ours = LANGUAGE.keys() & set(stack)
        moved = [chance * (STACK_ODDS if ours & set(p[0]) else 1) for chance, p in zip(chances, profiles, strict=True)]
        chances = [chance * sum(chances) / (sum(moved) or 1) for chance in moved]
    # Collections hold one agent several times. Its copies are not rivals, so the first gets their share.
    best = chances.index(max(chances))
    twins = [at for at, profile in enumerate(profiles) if at == best or _are_twins(profile, profiles[best])]
    chances[best] = sum(chances[at] for at in twins)
    rival = max((match.features["lead"] for at, match in enumerate(found) if at not in twins), default=0)
    if found[best].disclaimed or found[best].features["lead"] - rival < CLEAR_LEAD:
        chances[best] = min(chances[best], UNSURE_CHANCE)
    for at, match in enumerate(found):
        if match.features["other_subject"] and set(stack).isdisjoint(profiles[at][0]):
            chances[at] = min(chances[at], STRANGER_CHANCE + chances[at] / 100)
    return list(zip(found, chances, strict=True))


def _are_twins(one: list[list[str]], other: list[list[str]]) -> bool:
    """Nearly one description under names that end alike: `debugger` and `unit-testing-debugger`."""
    first, second = set(one[1]), set(other[1])
    return one[0][-1:] == other[0][-1:] and len(first & second) > TWIN_LIKENESS * len(first | second)


def _total(reasons: Sequence[Reason]) -> int:
    return sum(points for points, _ in reasons)
