"""What NestJS, Spring and ASP.NET share: annotations on a class give a prefix, and those on its methods the routes."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from intent_router.probe.source import Source


class Annotation(NamedTuple):
    name: str
    arguments: list[str]
    line: int
    target: str
    """The class or method that it stands on."""
    on_class: bool


_CLASS = r"(?m)^[ \t]*(?:[a-z]+ ){0,4}(?:class|interface) (\w+)"
_METHOD = r"(?m)^[ \t]*(?![@\[])(?:[\w<>\[\],.?@]+ ){0,8}(\w+) ?\("


def classes(source: Source, pattern: str) -> Iterator[tuple[str, list[Annotation], list[Annotation]]]:
    """Each class's name, its own annotations and its methods'. The pattern's groups are a name and any `(`."""
    targets = [(found.end(), found[1], True) for found in re.finditer(_CLASS, source.text)]
    owners = list(targets)
    targets = sorted(targets + [(found.end(), found[1], False) for found in re.finditer(_METHOD, source.text)])
    grouped: dict[tuple[int, str, bool], list[Annotation]] = {}
    for found in re.finditer(pattern, source.text):
        following = targets[bisect_right(targets, (found.end(),)) :][:1] or [(found.end(), "", False)]
        end, target, on_class = following[0]
        arguments = source.arguments(found.end()) if found[2] else []
        if at := bisect_right(owners, (end + 1,)):
            annotation = Annotation(found[1], arguments, source.line_at(found.start(1)), target, on_class)
            grouped.setdefault(owners[at - 1], []).append(annotation)
    for (_, name, _), annotations in grouped.items():
        yield name, [a for a in annotations if a.on_class], [a for a in annotations if not a.on_class]
