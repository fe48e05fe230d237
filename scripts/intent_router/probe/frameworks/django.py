"""Django's URL lists, and Django REST framework's routers."""

import re

from intent_router.probe.frameworks.pyimports import module_path
from intent_router.probe.frameworks.wiring import ANY, Mount, Route, Wiring, joined, lines_matching, url_part
from intent_router.probe.source import Source, literal

_ENTRY = re.compile(r"(?m)^(\w+) ?\+?= ?[\[(]|(?<![\w.])(?:path|re_path|url)\(|\b(\w*router\w*)\.register\(")


def read(path: str, source: Source, wiring: Wiring) -> None:
    wiring.middleware += lines_matching(source, r"(?m)^MIDDLEWARE\w* ?=")
    if "urlpatterns" not in source.text and "router.register" not in source.text:
        return
    patterns = "urlpatterns"
    nested: list[tuple[str, int]] = []  # The prefix of each `include([...])`, and its last line.
    for found in _ENTRY.finditer(source.text):
        if found[1]:
            patterns = found[1]
            continue
        arguments, line = source.arguments(found.end()), source.line_at(found.start())
        if len(arguments) < 2:
            continue
        url, view = _readable(url_part(arguments[0])), arguments[1]
        if found[2]:
            wiring.routes.append(Route(found[2], ANY, joined(url, "/"), line, view))
            continue
        wiring.routers.setdefault(patterns, "")
        url = joined(*(prefix for prefix, last in nested if line <= last), url).lstrip("/")
        if re.match(r"include\(\s*\(?\s*\[", view):
            nested.append((_readable(url_part(arguments[0])), source.block_end(line)))
        elif included := re.match(r"""include\(\s*\(?\s*(["']?[\w.]+["']?)""", view):
            wiring.mounts.append(Mount(patterns, url, _child(included[1], wiring), line))
        else:
            wiring.routes.append(
                Route(patterns, ANY, url or "/", line, view.partition("(")[0].removesuffix(".as_view"))
            )
    for router in re.findall(r"(?m)^urlpatterns ?\+?= ?(\w+)\.urls", source.text):
        wiring.mounts.append(Mount("urlpatterns", "", router, 0))


def _child(included: str, wiring: Wiring) -> str:
    if module := literal(included):
        wiring.imports[included] = [module_path(module), "urlpatterns"]
        return included
    return included.removesuffix(".urls") if "router" in included else included


def _readable(pattern: str) -> str:
    """`^users/(?P<pk>\\d+)/$` as `users/<pk>/`."""
    return re.sub(r"\(\?P(<\w+>)[^()]*\)", r"\1", pattern).removeprefix("^").removesuffix("$")
