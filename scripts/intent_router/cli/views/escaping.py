"""Users' text stays text: it never starts a line of ours, and never becomes markup."""

import re


def line(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", " ".join(text.split()))


def block(text: str, indent: str) -> list[str]:
    return [indent + line(part) for part in text.splitlines() if part.strip()]


def markdown(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]|~#!$])", r"\\\1", line(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def code(text: str) -> str:
    """A Markdown code span, fenced by more backticks than it holds."""
    fence = "`" * (max(map(len, re.findall(r"`+", text)), default=0) + 1)
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{line(text)}{padding}{fence}"
