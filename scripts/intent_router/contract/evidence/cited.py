"""What checking a token comes to."""

from typing import NamedTuple


class Cited(NamedTuple):
    """Evidence that was accepted. `token` is as it will be saved, which may be a correction."""

    token: str
    pin: str | None = None
    unchecked: bool = False
    unchecked_because: str | None = None


class NotThere(Exception):
    """The evidence is not real. `fix` names the nearest that is."""

    def __init__(self, code: str, message: str, fix: str) -> None:
        super().__init__(message)
        self.code, self.message, self.fix = code, message, fix


def did_you_mean(candidate: str | None, otherwise: str) -> str:
    return f"the nearest real one is {candidate}" if candidate else otherwise
