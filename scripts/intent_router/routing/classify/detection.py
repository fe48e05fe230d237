"""How hard a request is, which roles it takes, and which model: a pure function of its words and its project."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from intent_router.routing.classify.reading import Reading
from intent_router.routing.classify.request_type import CHANGES
from intent_router.routing.classify.task_size import Effort, estimate
from intent_router.routing.team import advice, role_signals, roster
from intent_router.routing.team.role_signals import Signal
from intent_router.routing.team.roles import Ranked, domain_points, rank_roles


class Recent(NamedTuple):
    """A conversation's last route. It holds none of the request's words."""

    chosen: str = ""
    role: str = ""
    effort: Effort | None = None

    @staticmethod
    def restored(fields: Sequence[Any]) -> "Recent":
        chosen, role, effort = fields or Recent()
        return Recent(chosen, role, Effort(*effort) if effort else None)


class Detection(NamedTuple):
    kind: str
    roles: list[Ranked]
    effort: Effort
    model: str
    verbosity: str
    team: advice.Team
    # The domains and stacks that the request itself names.
    topics: list[str]


def detect(
    reading: Reading,
    repo: list[Signal],
    recent: Recent,
    priority: Sequence[str],
    environment: Mapping[str, str],
    files: Sequence[str] = (),
) -> Detection:
    kind, task = reading.typed.kind, role_signals.from_request(reading)
    topics = {signal.topic for signal in task if signal.points >= role_signals.INTENT}
    repo = [] if "documentation" in topics or topics == {"status"} else repo
    effort = estimate(reading, files)
    if kind == "continue" and effort.unsure and recent.effort and not task:
        effort = recent.effort
    is_work = kind != "none" or bool(topics or reading.only) or not effort.unsure
    only_talk = effort.demand in ("architecture", "audit") and not reading.wording.first(roster.CHANGE_VERBS)
    change = kind if kind in CHANGES and "documentation" not in topics and not only_talk else ""
    roles = (
        rank_roles(reading, change, task, repo, recent.role if _follows(reading) else "", priority) if is_work else []
    )
    return Detection(
        kind,
        roles,
        effort,
        advice.model_tier(effort, roles[0].role if roles else ""),
        advice.verbosity(reading.wording, effort, topics),
        advice.team(effort, domain_points(task), bool(change) and len(roles) > 1, environment),
        list(dict.fromkeys(signal.topic for signal in task)),
    )


def _follows(reading: Reading) -> bool:
    """Whether the request says that it goes on from the last one."""
    words = reading.wording.spaced.split()
    return reading.typed.kind == "continue" or words[:1] in (["also"], ["and"]) or words[-1:] in (["too"], ["again"])
