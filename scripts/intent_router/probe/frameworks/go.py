"""net/http, gorilla/mux, chi, Gin, Echo and Fiber.

Go hands routers to functions, so a function stands for the router that it takes or returns.
"""

import re
from typing import NamedTuple

from intent_router.probe.frameworks.wiring import ANY, METHODS, Mount, Route, Wiring, joined, lines_matching, url_part
from intent_router.probe.source import Source

_FUNCTION = re.compile(r"func (?:\([^()]*\) )?(\w+)")
_CALL = re.compile(r"\b(?:([\w.]{1,80})\.)?(\w+)\(")
_MAKERS = ("NewRouter", "NewServeMux", "NewMux", "Default", "New")
_PREFIXED = re.compile(r"""\.(?:Group|PathPrefix)\(([^,()]*)""")


class _Router(NamedTuple):
    name: str
    prefix: str


def read(path: str, source: Source, wiring: Wiring) -> None:
    reader = _Reader(source, wiring)
    offset = 0
    for number, line in enumerate(source.lines, 1):
        if declared := _FUNCTION.match(line):
            reader.enter(declared[1], line)
        elif len(line) < 1000:
            for call in _CALL.finditer(line):
                reader.call(call, offset + call.end(), number)
        offset += len(line) + 1
    wiring.entries += lines_matching(source, r"(?m)^func main\(\)")


class _Reader:
    def __init__(self, source: Source, wiring: Wiring) -> None:
        self.source, self.wiring = source, wiring
        self.enter("", "")

    def enter(self, function: str, signature: str) -> None:
        self.function = function
        self.last = _Router(function, "")  # What a chain of calls goes on with.
        taken = re.findall(r"(\w+) \*?\w+\.(?:\w*Router\w*|Engine|Echo|Group|ServeMux|Mux|App)\b", signature)
        # A variable's routers, each with the last line on which the name means it.
        self.variables = {name: [(_Router(function, ""), len(self.source.lines))] for name in taken}

    def router(self, variable: str, line: int) -> _Router:
        known = (router for router, last in reversed(self.variables.get(variable, [])) if line <= last)
        return next(known, _Router(self.function, ""))

    def bind(self, variable: str, router: _Router, last: int) -> None:
        self.variables.setdefault(variable, []).append((router, last))

    def call(self, call: re.Match[str], start: int, line: int) -> None:
        receiver, name = call[1] or "", call[2]
        assigned = re.fullmatch(r"\s*(?:var )?([\w.]+) :?= ", call.string[: call.start()])
        chained = not receiver and call.string[: call.start()].rstrip().endswith(".")
        router = self.last if chained else self.router(receiver, line)
        if receiver in self.variables or call.start() == len(call.string) - len(call.string.lstrip()):
            self.last = router
        if not receiver and not chained:
            self._handed_over(name, call.string, start, line)
        elif name in _MAKERS and assigned:
            if re.fullmatch(r"mux|chi|http|gin|echo|fiber|httprouter", receiver):
                own = f"{self.function}.{assigned[1]}"
                self.wiring.routers[own] = self.wiring.routers[self.function] = ""
                self.bind(assigned[1], _Router(own, ""), len(self.source.lines))
                if not self._is_mounted_here(assigned[1], line):
                    self.wiring.mounts.append(Mount(self.function, "", own, line))
        elif name in ("Group", "PathPrefix", "NewRoute", "Route"):
            self._group(router, self.source.arguments(start), assigned[1] if assigned else "", line)
        elif name == "Use" or (
            self.variables and "iddleware" in receiver + name and line not in self.wiring.middleware
        ):
            self.wiring.middleware.append(line)
        elif name.lower() in (*METHODS, "any", "handle", "handlefunc", "mount", "method"):
            self._route(router, name, self.source.arguments(start), line)
        else:
            self._handed_over(f"{receiver}.{name}", call.string, start, line)

    def _is_mounted_here(self, variable: str, line: int) -> bool:
        rest = "\n".join(self.source.lines[line : line + 200]).partition("\nfunc ")[0]
        return bool(re.search(rf"(?:Mount|StripPrefix)\(.{{1,80}}, {re.escape(variable)}\)", rest))

    def _group(self, router: _Router, arguments: list[str], variable: str, line: int) -> None:
        inner = self.last = router._replace(prefix=joined(router.prefix, url_part("".join(arguments[:1]))))
        if closure := re.match(r"func\((\w+)", "".join(arguments[-1:])):
            self.bind(closure[1], inner, self.source.block_end(line))
        elif variable:
            self.bind(variable, inner, len(self.source.lines))
        elif len(arguments) == 2:
            self._mount(inner, arguments[1], line)

    def _route(self, router: _Router, name: str, arguments: list[str], line: int) -> None:
        if len(arguments) < 2:
            return
        method, _, url = url_part(arguments[0]).rpartition(" ")
        handler = arguments[-1]
        if stripped := re.match(r"http\.StripPrefix\(([^,]+), ([\w.]+)", handler):
            self._mount(router._replace(prefix=joined(router.prefix, url_part(stripped[1]))), stripped[2], line)
        elif name == "Mount":
            self._mount(router._replace(prefix=joined(router.prefix, url)), handler.partition("(")[0], line)
        elif url.startswith("/") or (arguments[0] == '""' and name.isupper()):
            listed = re.findall(r'(?:Method(?!s)|")(\w+)', self.source.lines[line - 1].partition(".Methods(")[2])
            method = name if name.lower() in METHODS else method or ",".join(listed) or ANY
            handler = handler if re.fullmatch(r"[\w.]+", handler) else ""
            url = joined(router.prefix, "" if url == "/" else url)
            self.wiring.routers.setdefault(router.name, "")
            self.wiring.routes.append(Route(router.name, method.upper(), url, line, handler))

    def _mount(self, router: _Router, child: str, line: int) -> None:
        child = self.router(child, line).name if child in self.variables else child
        self.wiring.routers.setdefault(router.name, "")
        self.wiring.mounts.append(Mount(router.name, router.prefix, child, line))

    def _handed_over(self, function: str, text: str, start: int, line: int) -> None:
        """`users.Register(v1)` or `users.Register(v1.Group("/users"))`."""
        for argument in self.source.arguments(start) if any(name in text for name in self.variables) else ():
            variable, *prefixes = _PREFIXED.split(argument)[:2]
            if variable in self.variables:
                router = self.router(variable, line)
                prefix = joined(router.prefix, *map(url_part, prefixes)).rstrip("/")
                self._mount(router._replace(prefix=prefix), function.lstrip("."), line)
