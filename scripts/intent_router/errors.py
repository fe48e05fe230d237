"""What can go wrong, by exit code. `cli.main` is the one place that prints these."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Problem(NamedTuple):
    code: str
    where: str
    message: str
    fix: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}\n  fix: {self.fix}"


class IntentError(Exception):
    exit_code: int

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems
        # JSON keys that a command promises even when it refuses.
        self.beside: dict[str, object] = {}


class Refused(IntentError):
    """The input was read, and breaks a rule."""

    exit_code = 1


class BadInput(IntentError):
    """Bad usage, an unknown name, or input that can't be read or is too large."""

    exit_code = 2


class EnvironmentFailed(IntentError):
    """Nothing is wrong with the input: a disk, a permission or a program failed."""

    exit_code = 3


def refuse(problems: Iterable[Problem]) -> None:
    """Raise every problem at once, if there is any."""
    if found := list(problems):
        raise Refused(*found)


def raise_together(errors: Sequence[IntentError]) -> None:
    """The problems of them all, if there is any, with the highest exit code."""
    if errors:
        worst = max(errors, key=lambda error: error.exit_code)
        raise type(worst)(*(problem for error in errors for problem in error.problems))


def nearest(wrong: str, real: Iterable[str], cutoff: float = 0.0) -> str | None:
    """The real name that a wrong one most resembles, whatever its letter case."""
    import difflib  # Only a mistake pays for the import.

    folded = {name.casefold(): name for name in real}
    matches = difflib.get_close_matches(wrong.casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None
