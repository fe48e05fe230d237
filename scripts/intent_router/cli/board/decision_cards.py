"""Each decision on the board: what was asked and chosen, why, by whom, and the code that it governs today."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from intent_router.cli.board.markup import Content, Markup, facts, tag
from intent_router.decisions.authors import authors
from intent_router.decisions.index import Governed, open_index
from intent_router.decisions.model import Decision
from intent_router.workspace.files import read_text, split_lines

_QUOTED_LINES = 4


def cards(root: Path) -> list[Markup]:
    """Those that stand come first, the newest at the top."""
    index = open_index(root)
    decisions = {decision.id: decision for decision in index.everything()}
    made = authors(root, list(decisions.values()))
    places = defaultdict(list)
    for governed in (governed for path in index.by_file for governed in index.governing(path) if governed.first):
        places[governed.decision.id].append(governed)

    def card(decision: Decision) -> Markup:
        successor = decisions.get(decision.replaced_by)
        rows: dict[str, Content] = {
            "Turned down": "\n".join(decision.rejected),
            "Replaces": [_link(old) for old in decisions.values() if old.replaced_by == decision.id],
            "Replaced by": _link(successor) if successor else None,
            "Why": decision.because,
            "Made for": decision.request,
            "Governs": "the whole project" if decision.governs_everything else ", ".join(decision.applies),
            "Code": list(_quotes(root, places[decision.id])),
            "Check": decision.check and tag("code.run", decision.check),
            "Id": tag("code", decision.id),
        }
        summary = tag(
            "summary",
            tag("h3", tag("span.asked", decision.question, " ") if decision.question else None, decision.text),
            tag("span.quiet", ", ".join(made.get(decision.id, ["not committed yet"]))),
            tag("span.pill.cancelled", "replaced") if successor else None,
        )
        return tag("details.item.card", summary, tag("div.body", facts(rows.items())), id=f"decision-{decision.id}")

    def rank(decision: Decision) -> tuple[bool, bool, str]:
        return decision.status == "standing", decision.id not in made, made.get(decision.id, ("", ""))[1]

    return [card(decision) for decision in sorted(decisions.values(), key=rank, reverse=True)]


def _link(decision: Decision) -> Markup:
    return tag("p", tag("a", decision.text, href=f"#decision-{decision.id}"))


def _quotes(root: Path, places: Sequence[Governed]) -> Iterator[Content]:
    for place in places:
        lines = split_lines(read_text(root, place.path) or "")[place.first - 1 : place.last]
        yield tag("code", place.where), tag("pre", "\n".join(lines[:_QUOTED_LINES]))
