"""What follows from a task's size and roles: the model, the length of the reply, and whether a team pays."""

from collections.abc import Mapping
from typing import NamedTuple

from intent_router.routing.classify.phrases import Phrases
from intent_router.routing.classify.task_size import Effort
from intent_router.routing.team.roles import SECONDARY
from intent_router.routing.team.roster import QA

TEAMS_VARIABLE = "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"
# What the tiers are called outside Claude Code, where the config names no model.
NEUTRAL_TIERS = {"haiku": "small", "sonnet": "standard", "opus": "strongest"}
# Other harnesses set one of these for the commands that they run.
HARNESS_VARIABLES = {
    "CODEX_THREAD_ID": "codex",
    "GEMINI_CLI": "gemini-cli",
    "OPENCODE": "opencode",
    "COPILOT_CLI": "github-copilot",
    "CURSOR_AGENT": "cursor",
}

# Each budget's share of a full answer, in percent, and the words that ask for it.
BUDGETS = {
    "essential": (
        25,
        "brief, briefly, in short, short answer, tldr, tl dr, quick, quickly, concise*, 간단히, 짧게, 简短, 简要",
    ),
    "moderate": (50, "explain, how does, walk me through, 설명, 解释"),
    "detailed": (75, "detailed, in detail, thorough*, step by step, 자세히, 단계별, 详细"),
    "exhaustive": (100, "exhaustive*, everything, a complete, the complete, be complete, 빠짐없이, 详尽"),
}
_USUAL_BUDGET = {"quick": "essential", "standard": "moderate", "deep": "detailed"}
_HIGH_STAKES = "payment, billing, checkout, refund, 결제, 支付"


class Team(NamedTuple):
    enabled: bool
    conditions: dict[str, bool]


def model_tier(effort: Effort, lead: str) -> str:
    if effort.complexity == "quick":
        return "haiku"
    return "opus" if effort.demand and lead != QA else "sonnet"


def verbosity(phrases: Phrases, effort: Effort, topics: set[str]) -> str:
    asked = [name for name, (_, words) in BUDGETS.items() if phrases.first(words)]
    # "Explain briefly" asks for little: the verb is the weakest signal.
    budgets = [name for name in asked if name != "moderate"][-1:] or asked or [_USUAL_BUDGET[effort.complexity]]
    if "security" in topics or effort.demand == "architecture" or phrases.first(_HIGH_STAKES):
        budgets.append("detailed")
    return max(budgets, key=lambda name: BUDGETS[name][0])


def team(effort: Effort, asked: Mapping[str, int], changes_code: bool, environment: Mapping[str, str]) -> Team:
    """`asked` holds the points that each role has from the request alone: a floor is no reason to pay for a team."""
    several = sum(points >= SECONDARY for points in asked.values()) >= 2
    conditions = {
        "teams_enabled": environment.get(TEAMS_VARIABLE) == "1",
        "deep": effort.complexity == "deep",
        "two_domains": several,
        "collaboration": several and changes_code,
        "level_3": effort.level == 3,
    }
    return Team(all(conditions.values()), conditions)
