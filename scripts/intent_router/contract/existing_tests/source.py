"""The tests that a file defines, for pytest, unittest, Jest, Vitest, node:test, Go, Cargo and JUnit."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

_PYTHON_FILE = r"(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$"
_SCRIPT_FILE = r"(?:[._-](?:test|spec)|(?:^|/)test(?:-[^/]*)?|(?:^|/)(?:__tests__|tests?)/.*)\.[cm]?[jt]sx?$"
# Cargo and JUnit know a test by its annotation, in a file of any name.
_BRACED_FILE = r"_test\.go$|\.(?:rs|java|kt)$"

_PYTHON_MARK = r"""(?x)\b(?: (?:mark|pytest|unittest)\.(?:skip|skipif|skipIf|skipUnless|importorskip|xfail)
    | skipTest | SkipTest | expectedFailure | (?<![.\w])(?:skip|skipIf|skipUnless|xfail)(?=\(|$)
    | __test__\ =\ False)\b"""
_SCRIPT_CALL = r"(?<![\w.$])(?:t\.(?=test))?(?P<prefix>[xf]?)(?P<kind>it|test|describe|suite)(?P<chain>(?:\s*\.\w+)*)"
_SCRIPT_MODIFIER = r"\b(?:skip|skipIf|runIf|todo|fixme|failing|fails|only)\b"
_SCRIPT_OPTION = r"\b(skip|todo|fails|only|expectFailure)\s*(?::(?!\s*false)|[,}])"
_SCRIPT_SKIP_INSIDE = r"\b(?:t|ctx|context|this)\.(skip|todo)\("
_BRACED_TEST = r"""(?x) \bfunc\ ((?:Test|Fuzz|Example)(?![a-z]|Main\()\w*)\( | \bfunc\ \([^()]*\)\ (Test\w*)\(
    | \#\[(?:\w+::)*(?:test|rstest|test_case)\b(?s:.*?)\bfn\s+(\w+)
    | @(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b(?s:.*?)(?<![@\w.])(\w+|`[^`]+`)\s*\("""
_BRACED_MARK = r"""(?x) \#!?\[(?:cfg_attr\([^\]]*\b)?ignore | \#\[should_panic | \#!?\[cfg\((?!test\))
    | @(?:[\w.]+\.)?(?:Disabled|Enabled|Ignore)\w* | @Test\s*\([^)]*\bexpected\b"""
_BRACED_SKIP_INSIDE = r"(?:\b[tbf]|\.T\(\))\.Skip(?:f|Now)?(?=\()|\b[aA]ssum(?:e(?:True|False|That)|ptions\.abort)\b"

_COMMENT = r"(?P<comment>//[^\n]*|/\*(?s:.*?)(?:\*/|\Z))"
_SCRIPT_LITERAL = r"""(?x) "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | `(?s:\\.|[^`\\])*`
    | (?:(?<=[(,=:!])|(?<=[(,=:]\ ))/(?![/*>])(?:\\.|[^/\\\n])+/"""
_BRACED_LITERAL = r"""(?x) \"\"\"(?s:.*?)\"\"\" | \br(?P<hashes>\#*)"(?s:.*?)"(?P=hashes) | "(?s:\\.|[^"\\])*"
    | '(?:\\.[^']{0,8}|[^'\\])' | (?<!fun\ )`[^`]*`(?!\s*\()"""


class Definition(NamedTuple):
    path: str
    name: str
    group: str
    """The classes or suites around it."""
    marks: tuple[str, ...]
    """Each thing that skips it or expects it to fail, its group's and its file's included."""
    body: tuple[str, ...]
    """Its tokens, without its name and its comments."""


def may_hold_tests(path: str) -> bool:
    return bool(re.search(f"{_PYTHON_FILE}|{_SCRIPT_FILE}|{_BRACED_FILE}", path))


def tests_in(path: str, text: str) -> list[Definition]:
    if re.search(_PYTHON_FILE, path):
        return _python_tests(path, text)
    if re.search(_SCRIPT_FILE, path):
        return _script_tests(path, _Code(text, _SCRIPT_LITERAL))
    return list(_braced_tests(path, text)) if re.search(_BRACED_FILE, path) else []


def _tokens(code: str) -> tuple[str, ...]:
    """A formatter's choice of spaces, quotes, commas and semicolons is no edit."""
    return tuple(re.findall(r"""\w+|[^\s\w"',;]""", code))


def _python_tests(path: str, text: str) -> list[Definition]:
    def within(nodes: list[ast.stmt], group: str, inherited: tuple[str, ...]) -> Iterator[Definition]:
        # A skip in `setUp`, or a `pytestmark`, reaches every test beside it.
        shared = [node for node in nodes if not isinstance(node, ast.Import | ast.ImportFrom) and _is_set_up(node)]
        inherited += marks(*shared)
        # As in Python, a second definition of a name replaces the first.
        for node in {getattr(node, "name", ""): node for node in nodes}.values():
            if isinstance(node, ast.ClassDef) and (node.bases or "Test" in node.name):
                yield from within(node.body, f"{group}{node.name}.", inherited + marks(*node.decorator_list))
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name.startswith("test"):
                parts = [*node.decorator_list, *node.body]
                body = _tokens("\n".join(map(ast.unparse, parts)))
                yield Definition(path, node.name, group, inherited + marks(*parts), body)

    def marks(*nodes: ast.AST) -> tuple[str, ...]:
        code = (re.sub(r"""'[^'\n]*'|"[^"\n]*\"""", "", ast.unparse(node)) for node in nodes)
        return tuple(mark.rpartition(".")[2] for piece in code for mark in re.findall(_PYTHON_MARK, piece))

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return list(within(ast.parse(text).body, "", ()))
    except (SyntaxError, ValueError, RecursionError):
        # Written for a newer Python than ours: each test is then what stands between two `def`s.
        found = re.finditer(
            r"(?m)((?:^[ \t]*@.*\n)*)^[ \t]*(?:async )?def (test\w*).*((?:\n(?!\s*(?:@|def |async )).*)*)", text
        )
        return [
            Definition(path, test[2], "", tuple(re.findall(_PYTHON_MARK, test[0])), _tokens(test[1] + test[3]))
            for test in found
        ]


def _is_set_up(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0]) in ("pytestmark", "__test__") or "importorskip" in ast.unparse(node)
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return node.name.lower().startswith("setup") or "autouse" in "".join(map(ast.unparse, node.decorator_list))
    return not isinstance(node, ast.ClassDef)


class _Code:
    """`text` has its comments blanked, and `bare` its strings too. A position is the same in both."""

    def __init__(self, source: str, literal: str) -> None:
        pattern = re.compile(f"{literal}|{_COMMENT}")
        self.text = pattern.sub(lambda found: " " * len(found[0]) if found["comment"] else found[0], source)
        self.bare = pattern.sub(lambda found: " " * len(found[0]), source)
        self._closers: dict[int, int] = {}
        opened: list[int] = []
        for bracket in re.finditer(r"[()\[\]{}]", self.bare):
            if bracket[0] in "([{":
                opened.append(bracket.start())
            elif opened:
                self._closers[opened.pop()] = bracket.end()

    def after(self, opening: int) -> int:
        """The position after the bracket that closes this one."""
        return self._closers.get(opening, len(self.bare))


def _script_tests(path: str, code: _Code) -> list[Definition]:
    tests: list[Definition] = []
    suites: list[tuple[int, str, tuple[str, ...]]] = []
    for call in re.finditer(rf"{_SCRIPT_CALL}\s*\(", code.bare):
        start = call.end() - 1
        if code.bare.startswith("(", code.after(start)):  # As in `test.each(rows)("name", ...)`.
            start = code.after(start)
        end = code.after(start)
        title = re.compile(r"""\(\s*(?:(["'`])(.*?)(?<!\\)\1|([\w.]+)\s*,)""", re.S).match(code.text, start, end)
        if not title or re.search(r"before|after|step|use|extend|configure", call["chain"]):
            continue
        name, rest = title[2] or title[3] or "", code.bare[title.end() : end]
        marks = re.findall(_SCRIPT_MODIFIER, call["chain"]) + {"x": ["skip"], "f": ["only"], "": []}[call["prefix"]]
        marks += re.findall(_SCRIPT_OPTION, re.split(r"=>|\(", rest, maxsplit=1)[0])
        suites = [suite for suite in suites if suite[0] > start]
        if call["kind"] in ("describe", "suite") or "describe" in call["chain"]:
            suites.append((end, name, tuple(marks)))
            continue
        marks += [*re.findall(_SCRIPT_SKIP_INSIDE, rest), *(mark for suite in suites for mark in suite[2])]
        body = _tokens(code.text[call.end() : start] + code.text[title.end() : end])
        tests.append(Definition(path, name, " ".join(suite[1] for suite in suites), tuple(marks), body))
    # `only` is no mark against its own test: it skips the others.
    focused = any("only" in test.marks for test in tests)
    return [
        test._replace(
            marks=tuple(mark for mark in test.marks if mark != "only")
            + (("skip",) if focused and "only" not in test.marks else ())
        )
        for test in tests
    ]


def _braced_tests(path: str, text: str) -> Iterator[Definition]:
    code = _Code(text, _BRACED_LITERAL)
    sign = re.compile(r"[(\[{;]")
    blocks = [(0, len(text), "", tuple(re.findall(r"(?m)^//go:build\b|^#!\[cfg\((?!test\))", text)))]
    for start, end, group, inherited in blocks:
        at = start
        while found := sign.search(code.bare, at, end):
            at = found.end() if found[0] == ";" else code.after(found.start())
            if found[0] in "([":
                continue
            head, head_start, start = code.bare[start : found.start()], start, at
            marks = inherited + tuple(re.findall(_BRACED_MARK, head))
            if test := re.search(_BRACED_TEST, head):
                name = next(filter(None, test.groups()))
                marks += tuple(re.findall(_BRACED_SKIP_INSIDE, code.bare[found.start() : at]))
                body = _tokens(code.text[head_start + test.start() : at].replace(name, "", 1))
                yield Definition(path, name.strip("`"), group, marks, body)
            elif found[0] == "{" and (holder := re.search(r"\b(?:class|mod|object|interface) (\w+)", head)):
                blocks.append((found.end(), at, f"{group}{holder[1]}.", marks))
