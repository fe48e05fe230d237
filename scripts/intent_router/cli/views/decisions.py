"""Decisions as JSON, as text for a person, as Markdown, and as a few lines in another command's output."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from intent_router.cli.command import Result
from intent_router.cli.views.escaping import code, line, markdown
from intent_router.decisions.index import open_index
from intent_router.decisions.lookup import for_work, in_scope
from intent_router.decisions.model import QUOTED, Decision, as_line, fitting

ROOM = 2000
KEEP = f"Earlier decisions of the user's ({QUOTED})."
_ASK_FIRST = "If the work runs against one, ask before any code: give that option `replaces: ID`."


def as_json(decision: Decision, made: tuple[str, str] | None = None) -> dict[str, Any]:
    who, when = made or (None, None)
    optional = ("question", "because", "request", "check", "replaced_by")
    return {
        **{key: getattr(decision, key) for key in ("id", "text", "kind", "status", "rejected", "governs", "replaces")},
        **{key: getattr(decision, key) or None for key in optional},
        "path": decision.source,
        "whole_project": decision.governs_everything,
        "who": who,
        "when": when,
    }


def as_text(decision: Decision, made: tuple[str, str] | None) -> Iterator[str]:
    status = f"replaced by {decision.replaced_by}" if decision.replaced_by else decision.status
    yield line(f"{decision.id} ({decision.kind}, {status}): {decision.text}")
    details = {
        "asked": decision.question,
        "turned down": " / ".join(decision.rejected),
        "because": decision.because,
        "governs": "the whole project" if decision.governs_everything else _few(decision.governs),
        "check": decision.check,
        "replaces": ", ".join(decision.replaces),
        "recorded by": ", ".join(made or ()),
    }
    yield from (f"  {label}: {line(value)}" for label, value in details.items() if value)


def as_markdown(decisions: Sequence[Decision]) -> Iterator[str]:
    yield from ("## Decisions that stand", "", "Keep to these. If a task runs against one, ask before changing it.", "")
    for decision in decisions:
        parts = [markdown(decision.question), f"**{markdown(decision.text)}**"]
        parts += [f"Because: {markdown(decision.because)}."] if decision.because else []
        parts += [f"Applies to {', '.join(map(code, decision.governs))}."] if decision.governs else []
        parts += [f"Check: {code(decision.check)}."] if decision.check else []
        parts += [f"Status: {markdown(decision.status)}."] if decision.kind == "record" else []
        yield " ".join(filter(None, ["-", *parts, f"({code(decision.id)})"]))


def listing(decisions: Sequence[Decision], advice: str, room: int = ROOM) -> tuple[Sequence[Decision], list[str]]:
    """As many as fit in `room` characters, and their lines under a heading."""
    heading = f"{KEEP} {advice}"
    lines = fitting((as_line(decision, _few(decision.governs)) for decision in decisions), room - len(heading))
    more = [f"{len(decisions) - len(lines)} more: `intent why PATH` or `intent why WORDS`."] * (
        len(lines) < len(decisions)
    )
    return decisions[: len(lines)], [heading, *lines, *more] if lines else more


def beside(result: Result, decisions: Sequence[Decision], room: int = ROOM) -> Result:
    """A result with these decisions added: at the top of its text, unless that already cites them."""
    shown, _ = listing(decisions, _ASK_FIRST, room)
    _, lines = listing([d for d in decisions if f"answered, intent:{d.id}:" not in result.text], _ASK_FIRST, room)
    keys = ("id", "text", "question", "rejected", "because", "governs")
    brief = [{key: value for key in keys if (value := getattr(decision, key))} for decision in shown]
    return result._replace(data={**result.data, "decisions": brief}, text="\n".join([*lines, result.text]))


def for_brief(root: Path, intent: str, words: str, scope: Sequence[str]) -> list[str]:
    """The lines for a worker's brief, which already holds its own contract's decisions."""
    return listing(from_other_work(root, intent, words, scope), "Keep to them, and report any clash.")[1]


def from_other_work(root: Path, intent: str, request: str, scope: Sequence[str]) -> list[Decision]:
    index = open_index(root)
    own = f".intent/{intent}.intent.yaml"
    return [decision for decision in for_work(index, request, in_scope(index, scope)) if decision.source != own]


def _few(places: Sequence[str]) -> str:
    return ", ".join(places[:3]) + (f" and {len(places) - 3} more" if places[3:] else "")
