"""How hard a request is, which roles it takes, and which model: a pure function of its words and its project."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from intent_router.routing.classify.phrases import Phrases
from intent_router.routing.classify.reading import Reading
from intent_router.routing.classify.request_type import implied_type, stated_type
from intent_router.routing.classify.task_size import NO_TASK, Effort, estimate
from intent_router.routing.team import advice, role_signals, roster
from intent_router.routing.team.role_signals import Signal
from intent_router.routing.team.roles import Ranked, domain_points, rank_roles

CHANGES = ("implement", "fix", "refactor")


class Recent(NamedTuple):
    """A conversation's last route. It holds none of the request's words."""

    chosen: str = ""
    role: str = ""
    effort: Effort | None = None


class Detection(NamedTuple):
    kind: str
    # The type that the request is sized as.
    work: str
    roles: list[Ranked]
    effort: Effort
    model: str
    verbosity: str
    team: advice.Team
    # The domains and stacks in play: the request's, then the project's.
    topics: list[str]
    # A simple question, or a bare "carry on": it is no reason to announce a route.
    is_aside: bool
    # It asks for a slide deck, a poster or the like, and for no code.
    is_artefact: bool


def detect(
    reading: Reading,
    kind: str,
    repo: list[Signal],
    recent: Recent,
    priority: Sequence[str],
    environment: Mapping[str, str],
    scope: Sequence[str] = (),
    skill_leads: bool = False,
) -> Detection:
    task = role_signals.from_request(reading)
    kind = _kind_by_verb(reading) if kind == "none" else kind
    work = _work(reading, kind)
    artefact = [] if work == "fix" or scope else role_signals.artefact(reading, task, skill_leads)
    task = artefact or task
    topics = {signal.topic for signal in task if signal.points >= role_signals.INTENT}
    repo = [] if "documentation" in topics or topics == {"status"} else repo
    effort = estimate(reading, work, topics, scope)
    if kind == "continue" and recent.effort and not task:
        effort = recent.effort
    is_work = effort.reason != NO_TASK or bool(reading.only)
    change = _change(reading, work, topics, effort)
    roles = rank_roles(reading, change, task, repo, recent.role, priority) if is_work else []
    return Detection(
        kind,
        work,
        roles,
        effort,
        advice.model_tier(effort, roles[0].role if roles else ""),
        advice.verbosity(reading.phrases, effort, topics),
        advice.team(effort, domain_points(task), bool(change) and len(roles) > 1, environment),
        list(dict.fromkeys(signal.topic for signal in task + repo)),
        (work == "question" and effort.complexity == "quick") or (work == "continue" and not task),
        bool(artefact),
    )


def _kind_by_verb(reading: Reading) -> str:
    """Whatever opens with an order is a task, even where its type is in doubt."""
    opening = Phrases(" ".join(reading.phrases.words[:3]))
    has_verb = opening.first(f"{roster.BUILD_VERBS}, {roster.CHANGE_VERBS}")
    return "implement" if has_verb and implied_type(reading.text) != "none" else "none"


def _work(reading: Reading, kind: str) -> str:
    """The type is sometimes a guess, and taking a report for a simple question would cost more than the reverse."""
    is_guess = kind == "question" and not stated_type(reading.text)
    return (implied_type(reading.text) or "none") if is_guess else kind


def _change(reading: Reading, kind: str, topics: set[str], effort: Effort) -> str:
    """The kind of change that is asked for in code; empty for documents, research and talk of design."""
    builds = reading.phrases.first(roster.BUILD_VERBS)
    only_talk = effort.demand in ("architecture", "audit") and kind != "refactor" and not builds
    if "documentation" in topics or (only_talk and not reading.phrases.first(roster.FIX_VERBS)):
        return ""
    return kind if kind in CHANGES else ""
