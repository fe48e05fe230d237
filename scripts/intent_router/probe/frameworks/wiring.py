"""What one file says about routes. `frameworks.mounting` joins the files into full paths."""

import re
from typing import Any, NamedTuple

from intent_router.probe.source import Source, literal

METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
ANY = "ANY"
# Around an expression whose value is written somewhere else.
OPEN, CLOSE = "<<", ">>"


class Route(NamedTuple):
    router: str
    method: str
    path: str
    line: int
    handler: str = ""


class Mount(NamedTuple):
    """`router` serves `child` under `prefix`. Both are names as this file knows them."""

    router: str
    prefix: str
    child: str
    line: int
    replaces: bool = False
    """Whether the prefix takes the place of the child's own, as in Flask."""


class Wiring:
    def __init__(self, saved: dict[str, Any] | None = None) -> None:
        saved = saved or {}
        self.routes = [Route(*row) for row in saved.get("routes", ())]
        self.mounts = [Mount(*row) for row in saved.get("mounts", ())]
        # Each router that the file makes, with its own prefix.
        self.routers: dict[str, str] = saved.get("routers", {})
        # A local name, and its `[module, name]`; the name is empty for a whole module or its default export.
        self.imports: dict[str, list[str]] = saved.get("imports", {})
        # A prefix for each of the application's routes with this router's name, wherever they are declared.
        self.bases: dict[str, str] = saved.get("bases", {})
        self.entries: list[int] = saved.get("entries", [])
        self.middleware: list[int] = saved.get("middleware", [])

    def to_json(self) -> dict[str, Any]:
        parts = {name: value for name, value in vars(self).items() if value}
        return parts if parts.keys() - {"imports"} else {}


def lines_matching(source: Source, pattern: str) -> list[int]:
    return [source.line_at(found.start()) for found in re.finditer(pattern, source.text)]


def url_part(argument: str) -> str:
    """A literal's text. A name, also within a template or a sum, is marked to be looked up."""
    text = literal(argument)
    if text is not None:
        hole = {"`": r"\$\{([\w.]+)\}", "f": r"(?<!\{)\{([\w.]+)\}"}.get(argument[0])
        return re.sub(hole, rf"{OPEN}\1{CLOSE}", text) if hole else text
    if setting := re.match(r"""[\w.]+\.get\w*(?:<\w+>)?\(\s*["']([\w.]+)["']""", argument):
        return f"{OPEN}{setting[1]}{CLOSE}"
    if default := re.fullmatch(r"[\w.]+ ?(?:\|\||\?\?) ?(.*)", argument):
        return url_part(default[1])
    if "+" in argument:
        return "".join(url_part(part.strip()) for part in argument.split("+"))
    return f"{OPEN}{argument}{CLOSE}" if re.fullmatch(r"[\w.]+", argument) else ""


def joined(*parts: str) -> str:
    """The parts as one path. A final slash is kept, since frameworks tell `/users/` from `/users`."""
    return re.sub("/+", "/", "/" + "/".join(filter(None, parts)))
