"""Just enough reading of source text for manifests and routes: line numbers, a call's arguments, and blocks."""

import re
from bisect import bisect_right
from itertools import accumulate

MAX_CALL_CHARACTERS = 1500

_STRING = r""""(?:[^"\\\n]|\\.){0,300}"|'(?:[^'\\\n]|\\.){0,300}'|`[^`]*`"""
_PIECE = _STRING + r"|[()\[\]{},]"
_HASH_COMMENT = r"(?<!\S)#.*"
_C_COMMENT = r"(?<![^\s;{}(),])(?://.*|/\*(?s:.*?)(?:\*/|\Z))"
_COMMENTS = {
    # A docstring's example is no route either.
    (".py",): _HASH_COMMENT + "".join(f"|{quote * 3}(?s:.*?)(?:{quote * 3}|\\Z)" for quote in "\"'"),
    (".rb",): _HASH_COMMENT + r"|(?m:^=begin(?s:.*?)(?:^=end|\Z))",
    (".yml", ".yaml", ".properties"): _HASH_COMMENT,
    (".php",): _C_COMMENT + r"|(?<!\S)#(?!\[).*",
    (".xml", "proj"): r"<!--(?s:.*?)(?:-->|\Z)",
    (".json",): r"^//.*",
}


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def line_of(self, *spellings: str, after: str = "") -> int:
        """The first line with one of these, from `after` on if it is there; 1 if there is none."""
        for start in (max(self.text.find(after), 0), 0):
            if found := [at for spelling in spellings if (at := self.text.find(spelling, start)) >= 0]:
                return self.line_at(min(found) + 1)
        return 1

    def arguments(self, start: int) -> list[str]:
        """The arguments of the call whose `(` is just before `start`, as far as they fit the limit."""
        window = self.text[start : start + MAX_CALL_CHARACTERS]
        found, depth, begin, end = [], 0, 0, len(window)
        for piece in re.finditer(_PIECE, window):
            depth += (piece[0] in "([{") - (piece[0] in ")]}")
            if depth < 0:
                end = piece.start()
                break
            if piece[0] == "," and not depth:
                found.append(window[begin : piece.start()])
                begin = piece.end()
        return [argument.strip() for argument in (*found, window[begin:end]) if argument.strip()]

    def block_end(self, line: int) -> int:
        """The last line of the block that this line opens. Indentation tells, in any language."""
        depth = _indent(self.lines[line - 1])
        for at in range(line, len(self.lines)):
            text = self.lines[at].strip()
            if text not in ("", "{") and _indent(self.lines[at]) <= depth:
                return at
        return len(self.lines)


def without_comments(path: str, text: str) -> str:
    """Blank the comments, keeping the lines' numbers: a route that is commented out does not exist."""
    comment = next((pattern for suffixes, pattern in _COMMENTS.items() if path.endswith(suffixes)), _C_COMMENT)
    # A string is matched too, and kept, so that `"/files/*"` opens no comment.
    return re.sub(rf"({comment})|{_STRING}", lambda found: "\n" * found[1].count("\n") if found[1] else found[0], text)


def literal(argument: str) -> str | None:
    """The text of a string literal; None for any other expression."""
    found = re.fullmatch(r"""[rfu@$]{0,2}(["'`])((?:(?!\1).)*)\1""", argument)
    return found[2] if found else None


def named(arguments: list[str], *names: str) -> str:
    """The expression given as `name=...` or `name: ...`; empty if there is none."""
    found = (re.fullmatch(r"(?s)(\w+)\s*[=:]\s*(.*)", argument) for argument in arguments)
    return next((match[2] for match in found if match and match[1] in names), "")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
