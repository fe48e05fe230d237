"""A check must be able to fail. This follows every way through a command, and looks for one that ends in failure.

A program that we know nothing about may do either, so whatever is in doubt counts as an honest check.
"""

import re
import shlex
from typing import NamedTuple

from intent_router.contract.checks import syntax
from intent_router.contract.checks.commands import always_succeeds

MAX_FOLLOWED_CHARACTERS = 20_000

_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*\+?=")
_SUBSTITUTION = re.compile(r"\$\(|`")
_REQUIRED_VARIABLE = re.compile(r"\$\{\w+:?\?")
_WRAPPERS = ("command", "builtin", "env", "nohup", "nice")
_SHELLS = ("bash", "sh", "dash", "zsh")


class _Way(NamedTuple):
    """The shell's state on one way through the command."""

    ok: bool = True
    exited: bool = False
    errexit: bool = False
    pipefail: bool = True


def cannot_fail(command: str) -> str | None:
    """Why a command passes whatever the work did; None if it can fail."""
    if len(command) > MAX_FOLLOWED_CHARACTERS:
        return None
    walk = _Walk()
    try:
        ends = walk.after(syntax.parse(command), {_Way()}, tested=False)
    except (syntax.Unsupported, RecursionError):
        return None
    return (walk.hidden_by or walk.constant or "it runs nothing") if _all_ok(ends) else None


def _all_ok(ways: set[_Way]) -> bool:
    return all(way.ok for way in ways)


def _with(ways: set[_Way], *outcomes: bool, exited: bool = False) -> set[_Way]:
    return {way._replace(ok=ok, exited=exited) for way in ways for ok in outcomes}


class _Walk:
    def __init__(self) -> None:
        self.hidden_by = ""
        self.constant = ""
        self._last_run = ""

    def after(self, node: syntax.Node, ways: set[_Way], tested: bool) -> set[_Way]:
        """The states that `node` can leave. Where its status is `tested`, as by `if`, `set -e` lets it fail."""
        done = {way for way in ways if way.exited}
        live = ways - done
        if not live:
            return done
        match node:
            case syntax.Block():
                return done | self._block(node, live, tested)
            case syntax.Chain():
                return done | self._chain(node, live, tested)
            case syntax.Pipeline():
                return done | self._pipeline(node, live, tested)
            case syntax.If():
                return done | self._if(node, live, tested)
            case syntax.Loop():
                unrun = _with(live, True, not node.may_not_end)
                return done | unrun | self.after(node.body, live, tested)
            case syntax.Subshell():
                return done | _with(live, *(way.ok for way in self.after(node.body, live, tested)))
            case syntax.Simple():
                return done | self._simple(node.words, live)

    def _block(self, block: syntax.Block, ways: set[_Way], tested: bool) -> set[_Way]:
        for step in block.steps:
            before, ways = ways, self.after(step, ways, tested)
            if _all_ok(ways) and not _all_ok(before):
                self.hidden_by = f"only the last command decides, and `{self._last_run}` always succeeds"
        return ways

    def _chain(self, chain: syntax.Chain, ways: set[_Way], tested: bool) -> set[_Way]:
        if chain.background:
            self.hidden_by = "`&` leaves it in the background, where its result is never read"
            return _with(ways, True)
        ways = self.after(chain.first, ways, tested or bool(chain.rest))
        for number, (operator, node) in enumerate(chain.rest, 1):
            going_on = {way for way in ways if way.ok == (operator == "&&")}
            ends = self.after(node, going_on, tested or number < len(chain.rest))
            if operator == "||" and going_on and _all_ok(ends):
                self.hidden_by = f"`|| {self._last_run}` turns a failure into success"
            ways = (ways - going_on) | ends
        return ways

    def _pipeline(self, pipeline: syntax.Pipeline, ways: set[_Way], tested: bool) -> set[_Way]:
        tested = tested or pipeline.negated
        *feeders, last = pipeline.stages
        feeder_fails = not all(_all_ok(self.after(stage, ways, tested)) for stage in feeders)
        ends = self.after(syntax.Subshell(last) if feeders else last, ways, tested)
        if feeder_fails:
            ends |= _with({way for way in ways if way.pipefail}, False)
            if _all_ok(ends):
                self.hidden_by = f"without pipefail, `| {self._last_run}` hides a failure"
        if pipeline.negated:
            return {way if way.exited else way._replace(ok=not way.ok) for way in ends}
        return {way._replace(exited=True) if way.errexit and not (way.ok or tested) else way for way in ends}

    def _if(self, node: syntax.If, ways: set[_Way], tested: bool) -> set[_Way]:
        ways = self.after(node.condition, ways, tested=True)
        true = {way for way in ways if way.ok}
        ends = self.after(node.then, true, tested) | self.after(node.otherwise, ways - true, tested)
        if _all_ok(ends):
            self.hidden_by = "every branch of its `if` succeeds"
        return ends

    def _simple(self, written: list[str], ways: set[_Way]) -> set[_Way]:
        text = " ".join(written)
        self._last_run = text if len(text) <= 40 else f"{text[:37]}..."
        if _REQUIRED_VARIABLE.search(text):
            return _with(ways, True) | _with(ways, False, exited=True)
        if words := _program(written):
            ends = self._run(words[0], words[1:], ways)
        else:
            # An assignment has the status of the command that it substitutes.
            ends = _with(ways, True, not _SUBSTITUTION.search(text))
        if _all_ok(ends):
            self.constant = f"`{self._last_run}` always succeeds"
        return ends

    def _run(self, name: str, args: list[str], ways: set[_Way]) -> set[_Way]:
        if name == "exit":
            return _exit(args, ways)
        if name == "set":
            return {_set(args, way) for way in _with(ways, True)}
        if name == "trap" and args[1:] in (["EXIT"], ["0"]) and args[0] == "exit 0":
            self.hidden_by = "its `trap` exits 0 whatever happened"
            return _with(ways, True, exited=True)
        if name in _SHELLS and (script := _script(args)) is not None:
            inner = self.after(syntax.parse(script), {_set(args[:-1], _Way(pipefail=False))}, tested=False)
            return _with(ways, *(way.ok for way in inner))
        if name == "eval" and "$" not in "".join(args):
            return self.after(syntax.parse(" ".join(args)), ways, tested=False)
        if name == "exec" and args:
            return _with(ways, True, always_succeeds(args[0], args[1:]), exited=True)
        if name in ("eval", "source", ".", "trap"):
            # Code that we can't see may end the shell.
            return _with(ways, True, False) | _with(ways, False, exited=True)
        return _with(ways, False) if name == "false" else _with(ways, True, always_succeeds(name, args))


def _program(written: list[str]) -> list[str]:
    """The program and its arguments, unquoted, without the assignments and wrappers before it."""
    at = 0
    while at < len(written):
        if written[at] == "timeout" and written[at + 2 : at + 3] in (["true"], ["echo"]):
            at += 2
        elif _ASSIGNMENT.match(written[at]) or written[at] in _WRAPPERS:
            at += 1
        else:
            break
    try:
        words = [part for word in written[at:] for part in _unquoted(word)]
    except ValueError:
        words = written[at:]
    return [re.sub(r"^(/usr)?/bin/", "", words[0]), *words[1:]] if words else []


def _unquoted(word: str) -> list[str]:
    parts = shlex.split(word)
    return parts if word.startswith("[[") else [" ".join(parts)]


def _script(args: list[str]) -> str | None:
    """The text after a shell's `-c`."""
    return args[-1] if len(args) > 1 and re.fullmatch(r"-[a-z]*c[a-z]*", args[-2]) else None


def _exit(args: list[str], ways: set[_Way]) -> set[_Way]:
    if args in ([], ["$?"]):
        return {way._replace(exited=True) for way in ways}
    if re.fullmatch(r"[0-9]{1,9}", args[0]):
        return _with(ways, int(args[0]) % 256 == 0, exited=True)
    return _with(ways, True, False, exited=True)


def _set(args: list[str], way: _Way) -> _Way:
    """The state after `set ARGS`."""
    for option, following in zip(args, [*args[1:], ""], strict=False):
        if re.fullmatch(r"[-+][a-zA-Z]+", option):
            named = following if option.endswith("o") else ""
            if "e" in option or named == "errexit":
                way = way._replace(errexit=option[0] == "-")
            if named == "pipefail":
                way = way._replace(pipefail=option[0] == "-")
    return way
