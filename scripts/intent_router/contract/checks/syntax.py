"""Enough of bash's grammar to follow a command's exit status. The rest raises `Unsupported`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass


class Unsupported(Exception):
    """Broken syntax, or a form that is not followed, such as `case` or a function."""


@dataclass
class Simple:
    words: list[str]
    """As written, quotes included, without redirections."""


@dataclass
class Pipeline:
    stages: list[Node]
    negated: bool


@dataclass
class Chain:
    first: Node
    rest: list[tuple[str, Node]]
    """Each `&&` or `||` with what follows it."""
    background: bool


@dataclass
class Block:
    steps: list[Node]


@dataclass
class Subshell:
    body: Node


@dataclass
class If:
    condition: Node
    then: Node
    otherwise: Node


@dataclass
class Loop:
    body: Node
    may_not_end: bool


Node = Simple | Pipeline | Chain | Block | Subshell | If | Loop

_GAP = re.compile(r"(?:[ \t\r]|\\\n)*(?:#[^\n]*)?")
_REDIRECTION = re.compile(r"\d{0,3}(?:<<<|<<-?|>>|>&|<&|>\||<>|[<>](?!\())|&>>?")
_OPERATOR = re.compile(r"&&|\|\||\|&|[|&;()\n]")
_ARITHMETIC_OR_TEST = re.compile(r"\(\(.*?\)\)|\[\[\s.*?\s\]\]", re.DOTALL)
_CLOSERS = {"$(": ")", "<(": ")", ">(": ")", "=(": ")", "${": "}", "$'": "'", '"': '"', "`": "`"}
_BLOCK_ENDS = {"", ")", "}", "then", "elif", "else", "fi", "do", "done"}
_COMMAND_ENDS = {"", "&&", "||", "|&", "|", "&", ";", "(", ")", "\n"}


def parse(command: str) -> Node:
    return _Parser(command).block("")


def _tokens(text: str) -> Iterator[str]:
    """Words and operators. Comments, redirections and here-documents are dropped."""
    at = 0
    delimiters: list[str] = []
    while (at := _skip_gap(text, at)) < len(text):
        if redirection := _REDIRECTION.match(text, at):
            start = _skip_gap(text, redirection.end())
            at = _word_end(text, start)
            if redirection[0].lstrip("0123456789") in ("<<", "<<-"):
                delimiters.append(re.sub(r"""['"\\]""", "", text[start:at]))
            continue
        found = _ARITHMETIC_OR_TEST.match(text, at) or _OPERATOR.match(text, at)
        start, at = at, found.end() if found else _word_end(text, at)
        yield text[start:at]
        while text[start] == "\n" and delimiters:
            end = re.compile(rf"^\t*{re.escape(delimiters.pop(0))}$", re.MULTILINE).search(text, at)
            at = end.end() if end else len(text)


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _word_end(text: str, at: int) -> int:
    owed: list[str] = []
    while at < len(text):
        char, pair, inside = text[at], text[at : at + 2], owed[-1] if owed else ""
        if char == "\\":
            at += 1
        elif char == inside:
            owed.pop()
        elif inside == "'" or (inside == '"' and pair not in ("$(", "${")):
            pass
        elif char == "'":
            at = text.find("'", at + 1)
            if at < 0:
                raise Unsupported
        elif opener := pair if pair in _CLOSERS else char if char in _CLOSERS else "":
            owed.append(_CLOSERS[opener])
            at += len(opener) - 1
        elif char == "(" and inside == ")":
            owed.append(")")
        elif not owed and char in " \t\r\n|&;()<>":
            break
        at += 1
    if owed:
        raise Unsupported
    return at


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text)
        self._next = next(self._tokens, "")

    def block(self, *ends: str) -> Block:
        """The commands up to one of `ends`, which is left unread."""
        steps: list[Node] = []
        while self._skip_newlines() not in _BLOCK_ENDS:
            steps.append(self._chain())
        if self._next not in ends:
            raise Unsupported
        return Block(steps)

    def _take(self) -> str:
        taken, self._next = self._next, next(self._tokens, "")
        return taken

    def _accept(self, *tokens: str) -> str:
        return self._take() if self._next in tokens else ""

    def _skip_newlines(self) -> str:
        while self._accept("\n"):
            pass
        return self._next

    def _through(self, end: str) -> Block:
        block = self.block(end)
        self._take()
        return block

    def _chain(self) -> Chain:
        first = self._pipeline()
        rest: list[tuple[str, Node]] = []
        while operator := self._accept("&&", "||"):
            rest.append((operator, self._pipeline()))
        return Chain(first, rest, background=self._accept("&", ";") == "&")

    def _pipeline(self) -> Pipeline:
        self._skip_newlines()
        negated = False
        while keyword := self._accept("!", "time"):
            negated ^= keyword == "!"
        stages = [self._command()]
        while self._accept("|", "|&"):
            self._skip_newlines()
            stages.append(self._command())
        return Pipeline(stages, negated)

    def _command(self) -> Node:
        if self._accept("("):
            return Subshell(self._through(")"))
        if self._accept("{"):
            return self._through("}")
        if self._accept("if"):
            return self._if()
        if keyword := self._accept("for", "while", "until"):
            self._through("do")
            return Loop(self._through("done"), may_not_end=keyword != "for")
        words = []
        while self._next not in _COMMAND_ENDS:
            words.append(self._take())
        if not words or self._next == "(" or words[0] in ("case", "function", "select", "coproc"):
            raise Unsupported
        return Simple(words)

    def _if(self) -> If:
        condition, then = self._through("then"), self.block("elif", "else", "fi")
        keyword = self._take()
        if keyword == "elif":
            return If(condition, then, self._if())
        return If(condition, then, self._through("fi") if keyword == "else" else Simple([":"]))
