"""Spring MVC and WebFlux, in Java and Kotlin."""

import re

from intent_router.probe.frameworks.controllers import Annotation, classes
from intent_router.probe.frameworks.wiring import ANY, Route, Wiring, joined, lines_matching, url_part
from intent_router.probe.source import Source, named

ROUTER = "spring"


def read(path: str, source: Source, wiring: Wiring) -> None:
    if not path.endswith((".java", ".kt")):
        if base := re.search(r"""context-path ?[=:] *["']?(/[\w/.-]*)""", source.text):
            wiring.bases[ROUTER] = base[1]
        return
    wiring.entries += lines_matching(source, r"@SpringBootApplication")
    wiring.middleware += lines_matching(
        source, r"SecurityFilterChain \w+\(|extends OncePerRequestFilter|\.addInterceptor\("
    )
    if "@FeignClient" in source.text:  # The same annotations, for calls that go out.
        return
    for _, own, methods in classes(source, r"@(Request|Get|Post|Put|Patch|Delete)Mapping\b(\()?"):
        prefix = _urls(own[0])[0] if own else ""
        for method in methods:
            listed = re.findall(r"\b[A-Z]{3,}\b", named(method.arguments, "method"))
            verb = (",".join(listed) or ANY) if method.name == "Request" else method.name.upper()
            wiring.routes += [
                Route(ROUTER, verb, joined(prefix, url), method.line, method.target) for url in _urls(method)
            ]


def _urls(annotation: Annotation) -> list[str]:
    plain = (argument for argument in annotation.arguments if not re.match(r"\w+\s*=", argument))
    value = named(annotation.arguments, "value", "path") or next(plain, "")
    if value.startswith(("{", "[")):
        return re.findall(r'"([^"]*)"', value) or [""]
    return [url_part(value)]
