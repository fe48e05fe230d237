"""OpenAPI and Swagger descriptions, as YAML or JSON."""

from intent_router.probe.ecosystems.parsing import items, json_table, table, text_of, yaml_table
from intent_router.probe.frameworks.wiring import METHODS, Route, Wiring, joined
from intent_router.probe.source import Source


def read(path: str, source: Source, wiring: Wiring) -> None:
    try:
        description = (json_table if path.endswith(".json") else yaml_table)(source.text)
    except (ValueError, RecursionError):
        return  # Only its words suggested that this file describes an API.
    if "openapi" not in description and "swagger" not in description:
        return
    server = text_of(table(next(iter(items(description.get("servers"))), None)).get("url"))
    base = server.partition("//")[2].partition("/")[2] if "//" in server else server
    base = base or text_of(description.get("basePath"))
    at = 0
    for url, operations in table(description, "paths").items():
        at = _after(source.text, at, url)
        for method, operation in table(operations).items():
            if method in METHODS:
                at = _after(source.text, at, method)
                handler = text_of(table(operation).get("operationId"))
                wiring.routes.append(Route("", method.upper(), joined(base, url), source.line_at(at), handler))


def _after(text: str, start: int, key: str) -> int:
    """Where the next such key is. Parsers keep the keys' order, so the search only moves forward."""
    at = text.find(key, start)
    while at >= 0 and not (
        text[at - 1] in " \"'" and text[at + len(key) : at + len(key) + 3].lstrip("\"' ")[:1] == ":"
    ):
        at = text.find(key, at + 1)
    return max(at, start)
