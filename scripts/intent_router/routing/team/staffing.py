"""Who fills a role: an installed agent, else the harness's general one with a brief. Never a name that is not there."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from intent_router.routing.inventory.catalogue import Catalogue
from intent_router.routing.team import roster
from intent_router.routing.team.roster import DOMAINS, ROLES
from intent_router.stacks.technologies import STACKS

# The agent that is built into every installation, and the harnesses that call it something else.
GENERAL_AGENT = "general-purpose"
GENERAL_AGENTS = {"codex": "default", "gemini-cli": "generalist", "opencode": "general", "cursor": "generalPurpose"}


class Staffed(NamedTuple):
    agent: str
    # The agent's file, or the role's brief for the general agent: one of them is empty.
    path: str
    brief: str


def staff(role: str, topics: Sequence[str], catalogue: Catalogue, harness: str, first: Sequence[str] = ()) -> Staffed:
    """`topics` are the domains and stacks in play, the most telling first; their specialists come before aliases."""
    rows = [DOMAINS.get(topic) or STACKS.get(topic) for topic in topics]
    specialists = [name for row in rows if row and row.role == role for name in row.agents.split()]
    for name in (*first, role, *specialists, *ROLES[role].aliases.split()):
        if entry := catalogue.find(name, "agent") or catalogue.find(f"*-{name}", "agent"):
            return Staffed(entry.call, entry.path, "")
    return Staffed(GENERAL_AGENTS.get(harness, GENERAL_AGENT), "", ROLES[role].brief)


def follow_on(kind: str, lead: str, complexity: str, catalogue: Catalogue) -> str:
    """The installed skill that carries this kind of work on, if any."""
    works = ["security"] * (lead == roster.SECURITY and kind not in ("fix", "question"))
    works += ["testing"] * (lead == roster.QA and kind == "implement") + [kind]
    if kind in ("implement", "refactor") and complexity != "quick":
        works.append("feature")
    unfit = roster.THOROUGH_SKILLS.split() if complexity == "quick" else []
    names = (name for work in works for name in roster.FOLLOW_ON.get(work, "").split())
    return _first_skill((name for name in names if name not in unfit), catalogue)


def supporting_skills(topics: Sequence[str], complexity: str, catalogue: Catalogue) -> list[str]:
    """Each framework's own skill, and for larger work the one that loads the project's context."""
    skills = [_first_skill([f"{stack}-expert"], catalogue) for stack in topics if stack in STACKS]
    if complexity != "quick":
        skills.append(_first_skill(roster.CONTEXT_SKILLS.split(), catalogue))
    return list(dict.fromkeys(filter(None, skills)))


def _first_skill(names: Iterable[str], catalogue: Catalogue) -> str:
    return next((entry.call for name in names if (entry := catalogue.find(name, "skill"))), "")
