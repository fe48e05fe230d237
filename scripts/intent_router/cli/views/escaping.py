"""Users' text stays text: it never starts a line of ours, and never becomes markup."""

import re

from intent_router.workspace.secrets import without_secrets


def line(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", " ".join(text.split()))


def block(text: str, indent: str) -> list[str]:
    return [indent + line(part) for part in text.splitlines() if part.strip()]


def markdown(text: str) -> str:
    return _escaped(line(public(text)))


def prose(text: str) -> str:
    """As `markdown`, but the author's `code spans` stay. Not for a table's cell."""
    parts = re.split(r"(?<!`)(`[^`]+`)(?!`)", line(public(text)))
    return "".join(part if number % 2 else _escaped(part) for number, part in enumerate(parts))


def public(text: str) -> str:
    """For what gets posted or passed around. A contract written by hand or by an older release may hold a secret."""
    return str(without_secrets(text)[0])


def _escaped(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]|~#!$])", r"\\\1", text)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def code(text: str) -> str:
    """A Markdown code span, fenced by more backticks than it holds."""
    fence = "`" * (max(map(len, re.findall(r"`+", text)), default=0) + 1)
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{line(public(text))}{padding}{fence}"
