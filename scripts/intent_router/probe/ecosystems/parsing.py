"""JSON, TOML, YAML and XML parsers give values but no lines; evidence needs both."""

import json
import re
import sys
from typing import Any

from intent_router.probe.source import Source

MAX_DOTS = 2000


def json_table(text: str) -> dict[str, Any]:
    value = json.loads(text)
    if not isinstance(value, dict):
        raise ValueError("not a JSON object")
    return value


def toml_table(text: str) -> dict[str, Any]:
    # The parser's time grows with the square of a dotted key's length.
    if any(line.count(".") > MAX_DOTS for line in text.split("\n")):
        raise ValueError("a line is too long")
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    return tomllib.loads(text)


def yaml_table(text: str) -> dict[str, Any]:
    from intent_router.formats.yaml_reader import parse_foreign

    return table(parse_foreign(text))


def check_xml(text: str) -> None:
    from xml.parsers import expat

    try:
        expat.ParserCreate().Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise ValueError(f"not valid XML: {error}") from error


def table(value: Any, *keys: str) -> dict[str, Any]:
    """The mapping under these keys; empty if anything on the way is missing or is no mapping."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else ""


def version_of(value: Any) -> str:
    """`"1.2"` or `{version = "1.2", ...}`."""
    return text_of(value) or text_of(table(value).get("version"))


def key_line(source: Source, key: str, section: str = "") -> int:
    """The line of a TOML or YAML key, looking from its section on."""
    spellings = (f"\n{key} ", f"\n{key}=", f"\n{key}.", f"\n{key}:", f" {key}:", f'"{key}"', f".{key}]", f" {key} ")
    return source.line_of(*spellings, after=section)


def toml_packages(text: str) -> dict[str, str]:
    """The `[[package]]` list of Cargo, uv, Poetry and PDM. These files are large and regular, so they are scanned."""
    versions: dict[str, list[str]] = {}
    for name, version in re.findall(r'(?m)^name = "([^"\n]+)"\nversion = "([^"\n]+)"', text):
        versions.setdefault(name.lower(), []).append(version)
    return {name: " or ".join(found) for name, found in versions.items()}
