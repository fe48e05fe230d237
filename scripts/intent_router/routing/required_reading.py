"""What a project wants read before work starts: rules, conventions, memory files and its agile context."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from intent_router.routing.session.conversation import Conversation
from intent_router.stacks.project import context_file, names_in
from intent_router.workspace.config import Config

RULES = ".claude/rules"
CONDITIONAL_RULES = ".claude/rules-conditional"
MEMORY = ".claude/memory"
SPRINTS = "tasks/contracts"
PLANS = "tasks/plans"
MAX_GOAL = 100

# Each memory file with the types of request that it helps.
MEMORY_FILES = {
    "fixes.md": ("fix",),
    "review-patterns.md": ("review",),
    "architecture-decisions.md": ("implement", "refactor", "research"),
}
JIRA_VARIABLES = ("JIRA_BASE_URL", "MEOW_JIRA_BASE_URL")
_TICKET = r"(?<![A-Za-z0-9-])([A-Z]{2,10})-\d+(?![A-Za-z0-9]|[.-]\d)"
# Standards, algorithms and models are written as tickets are.
_NOT_PROJECTS = """ UTF UCS SHA MD AES DES RSA CRC HMAC ECDSA RS HS ES ISO IEC IEEE RFC PEP JSR ECMA
    CVE CWE GHSA HTTP TLS SSL IPV GPT COVID ADR BASE CP GB EUC WIN GMT UTC BSD
    GPL LGPL AGPL MPL CC FIPS NIST SOC PCI WCAG PKCS BLAKE ARM INT FP """
_LOADS_RULES = ("claude-code", "github-copilot")
_FINISHED = ("done", "completed", "complete", "closed", "archived", "cancelled")


class Agile(NamedTuple):
    why: str
    rules: list[str]
    sprint_goal: str


class Notes(NamedTuple):
    rules: list[str]
    conventions: list[str]
    memory: list[str]
    agile: Agile | None


def gather(root: Path, text: str, kind: str | None, conventions: str, environment: Mapping[str, str]) -> Notes:
    """With no `kind` of request, every memory file."""
    memory = [f"{MEMORY}/{name}" for name, kinds in MEMORY_FILES.items() if kind is None or kind in kinds]
    return Notes(
        _present(root, _pages(root, RULES)),
        _present(root, [conventions, context_file(root, "conventions.md")]),
        _present(root, memory),
        _agile(root, text, environment),
    )


def unread_rules(root: Path, notes: Notes, harness: str, config: Config, conversation: Conversation) -> list[str]:
    """Some harnesses load `.claude/rules` by themselves, and `paths:` limits a rule to certain files."""
    rules = [] if harness in _LOADS_RULES else [path for path in notes.rules if "paths" not in _fields(root, path)]
    paths = [*rules, *(notes.agile.rules if notes.agile else ()), *notes.conventions]
    return [path for path in paths if conversation.is_news(path) or not config.asks_for_rules_once]


def ticket_in(text: str) -> str:
    if not any(part[:1].isdecimal() for part in text.split("-")[1:]):
        return ""
    return next((match[0] for match in re.finditer(_TICKET, text) if match[1] not in _NOT_PROJECTS.split()), "")


def _present(root: Path, paths: list[str]) -> list[str]:
    """A cloned repository must not have a model read a file from outside it, or a secret."""
    found = [path for path in paths if os.path.isfile(os.path.join(root, path))]
    real = [os.path.realpath(os.path.join(root, path)) for path in found]
    inside = os.path.join(root, "")
    return [path for path, end in zip(found, real, strict=True) if end.startswith(inside) and _is_page(end)]


def _is_page(name: str) -> bool:
    return name.lower().endswith((".md", ".mdc", ".txt", ".rst"))


def _pages(root: Path, folder: str, depth: int = 2) -> list[str]:
    pages = []
    for name in names_in(root / folder):
        if _is_page(name):
            pages.append(f"{folder}/{name}")
        elif depth:
            pages += _pages(root, f"{folder}/{name}", depth - 1)
    return pages


def _agile(root: Path, text: str, environment: Mapping[str, str]) -> Agile | None:
    names = [name for name in names_in(root / SPRINTS) if name.startswith("sprint-state-") and "-sprint-" in name[12:]]
    sprints = _present(root, [f"{SPRINTS}/{name}" for name in names])
    why = next(iter(sprints), "") or ticket_in(text) or next(filter(environment.get, JIRA_VARIABLES), "")
    if not (why := why or _plan_with_tickets(root)):
        return None
    rules = [f"{CONDITIONAL_RULES}/{name}" for name in names_in(root / CONDITIONAL_RULES) if name.startswith("agile-")]
    # A clone gives every file one date; then the longer or later name is the later sprint.
    sprints.sort(key=lambda path: (int(os.path.getmtime(root / path)), len(path), path), reverse=True)
    fields = (_fields(root, path) for path in sprints)
    goal = next((each.get("sprint_goal", "") for each in fields if _word(each.get("status", "")) == "active"), "")
    return Agile(why, _present(root, rules), goal[:MAX_GOAL])


def _plan_with_tickets(root: Path) -> str:
    for path in _present(root, _pages(root, PLANS, depth=1))[-20:]:
        fields = _fields(root, path)
        tickets = _word(fields.get("jira_tickets", "")).strip("[]~")
        if tickets not in ("", "null") and _word(fields.get("status", "")) not in _FINISHED:
            return path
    return ""


def _word(value: str) -> str:
    return "".join(value.lower().split())


def _fields(root: Path, path: str) -> dict[str, str]:
    from intent_router.errors import BadInput
    from intent_router.formats import front_matter
    from intent_router.workspace.inputs import read_file

    try:
        text = read_file(root / path, path).lstrip()
        # Such files are also written as bare `key: value` lines.
        return front_matter.parse(text if text.startswith("---") else f"---\n{text}\n---", path).fields
    except BadInput:
        return {}
