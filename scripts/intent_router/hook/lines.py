"""The hook's sentences about routing. They hold names from the catalogue and the project, never the prompt's words."""

from collections.abc import Iterable, Sequence

from intent_router.errors import Problem
from intent_router.text.listing import tidy

MAX_CHARACTERS = 400

MISSING_PACKAGES = (
    "Intent Router: its Python packages are not installed yet. Running `intent.py --version` installs them."
)
WHEN_IT_APPLIES = (
    "Use the intent-router skill before implementing a ticket, or a change that leaves the user something to decide;"
    " not for questions, chores or small edits."
)
IRREVERSIBLE = "This may be irreversible: confirm with the user first."


def fitted(sentences: Iterable[str]) -> str:
    """As many whole sentences as fit, the earlier ones first."""
    line = ""
    for sentence in filter(None, sentences):
        if len(longer := f"{line} {sentence}".strip()) <= MAX_CHARACTERS:
            line = longer
    return line


def about_specialist(kind: str, name: str) -> str:
    return f"The installed {kind} {tidy(name)} matches this request: use it if it fits."


def about_rules(files: Sequence[str]) -> str:
    return f"Read first: {file_names(files)}." if files else ""


def about_unknown_name(problem: Problem) -> str:
    return f"The @name in this prompt is not installed; {tidy(problem.fix, 150)}. Ask the user whom they meant."


def about_problem(where: str) -> str:
    return f"Intent Router: {tidy(where, 100)} has a mistake, so defaults apply. `intent.py route` names it."


def file_names(paths: Sequence[str]) -> str:
    """A few files by name, and many by their folders."""
    if len(names := ", ".join(paths)) > 130:
        names = ", ".join(dict.fromkeys(f"{path.rpartition('/')[0]}/" for path in paths))
    return tidy(names, 150)
