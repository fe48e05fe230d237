"""NestJS."""

import re

from intent_router.probe.frameworks.controllers import Annotation, classes
from intent_router.probe.frameworks.wiring import ANY, Route, Wiring, joined, lines_matching, url_part
from intent_router.probe.source import Source

ROUTER = "nest"


def read(path: str, source: Source, wiring: Wiring) -> None:
    if "@Controller" in source.text:
        for _, own, methods in classes(source, r"@(Controller|Get|Post|Put|Patch|Delete|Head|Options|All)(\()"):
            prefix = _url(own[0]) if own else ""
            for method in methods:
                verb = ANY if method.name == "All" else method.name.upper()
                wiring.routes.append(Route(ROUTER, verb, joined(prefix, _url(method)), method.line, method.target))
    if base := re.search(r"\.setGlobalPrefix\(", source.text):
        wiring.bases[ROUTER] = url_part("".join(source.arguments(base.end())[:1]))
    wiring.entries += lines_matching(source, r"NestFactory\.create")
    wiring.middleware += lines_matching(source, r"\.useGlobal\w+\(|\.enableCors\(|provide: APP_[A-Z]+")


def _url(annotation: Annotation) -> str:
    """`'users'`, `['users', 'people']` or `{ path: 'users', version: '1' }`."""
    argument = "".join(annotation.arguments[:1])
    if not argument.startswith(("{", "[")):
        return url_part(argument)
    path = re.search(r"""(?:path: ?\[?|^\[)\s*([^,\s\]}]+)""", argument)
    version = re.search(r"""version: ?["'](\w+)""", argument)
    return joined(f"v{version[1]}" if version else "", url_part(path[1]) if path else "")
