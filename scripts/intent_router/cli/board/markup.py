"""HTML in which text is escaped unless it is marked as markup, so that forgetting is safe."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from intent_router.cli.views.escaping import public


class Markup(str):
    """Text that is HTML already."""


Content: TypeAlias = "str | Iterable[Content] | None"


def tag(name: str, *content: Content, **attributes: str | int) -> Markup:
    """`name` may carry classes, as in `p.note.small`. An underscore in an attribute's name is a dash."""
    element, *classes = name.split(".")
    named = ({"class": " ".join(classes)} if classes else {}) | attributes
    written = "".join(f' {key.replace("_", "-")}="{escape(public(str(value)))}"' for key, value in named.items())
    return Markup(f"<{element}{written}>{_joined(content)}</{element}>")


def facts(rows: Iterable[tuple[str, Content]]) -> Markup:
    """A list of names and values, without the empty ones."""
    return tag("dl", ((tag("dt", name), tag("dd", value)) for name, value in rows if value))


def _joined(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else escape(public(content))
    return "".join(map(_joined, content or ()))
