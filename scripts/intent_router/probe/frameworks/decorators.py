"""FastAPI and Flask."""

import re

from intent_router.probe.frameworks.pyimports import imports
from intent_router.probe.frameworks.wiring import ANY, METHODS, Mount, Route, Wiring, lines_matching, url_part
from intent_router.probe.source import Source, literal, named

_MADE = re.compile(r"\b(\w+)(?:: ?\w+)? ?= ?(?:\w+\.)?(FastAPI|Flask|Quart|\w*Router|\w*Blueprint|Api)\(")
_ROUTE = re.compile(rf"(?m)^[ \t]*@([\w.]+)\.({'|'.join(METHODS)}|route|api_route|websocket)\(")
_ADDED = re.compile(r"\b(\w+)\.(add_url_rule|add_api_route|add_resource)\(")
_MOUNT = re.compile(r"\b(\w+)\.(include_router|register_blueprint|mount)\(")


def read(path: str, source: Source, wiring: Wiring) -> None:
    wiring.imports |= imports(source.text)
    for found in _MADE.finditer(source.text):
        wiring.routers[found[1]] = url_part(named(source.arguments(found.end()), "prefix", "url_prefix"))
        if found[2] in ("FastAPI", "Flask", "Quart"):
            wiring.entries.append(source.line_at(found.start()))
    for found in (*_ROUTE.finditer(source.text), *_ADDED.finditer(source.text)):
        _read_route(found, source, wiring)
    for found in _MOUNT.finditer(source.text):
        arguments, line = [*source.arguments(found.end()), "", ""], source.line_at(found.start())
        if found[2] == "mount":
            wiring.mounts.append(Mount(found[1], url_part(arguments[0]), named(arguments, "app") or arguments[1], line))
        else:
            prefix = named(arguments, "prefix", "url_prefix")
            replaces = found[2] == "register_blueprint" and bool(prefix)
            child = named(arguments, "router") or arguments[0]
            wiring.mounts.append(Mount(found[1], url_part(prefix), child, line, replaces))
    wiring.middleware += lines_matching(
        source, r"\.add_middleware\(|@\w+\.(?:middleware|(?:before|after)_\w*request)\b"
    )


def _read_route(found: re.Match[str], source: Source, wiring: Wiring) -> None:
    arguments = [*source.arguments(found.end()), "", ""]
    written = named(arguments, "path", "rule") or arguments[found[2] == "add_resource"]
    url = url_part(written)
    # `@mock.patch("a.b")` has a route's shape.
    if not url.startswith(("/", "<<")) and literal(written) != "":
        return
    listed = ",".join(re.findall(r"\w+", named(arguments, "methods"))).upper()
    method = found[2].upper() if found[2] in (*METHODS, "websocket") else listed or "GET"
    handler = re.search(r"def (\w+)", source.text[found.end() : found.end() + 1000]) if "@" in found[0] else None
    method = ANY if found[2] == "add_resource" else method
    wiring.routes.append(Route(found[1], method, url, source.line_at(found.start(1)), handler[1] if handler else ""))
