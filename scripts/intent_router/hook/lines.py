"""The hook's sentences. They hold names from the catalogue and the project, and never a word of the prompt."""

from collections.abc import Iterable, Sequence

from intent_router.contract.storage.summaries import Summary
from intent_router.errors import Problem
from intent_router.routing.engine import Route
from intent_router.routing.selection.scoring import Candidate
from intent_router.routing.session.banner import summary, tidy
from intent_router.routing.session.briefing import Briefing

MAX_CHARACTERS = 400
MAX_LISTED = 3

MISSING_PACKAGES = (
    "Intent Router: its Python packages are not installed yet. Running `intent.py --version` installs them."
)
WHEN_IT_APPLIES = (
    "Use the intent-router skill before implementing a ticket, or a change that leaves the user something to decide;"
    " not for questions, chores or small edits."
)
CONTRACT_FIRST = "More than a quick change: use the intent-router skill first."
IRREVERSIBLE = "This may be irreversible: confirm with the user first."


def fitted(sentences: Iterable[str]) -> str:
    """As many whole sentences as fit, the earlier ones first."""
    line = ""
    for sentence in filter(None, sentences):
        if len(longer := f"{line} {sentence}".strip()) <= MAX_CHARACTERS:
            line = longer
    return line


def about_route(route: Route, briefing: Briefing) -> list[str]:
    """What must be said comes first; the banner's extras and the optional hints take what room is left."""
    rules = about_rules(briefing.unread)
    if not briefing.changed and not briefing.show_banner:
        return [rules]
    opening = "Route (show as a one-line banner): " if briefing.show_banner else "Route: "
    needed = [CONTRACT_FIRST if route.needs_contract else "", rules, _decision(route)]
    room = MAX_CHARACTERS - len(opening) - len(fitted(needed)) - 2
    line = briefing.banner if len(briefing.banner) <= room else tidy(summary(route), max(room, 100))
    skills = f"Also load: {', '.join(map(tidy, route.skills[:2]))}." if route.skills else ""
    memory = f"Notes: {_paths(briefing.notes.memory)}." if briefing.notes.memory else ""
    return [f"{opening}{line}.", *needed, skills, memory]


def about_specialist(specialist: Candidate) -> str:
    return f"The installed {specialist.kind} {tidy(specialist.call)} matches this request: use it if it fits."


def about_rules(paths: Sequence[str]) -> str:
    return f"Read first: {_paths(paths)}." if paths else ""


def about_contracts(contracts: Sequence[Summary]) -> str:
    if not contracts:
        return ""
    listed = [f"{tidy(contract.intent, 50)} ({contract.state})" for contract in contracts[:MAX_LISTED]]
    more = f" and {len(contracts) - MAX_LISTED} more" if len(contracts) > MAX_LISTED else ""
    return f"Unfinished contracts in .intent/: {', '.join(listed)}{more}. The intent-router skill resumes one."


def about_unverified(intents: Sequence[str]) -> str:
    names = ", ".join(tidy(intent, 50) for intent in intents[:MAX_LISTED])
    return (
        f"Intent Router: routed in this conversation and not verified: {names}. If the work is done, run the"
        " intent-router skill's `verify`; if not, tell the user what is left. This reminder comes once."
    )


def about_unknown_name(problem: Problem) -> str:
    return f"The @name in this prompt is not installed; {tidy(problem.fix, 150)}. Ask the user whom they meant."


def about_problem(where: str) -> str:
    return f"Intent Router: {tidy(where, 100)} has a mistake, so defaults apply. `intent.py route` names it."


def _decision(route: Route) -> str:
    choice = route.choice
    if choice.destructive:
        return IRREVERSIBLE
    if choice.research:
        return "Research with `codex exec`." if choice.research.method == "codex" else "Research with the web tools."
    if choice.decision == "confirm":
        return f"The choice of {choice.candidates[0].kind} is uncertain: confirm it with the user."
    return ""


def _paths(paths: Sequence[str]) -> str:
    """A few files by name, and many by their folders."""
    if len(listed := ", ".join(paths)) > 130:
        listed = ", ".join(dict.fromkeys(f"{path.rpartition('/')[0]}/" for path in paths))
    return tidy(listed, 150)
