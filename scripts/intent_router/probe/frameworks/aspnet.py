"""ASP.NET Core: attribute-routed controllers and minimal APIs."""

import re

from intent_router.probe.frameworks.controllers import Annotation, classes
from intent_router.probe.frameworks.wiring import ANY, Mount, Route, Wiring, joined, lines_matching, url_part
from intent_router.probe.source import Source

_ATTRIBUTE = r"[\[,] ?(Route|Http(?:Get|Post|Put|Patch|Delete|Head|Options))\b(\()?"
_EXTENSION = r"static [\w<>]+ (\w+)\(\s*this (?:IEndpointRouteBuilder|RouteGroupBuilder|WebApplication) (\w+)"
_CALL = r"\.(Map\w*)\("


def read(path: str, source: Source, wiring: Wiring) -> None:
    for name, own, methods in classes(source, _ATTRIBUTE):
        prefix = _template(own[0]) if own else ""
        for method in methods:
            beside = [
                other for other in methods if other.target == method.target and 0 < abs(other.line - method.line) < 6
            ]
            if method.name == "Route" and any(other.name != "Route" for other in beside):
                continue
            template = _template(method) or next((_template(other) for other in beside if other.name == "Route"), "")
            url = joined(template.lstrip("~")) if template.startswith(("/", "~/")) else joined(prefix, template)
            url = url.replace("[controller]", name.removesuffix("Controller")).replace("[action]", method.target)
            verb = ANY if method.name == "Route" else method.name.removeprefix("Http").upper()
            wiring.routes.append(Route("", verb, url, method.line, method.target))
    _read_minimal(source, wiring)
    wiring.entries += lines_matching(source, r"WebApplication\.Create\w*Builder|Host\.CreateDefaultBuilder")
    wiring.middleware += lines_matching(source, r"\bapp\.Use\w*[(<]")


def _template(attribute: Annotation) -> str:
    return url_part("".join(attribute.arguments[:1]))


def _read_minimal(source: Source, wiring: Wiring) -> None:
    groups: dict[str, tuple[str, str]] = {}  # A variable: the extension method that it is in, and its prefix.
    function, group = "", ("", "")
    for found in re.finditer(f"{_EXTENSION}|{_CALL}", source.text):
        if found[1]:
            function, groups = found[1], {}
            wiring.routers[function] = ""
            continue
        before = source.text[max(found.start() - 300, 0) : found.start()].rstrip()
        statement = re.split(r";|[{}]\s*\n", before)[-1]
        if "MapGroup(" not in statement:
            receiver = re.search(r"(\w+)\s*(?:\.|$)", statement.rpartition("=")[2])
            group = groups.get(receiver[1] if receiver else "", (function, ""))
        url = url_part("".join(source.arguments(found.end())[:1]))
        verb, line = found[3].removeprefix("Map").upper(), source.line_at(found.start(3))
        if verb == "GROUP":
            group = (group[0], joined(group[1], url))
            groups.update(dict.fromkeys(re.findall(r"(\w+) ?=", statement)[:1], group))
        elif verb in ("GET", "POST", "PUT", "PATCH", "DELETE", "HEALTHCHECKS"):
            method = "GET" if verb == "HEALTHCHECKS" else verb
            wiring.routes.append(Route(group[0], method, joined(group[1], url.strip("/")), line))
        else:
            wiring.mounts.append(Mount(*group, found[3], line))
