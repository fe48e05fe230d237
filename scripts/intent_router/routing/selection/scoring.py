"""One list of candidates: the points of an entry's triggers, plus points for how well its text matches."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from intent_router.routing.classify.wording import Wording
from intent_router.routing.inventory import triggers
from intent_router.routing.inventory.catalogue import Catalogue
from intent_router.routing.inventory.text_index import Index
from intent_router.routing.inventory.triggers import Reason, Trigger
from intent_router.routing.selection.text_match import Match, matches, probabilities
from intent_router.stacks.technologies import LANGUAGE

SURE_CHANCE = 0.65
# From the chance of being right to points. Each kind reaches its default threshold for `execute` at the same chance.
_SCALES = {
    "agent": ((0, 0), (0.1, 30), (0.45, 69), (SURE_CHANCE, 90), (1, 100)),
    "skill": ((0, 0), (0.1, 30), (0.55, 69), (SURE_CHANCE, 70), (1, 100)),
}
# Under this, an entry is no match at all.
FLOOR = 30
# Words alone can't tell close relatives apart, so text executes only this far ahead of every rival's BM25F score.
CLEAR_LEAD = 0.25
UNSURE_CHANCE = 0.6
# The most for a specialist in a technology that neither request nor project names. Several keep their order.
STRANGER_CHANCE = 0.35
# The most that a request with no domain ("review the code") gives an entry whose name says something else.
GENERIC_POINTS = 25
# Among those at the cap, one named after the request's technology goes before a generalist.
NAMESAKE = 100
STACK_ODDS = 3.0


class Candidate(NamedTuple):
    name: str
    kind: str
    confidence: int
    reasons: list[str]
    call: str
    routing_rule: str = ""
    # The confidence before its cap at 100, which orders those that reach it.
    strength: float = 0
    # How many of the request's words point to it, by a trigger, its name or its description.
    clues: int = 0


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
        clues = max(sum(reason != "base confidence" for _, reason in reasons), len(match.words) if match else 0)
        reasons += _text_reasons(match, text_points(chance, entry.kind), generic) if match else []
        if match and (subject := _specialty(match, wording)) and _total(reasons) < FLOOR:
            reasons.append((FLOOR - _total(reasons), f"it is named after {subject}"))
        if not reasons:
            continue
        if recent in (entry.name, entry.call):
            reasons.append((bonuses.get(number, triggers.DEFAULT_WEIGHTS["context"]), "it took the last request"))
        total = _total(reasons)
        named = total >= 100 and not set(wording.subjects).isdisjoint(catalogue.index.profile(number).name)
        strength, shown = total + chance + NAMESAKE * named, worded(reasons)
        candidates.append(Candidate(entry.name, entry.kind, min(100, total), shown, entry.call, rule, strength, clues))
    return sorted(candidates, key=lambda candidate: candidate.strength, reverse=True)


def text_points(chance: float, kind: str) -> int:
    scale = _SCALES[kind]
    (low, least), (high, most) = next(pair for pair in pairwise(scale) if pair[1][0] >= min(chance, 1))
    return int(least + (most - least) * (chance - low) / (high - low))


def worded(reasons: Sequence[Reason]) -> list[str]:
    return [f"{reason} +{points}" for points, reason in reasons]


def _triggered(
    wording: Wording, rules: Sequence[Trigger], actions: Mapping[str, str]
) -> dict[int, tuple[list[Reason], str]]:
    """For each entry, the points and the rule of the best of its triggers."""
    best: dict[int, tuple[list[Reason], str]] = {}
    spellings = triggers.other_spellings(wording) if rules else {}
    for trigger in rules:
        # A verb counts only beside domain evidence: alone it would give every reviewer the same 40.
        if reasons := triggers.domain_points(trigger, wording, spellings):
            reasons += triggers.action_points(trigger, actions)
            if trigger.entry not in best or _total(reasons) > _total(best[trigger.entry][0]):
                best[trigger.entry] = reasons, trigger.rule
    return best


def _text_reasons(match: Match, points: int, generic: bool) -> list[Reason]:
    points = min(points, GENERIC_POINTS) if generic and not match.by_name else points
    words = ", ".join(f'"{word}"' for word in match.words)
    return [(points, f"its description matches {words}" if words else "its instructions match")] if points else []


def _specialty(match: Match, wording: Wording) -> str | None:
    """The request's technology, if that is all that an entry's name says: `python-expert` is never no match for it."""
    name = match.profile.name
    return name[0] if len(name) == 1 and name[0] in wording.subjects and not match.disclaimed else None


def _text_chances(wording: Wording, index: Index, stack: Sequence[str]) -> list[tuple[Match, float]]:
    found = matches(wording, index)
    chances = probabilities(found)
    ours = [bool(LANGUAGE.keys() & set(stack) & set(match.profile.name)) for match in found]
    if any(ours) and not wording.subjects:
        # The project's own technology moves the odds among the entries, not the odds that any of them fits.
        moved = [chance * (STACK_ODDS if is_ours else 1) for chance, is_ours in zip(chances, ours, strict=True)]
        chances = [chance * sum(chances) / (sum(moved) or 1) for chance in moved]
    for at, match in enumerate(found):
        if match.features["other_subject"] and not ours[at]:
            chances[at] = min(chances[at], STRANGER_CHANCE + chances[at] / 100)
        elif match.disclaimed or match.features["gap"] < CLEAR_LEAD:
            chances[at] = min(chances[at], UNSURE_CHANCE)
    return list(zip(found, chances, strict=True))


def _total(reasons: Sequence[Reason]) -> int:
    return sum(points for points, _ in reasons)
