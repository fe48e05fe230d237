"""Add up the signals, and decide which role leads and which support it."""

from collections.abc import Sequence
from typing import NamedTuple

from intent_router.routing.classify.reading import Reading
from intent_router.routing.team import roster
from intent_router.routing.team.role_signals import HINT, INTENT, Signal
from intent_router.routing.team.roster import DEVELOPERS, DOMAINS, GAME, MOBILE, QA, ROLES, UI
from intent_router.stacks.technologies import STACKS

PRIMARY, SECONDARY, OPTIONAL = 80, 50, 30
HISTORY = 25
PRIORITY = 25
SUPPORT = {"implement": 30, "fix": 35, "refactor": 30}


class Ranked(NamedTuple):
    role: str
    rank: str
    score: int
    reasons: list[str]
    # It leads only because nobody has more.
    unsure: bool = False


def role_named(name: str) -> str | None:
    """The role that a name, or one of its aliases, stands for."""
    name = name.lower().rpartition(":")[2]
    if name in ROLES:
        return name
    aliases = [(role, row.aliases) for role, row in ROLES.items()]
    aliases += [(row.role, row.agents) for row in DOMAINS.values()]
    aliases += [(row.role, row.agents) for row in STACKS.values()]
    return next((role for role, names in aliases if name in names.split()), None)


def domain_points(signals: Sequence[Signal]) -> dict[str, int]:
    points: dict[str, int] = {}
    for signal in signals:
        points[signal.role] = points.get(signal.role, 0) + signal.points
    return points


def rank_roles(
    reading: Reading, change: str, task: list[Signal], repo: list[Signal], recent: str, priority: Sequence[str]
) -> list[Ranked]:
    """The lead first. `change` is implement, fix or refactor, or empty when no code is to change."""
    if only := role_named(reading.only):
        return [Ranked(only, "primary", 100, ["the user asked for this role alone"])]
    signals = task + repo
    if recent in ROLES:
        signals.append(Signal(recent, HISTORY, "history", "", "led the last request"))
    for role in dict.fromkeys(filter(None, map(role_named, priority))):
        signals.append(Signal(role, PRIORITY, "priority", "", "in the project's list"))
    lead = _labelled(reading) or _lead(task, signals, recent)
    if change and lead in domain_points(task + repo):
        signals.append(Signal(lead, INTENT, "intent", "", change))
    floors = _floors(reading, change, task, repo)
    if QA in floors:
        signals.append(Signal(QA, SUPPORT[change], "intent", "", change))
    if change == "implement" and lead != UI and any(signal.role == UI for signal in task):
        signals.append(Signal(UI, SUPPORT[change], "intent", "", change))
    scores = domain_points(signals)
    reasons = {role: [signal.reason for signal in signals if signal.role == role and signal.points] for role in ROLES}
    floors.pop(lead, None)
    for role, why in floors.items():
        if scores.get(role, 0) < SECONDARY:
            scores[role] = SECONDARY
            reasons[role].append(f"{why}: raised to {SECONDARY}")
    return _ranked(lead, scores, reasons, domain_points(task), bool(_labelled(reading)))


def _labelled(reading: Reading) -> str | None:
    label, colon, _ = reading.text[:30].lower().partition(":")
    words = label.split()
    if not colon or not words or words[1:] not in ([], ["task"], ["work"], ["issue"]):
        return None
    domain = DOMAINS.get(roster.LABELS.get(words[0], words[0]))
    return domain.role if domain else None


def _lead(task: list[Signal], signals: list[Signal], recent: str) -> str:
    total = domain_points(signals)
    owner = next((signal.role for signal in signals if signal.layer == "project"), "")
    # An app's or a game's screens and buttons are its developer's work, unless a web technology is named.
    named = [signal.role for signal in task if signal.layer == "technology"] or [owner]
    if (native := next((role for role in named if role in (MOBILE, GAME)), "")) and UI not in named:
        task = [signal._replace(role=native) if signal.role == UI else signal for signal in task]
        total.pop(UI, 0)
    asked = domain_points(task)
    if asked.get(QA, 0) >= INTENT and asked.get(roster.SECURITY, 0) <= asked[QA]:
        return QA
    if strong := [role for role, points in asked.items() if points >= INTENT]:
        # What the task is beats what it is written in: a Dockerfile for a Django app is not a Python task.
        content = domain_points([signal for signal in task if signal.layer != "technology" and signal.points > HINT])
        return max(strong, key=lambda role: (content.get(role, 0), role not in DEVELOPERS, total.get(role, 0)))
    if recent in ROLES and set(asked) <= {recent}:
        return recent
    of_files = [signal.role for signal in task if signal.layer == "named file"]
    able = [role for role in of_files if role in DEVELOPERS] or [role for role in total if role in DEVELOPERS]
    return max(able, key=lambda role: (total.get(role, 0), role == owner), default=roster.ARCHITECT)


def _floors(reading: Reading, change: str, task: list[Signal], repo: list[Signal]) -> dict[str, str]:
    """The roles that support the lead whatever their points, each with why."""
    if [signal.role for signal in task] == [roster.ORCHESTRATOR]:
        return {}
    floors = {signal.role: "the repository's own role" for signal in repo[:1] if signal.layer == "project"}
    if change:
        floors[QA] = "code changes"
    if word := reading.wording.first(roster.SENSITIVE):
        floors[roster.SECURITY] = f'"{word}" is sensitive'
    return floors


def _ranked(
    lead: str, scores: dict[str, int], reasons: dict[str, list[str]], asked: dict[str, int], labelled: bool
) -> list[Ranked]:
    score = scores.pop(lead, 0)
    # A task that names its domain overrides the repository; a mere guess stays below the line.
    needed = max([PRIMARY if labelled or asked.get(lead, 0) >= INTENT else OPTIONAL, *scores.values()])
    if score < needed:
        why = "the task names this domain" if needed >= PRIMARY else "nothing points elsewhere"
        reasons[lead].append(f"{why}: raised to {needed}")
        score = needed
    others = sorted(((role, points) for role, points in scores.items() if points >= OPTIONAL), key=lambda it: -it[1])
    ranked = [Ranked(lead, "primary", score, reasons[lead], unsure=score < PRIMARY)]
    for role, points in others:
        # Only the task can make a second lead.
        if points >= PRIMARY and (asked.get(role, 0) < INTENT or (role == UI and lead in (MOBILE, GAME))):
            reasons[role].append(f"not what the task is about: held at {PRIMARY - 1}")
            points = PRIMARY - 1
        rank = "primary" if points >= PRIMARY else "secondary" if points >= SECONDARY else "optional"
        ranked.append(Ranked(role, rank, points, reasons[role]))
    return sorted(ranked, key=lambda entry: -entry.score)
