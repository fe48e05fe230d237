"""Laravel's route files."""

import re

from intent_router.probe.frameworks.wiring import ANY, METHODS, Route, Wiring, joined, lines_matching
from intent_router.probe.source import Source, literal

# A resource's actions: method and path. `apiResource` leaves out the two forms.
ACTIONS = {
    "index": ("GET", ""),
    "create": ("GET", "create"),
    "store": ("POST", ""),
    "show": ("GET", "{id}"),
    "edit": ("GET", "{id}/edit"),
    "update": ("PUT,PATCH", "{id}"),
    "destroy": ("DELETE", "{id}"),
}
_CALL = re.compile(rf"(?:Route::|\$router->|\)\s*->)({'|'.join(METHODS)}|any|match|view|resource|apiResource|group)\(")
_PREFIX = re.compile(r"""prefix(?:\(|["'] *=> *)["']([^"']*)""")


def read(path: str, source: Source, wiring: Wiring) -> None:
    wiring.middleware += lines_matching(source, r"protected \$middleware(?:Groups)? =|->withMiddleware\(")
    if "routes" not in path.lower():
        return
    groups = [("api" if path.endswith("routes/api.php") else "", len(source.lines))]
    for found in _CALL.finditer(source.text):
        line, verb, arguments = source.line_at(found.start(1)), found[1], source.arguments(found.end())
        groups = [group for group in groups if line <= group[1]]
        before = source.text[max(found.start() - 400, 0) : found.end()].rpartition("Route::")[2]
        if verb == "group":
            prefix = _PREFIX.search(before + "".join(arguments[:-1]))
            opening = source.line_at(max(source.text.find("function", found.end(), found.end() + 1000), found.end()))
            groups.append((prefix[1] if prefix else "", source.block_end(opening)))
            continue
        listed = re.findall(r"\w+", arguments.pop(0)) if verb == "match" and arguments else []
        url = literal(arguments[0]) if len(arguments) > 1 else None
        if url is None:
            continue
        url = joined(*(prefix for prefix, _ in groups), *_PREFIX.findall(before), url).rstrip("/") or "/"
        handler = (
            "" if "function" in arguments[1] else "@".join(re.findall(r"\w+", arguments[1].replace("::class", ""))[-2:])
        )
        if verb in ("resource", "apiResource"):
            statement = source.text[found.end() : found.end() + 600].partition(";")[0]
            for action in _actions(verb, statement):
                method, tail = ACTIONS[action]
                tail = tail.replace("id", url.rpartition("/")[2].removesuffix("s"), 1)
                wiring.routes.append(Route("", method, joined(url, tail), line, f"{handler}@{action}"))
        else:
            method = {"any": ANY, "view": "GET", "match": ",".join(listed)}.get(verb, verb).upper()
            wiring.routes.append(Route("", method, url, line, handler))


def _actions(verb: str, statement: str) -> list[str]:
    only, without = (statement.partition(word)[2] for word in ("only", "except"))
    without += " create edit" if verb == "apiResource" else ""
    return [action for action in ACTIONS if (not only or action in only) and action not in without]
