"""Read an agent's or a skill's file as harnesses do.

Valid YAML is read as YAML reads it. But much published front matter is not valid: a colon in an unquoted description,
examples that run on at the margin. Harnesses read it anyway, so this goes by lines, and the hook needs no package.
"""

import json
import re
from typing import NamedTuple

from intent_router.errors import BadInput, Problem

_KEY = re.compile(r"""["']?([A-Za-z][\w-]{0,40})["']?[ \t]{0,9}:(.*)""")
# These begin a line of an example inside a description. `context: fork` is a key.
_EXAMPLE = r"(?i:user:|assistant:|commentary:|context: \S+ [^#\s])|Context:|Examples?:"
_COMMENT = r"(?:^|\s)#.*"
_QUOTED = r"""(?:"(?:\\.|[^"\\])*"|'(?:''|[^'])*'|\[.*?\]|\{.*?\})(?= #)"""
_CLOSERS = {"[": "]", "{": "}", '"': '"', "'": "'"}


class Page(NamedTuple):
    fields: dict[str, str]
    body: str


def parse(text: str, where: str) -> Page:
    """Each top-level key, in lower case, with its value as one line of text."""
    lines = text.lstrip().splitlines()
    if not lines or not _is_rule(lines[0]):
        raise malformed(where, "has no front matter", "begin it with `---`, `name: ...`, `description: ...`, `---`")
    end = next((at for at, line in enumerate(lines) if at and _is_rule(line)), None)
    if end is None:
        raise malformed(where, "its front matter never ends", "put a line of `---` after it")
    values: dict[str, list[str]] = {}
    key = ""
    for line in lines[1:end]:
        match = _KEY.fullmatch(line)
        if match and not (key == "description" and re.match(_EXAMPLE, line)):
            key = match[1].lower()
            values[key] = [match[2]]
        elif key and not line.startswith("#"):
            values[key].append(line)
    return Page({key: _text(parts, key, where) for key, parts in values.items()}, "\n".join(lines[end + 1 :]))


def malformed(where: str, message: str, fix: str) -> BadInput:
    return BadInput(Problem("malformed_entry", where, message, fix))


def _is_rule(line: str) -> bool:
    # Markdown formatters take the closing line for a heading's underline, and lengthen it.
    return line.startswith("---") and not line.rstrip().strip("-")


def _text(lines: list[str], key: str, where: str) -> str:
    is_block = lines[0].strip().startswith(("|", ">"))
    text = " ".join(" ".join(lines[1:] if is_block else lines).split())
    if is_block:
        return text
    if text[:1] not in _CLOSERS:
        plain = " ".join(" ".join(re.sub(_COMMENT, "", line) for line in lines).split())
        # With a colon in it, it is not YAML, and a `#` is most likely text too.
        return text if ": " in plain else plain
    if before_comment := re.match(_QUOTED, text):
        text = before_comment[0]
    if _CLOSERS[text[0]] not in text[1:]:
        raise malformed(where, f"the {text[0]} that opens its `{key}` is never closed", "close it, or remove it")
    if text[0] == text[-1] == "'":
        return text[1:-1].replace("''", "'")
    if text[0] == text[-1] == '"':
        try:
            return " ".join(json.loads(text, strict=False).encode(errors="replace").decode().split())
        except ValueError:
            return text[1:-1]
    return text
