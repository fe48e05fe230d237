"""The names that a file defines, found by pattern: quick, and as good on a file that does not compile."""

import re
from functools import cache
from typing import NamedTuple

from intent_router.probe.indexing.file_kinds import suffix_of

_MODIFIERS = (
    r"(?:(?:export|default|declare|public|private|protected|internal|static|abstract|final|sealed|open|override|async"
    r"|virtual|partial|readonly|suspend|inline|unsafe|data|synchronized|extern|pub(?:\(\w+\))?) ){0,5}"
)
_DECLARED = (
    rf"[ \t]*{_MODIFIERS}(?:class|@?interface|enum(?: class)?|record|struct|trait|object|protocol|extension|module"
    r"|defmodule|mod|type|function\*?|fun|func|fn|defp?|sub|message|service|model) (?:self\.|&)?([A-Za-z_$][\w$]*)"
)
_NOT_A_STATEMENT = r"(?!(?:if|for|foreach|while|switch|catch|return|new|else|throw|await|function|case|using|super)\b)"
_TYPED_FUNCTION = (
    rf"[ \t]{{0,8}}{_NOT_A_STATEMENT}(?:[\w<][\w<>\[\],.?*&:]{{0,80}} ){{1,7}}[*&]?(?:\w+::)?(\w+)\([^;\n]*(?=\n)"
)
_SCRIPT = (
    _DECLARED,
    r"(?:export )?(?:const|let|var) ([\w$]+)(?=[ :])",
    rf"[ \t]{{1,4}}{_MODIFIERS}(?:[gs]et )?{_NOT_A_STATEMENT}#?([\w$]+)"
    rf"(?:<[^>\n]{{0,80}}>)?\((?=\r?\n|[^\n]{{0,200}}\{{\r?\n)",
)

# Each pattern starts a line and has one group, the name.
_PATTERNS = {
    "py pyi pyx pxd": (r"[ \t]*(?:class|def|async def|cdef class|cp?def) (\w+)", r"([A-Z][A-Z0-9_]{2,}) ?[=:]"),
    "js jsx mjs cjs ts tsx mts cts vue svelte astro": _SCRIPT,
    "go": (r"func (?:\([^)\n]{0,200}\) )?(\w+)", r"(?:type|var|const) (\w+)", r"\t(\w+) +(?:struct|interface) \{"),
    "java cs dart groovy c h cc cpp cxx hpp m mm": (_DECLARED, _TYPED_FUNCTION),
    "kt scala swift rs rb rake php ex exs lua pl pm jl zig proto prisma graphql gql sol fs vb": (_DECLARED,),
    "sh bash zsh": (r"(?:function )?([\w-]+) ?\(\)",),
    "sql": (r"(?i:create (?:or replace )?(?:table|view|function|type) (?:if not exists )?)[\"`]?(\w+)",),
}
_FAMILIES = {suffix: family for family in _PATTERNS for suffix in family.split()}


class Definition(NamedTuple):
    name: str
    line: int


def definitions(path: str, text: str) -> list[Definition]:
    if not (family := _FAMILIES.get(suffix_of(path))):
        return []
    text = f"\n{text}\n"
    found = []
    line = counted = 0
    for match in _pattern(family).finditer(text):
        line += text.count("\n", counted, match.start() + 1)
        counted = match.start() + 1
        found.append(Definition(match[match.lastindex or 0], line))
    return found


def names(path: str, text: str) -> set[str]:
    """Without their lines, which take as long again to count."""
    family = _FAMILIES.get(suffix_of(path))
    return {match[match.lastindex or 0] for match in _pattern(family).finditer(f"\n{text}\n")} if family else set()


@cache
def _pattern(family: str) -> re.Pattern[str]:
    # A literal newline, unlike `^`, lets the engine skip from line to line.
    return re.compile(rf"\n(?:{'|'.join(_PATTERNS[family])})")
