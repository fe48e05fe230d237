"""Rails' config/routes.rb."""

import re
from typing import NamedTuple

from intent_router.probe.frameworks.wiring import ANY, METHODS, Route, Wiring, joined, lines_matching
from intent_router.probe.source import Source

# A resource's actions: method, whether it is about one member, and what follows.
ACTIONS = {
    "index": ("GET", False, ""),
    "new": ("GET", False, "new"),
    "create": ("POST", False, ""),
    "show": ("GET", True, ""),
    "edit": ("GET", True, "edit"),
    "update": ("PUT,PATCH", True, ""),
    "destroy": ("DELETE", True, ""),
}
_STATEMENT = re.compile(r"""\s*(\w+)[ (]*(?::(\w+)|["']([^"']*)["'])?""")


class _Scope(NamedTuple):
    last: int
    prefix: str
    collection: str = ""
    member: str = ""


def read(path: str, source: Source, wiring: Wiring) -> None:
    wiring.middleware += lines_matching(source, r"config\.middleware\.(?:use|insert)")
    if "routes.draw" not in source.text:
        return
    scopes = [_Scope(len(source.lines), "")]
    for number, line in enumerate(source.lines, 1):
        if not (found := _STATEMENT.match(line)):
            continue
        scopes = [scope for scope in scopes if number <= scope.last]
        scope, word, name = scopes[-1], found[1], found[2] or found[3] or ""
        name = _option(line, "path") or name
        places = {"member": scope.member, "collection": scope.collection}
        inner = scope._replace(prefix=places.get(word) or scope.prefix)
        if word in ("namespace", "scope"):
            inner = _Scope(0, joined(scope.prefix, name))
        elif word in ("resources", "resource"):
            url, many = joined(scope.prefix, name), word == "resources"
            key = _option(line, "param") or "id"
            nested = joined(url, f":{re.sub('ies$', 'y', name).removesuffix('s')}_{key}")
            inner = _Scope(0, nested if many else url, url, joined(url, f":{key}") if many else url)
            for action in _actions(line, many):
                method, of_member, tail = ACTIONS[action]
                url = joined(inner.member if of_member else inner.collection, tail)
                wiring.routes.append(Route("", method, url, number, f"{name}#{action}"))
        elif word in (*METHODS, "match", "mount", "root"):
            url = joined(
                places.get(_option(line, "on")) or scope.prefix, "" if word == "root" else name or _option(line, "at")
            )
            method = word.upper() if word in METHODS else "GET" if word == "root" else ANY
            wiring.routes.append(Route("", method, url, number, "".join(re.findall(r"\b[\w/]+#\w+", line)[:1])))
        if re.search(r"\bdo\b", line):
            scopes.append(inner._replace(last=source.block_end(number)))


def _option(line: str, key: str) -> str:
    found = re.search(rf"""\b{key}(?::| *=>) *(?::(\w+)|["']([^"']*))""", line)
    return found[1] or found[2] if found else ""


def _actions(line: str, many: bool) -> list[str]:
    listed = re.search(r"\b(only|except)(?::| *=>) *(:\w+|[^\])]*)", line)
    actions = [action for action in ACTIONS if many or action != "index"]
    return [action for action in actions if not listed or (action in listed[2]) == (listed[1] == "only")]
