"""Read YAML or JSON so that text stays text.

YAML guesses types (`no` is false) and swallows `! ...` and ` #...`. Here a JSON Schema says what each value
is meant to be, and a line that would lose text is refused. `formats.schemas` then checks the result.
"""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

import yaml

from intent_router.errors import BadInput, Problem, refuse

Schema = Mapping[str, Any]

MAX_DEPTH = 30
MAX_EXPANDED_SIZE = 4_000_000

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_FENCED = re.compile(r"\A\s*(`{3,}|~{3,})[^\n]*\n(.*\n)[ \t]*\1\s*\Z", re.DOTALL)
_CONFLICT = re.compile(r"^(<{7}|>{7})( |$)", re.MULTILINE)
_LINE = re.compile(r"[^\n\x85\u2028\u2029]*[\n\x85\u2028\u2029]?")
_ENTRY = re.compile(r"\s*(?:- +)?([\w-]+: +)?(.*)")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NULLS = ("", "~", "null", "Null", "NULL")


class Document(NamedTuple):
    value: Any
    comments: list[str]


class _Scalar(NamedTuple):
    text: str
    plain: bool
    line: int = 0
    before_comment: bool = False
    anchored: bool = False


class _Pairs(list[tuple[_Scalar, Any]]):
    """A mapping as it was written, repeated keys included."""


def parse(
    text: str, name: str, schema: Schema, *, draft: bool = False, problems: list[Problem] | None = None
) -> Document:
    """The value, typed as the schema means it. In a `draft`, a `#` after unquoted free text is refused too.

    Given a list of `problems`, what would be refused is added to it, to be reported with whatever else is wrong.
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    if fenced := _FENCED.match(text):
        text = textwrap.dedent(fenced[2])
    if marker := _CONFLICT.search(text):
        where = f"{name}:{text.count(chr(10), 0, marker.start()) + 1}"
        raise BadInput(Problem("merge_conflict", where, "has merge-conflict markers", "resolve the merge in that file"))
    reader = _Reader(text, name, schema, draft)
    value = reader.typed(reader.tree(), schema)
    (refuse if problems is None else problems.extend)(dict.fromkeys(reader.problems))
    return Document(value, reader.comments())


def parse_foreign(text: str) -> Any:
    """Another tool's file, such as a lock file. Each scalar is left as text, so that version 1.10 is not 1.1.

    Raises ValueError, which says where it is broken.
    """
    reader = _Reader(text.replace("\r\n", "\n").replace("\r", "\n"), "", {}, draft=False, foreign=True)
    try:
        return reader.typed(reader.tree(), {})
    except BadInput as error:
        problem = error.problems[-1]
        reason = "nested too deeply" if problem.code == "too_large" else "not valid YAML"
        raise ValueError(reason + problem.where.replace(":", " at line ")) from error


def resolved(schema: Schema, root: Schema) -> Schema:
    """A subschema with its `$ref` followed."""
    while "$ref" in schema:
        own = {key: value for key, value in schema.items() if key != "$ref"}
        schema = {**root["$defs"][schema["$ref"].rpartition("/")[2]], **own}
    return schema


def _spelling(word: str) -> str:
    return re.sub(r"[ _-]+", "_", word.strip().casefold())


class _Reader:
    def __init__(self, text: str, name: str, schema: Schema, draft: bool, foreign: bool = False) -> None:
        self.foreign = foreign
        self.text, self.name, self.schema, self.draft = text, name, schema, draft
        self.lines: list[str] = _LINE.findall(text)
        self.starts = [0, *accumulate(map(len, self.lines))]
        self.problems: list[Problem] = []
        self.spans: list[tuple[int, int]] = []
        self.anchors: dict[str, Any] = {}
        self.size, self.max_size = 0, MAX_EXPANDED_SIZE + (20 * len(text) if foreign else 0)

    def tree(self) -> Any:
        try:
            # JSON first: its tabs and surrogate pairs are not YAML.
            tree = json.loads(
                self.text,
                object_pairs_hook=lambda pairs: _Pairs((_Scalar(key, False), value) for key, value in pairs),
                parse_int=str,
                parse_float=str,
                parse_constant=str,
            )
        except (ValueError, RecursionError):
            return self._yaml_tree()
        self.spans = [(0, len(self.text))]
        return tree

    def comments(self) -> list[str]:
        edges = [0, *(edge for span in self.spans for edge in span), len(self.text)]
        gaps = (self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        return [comment for gap in gaps for found in re.findall(r"#+(.*)", gap) if (comment := found.strip())]

    def _yaml_tree(self) -> Any:
        # Events, not `safe_load`: they show tags and repeated keys, and no alias is expanded unseen.
        events = iter(yaml.parse(self.text, _LOADER))
        try:
            trees = [self._node(next(events), events, 0) for e in events if isinstance(e, yaml.DocumentStartEvent)]
        except yaml.MarkedYAMLError as error:
            # An unclosed quote or bracket is noticed lines after it opened.
            opened = error.context_mark if re.search("quoted|flow|simple key", error.context or "") else None
            mark = opened or error.problem_mark
            line = mark.line if mark else 0
            fix = f"indent with spaces, and quote text that holds YAML's own signs: {self._quoted(line)}"
            if any("\xa0" in near for near in self.lines[max(line - 1, 0) : line + 1]):
                fix = f"replace the no-break space on or above this line with a plain one. Or {fix}"
            broken = Problem("bad_yaml", self._at(line), f"is not valid YAML: {error.problem}", fix)
            raise BadInput(*self.problems, broken) from error
        except yaml.YAMLError as error:
            message = f"is not valid YAML: {str(error).splitlines()[0]}"
            raise BadInput(Problem("bad_yaml", self.name, message, "save it as plain UTF-8 text")) from error
        trees = [tree for tree in trees if not isinstance(tree, _Scalar) or tree.text]
        if len(trees) > 1:
            raise BadInput(Problem("bad_yaml", self.name, "holds several YAML documents", "remove the `---` between"))
        return trees[0] if trees else None

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Any:
        self._spend(0, depth)
        line = event.start_mark.line
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                self._loses(line, "YAML reads a leading `*` as a reference")
            return self.anchors.get(event.anchor or "")
        if event.tag:
            self._loses(line, "YAML would drop the `!`")
        node: Any
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event)
        else:
            items = []
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                items.append(self._node(inner, events, depth + 1))
            node = items
            if isinstance(event, yaml.MappingStartEvent):
                if not all(isinstance(key, _Scalar) for key in items[::2]):
                    self._loses(line, "YAML reads brackets and braces as structure")
                    items = []
                node = _Pairs(zip(items[::2], items[1::2], strict=True))
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any) -> _Scalar:
        start, end = (self.starts[mark.line] + mark.column for mark in (event.start_mark, event.end_mark))
        if event.style in ("|", ">"):
            start = self.starts[event.start_mark.line + 1]  # The `|` line may end in a comment.
        self.spans.append((start, max(start, end)))
        commented = not event.style and self.text[end : end + 200].lstrip(" \t").startswith("#")
        line = (event.end_mark if commented else event.start_mark).line
        return _Scalar(event.value, not event.style, line, commented, bool(event.anchor))

    def typed(self, node: Any, schema: Schema, depth: int = 0) -> Any:
        schema = resolved(schema, self.schema)
        if isinstance(node, str | bool):
            node = _Scalar(node if isinstance(node, str) else json.dumps(node), False)
        self._spend(20 + (len(node.text) if isinstance(node, _Scalar) else 0), depth)
        if isinstance(node, _Scalar):
            return self._typed_scalar(node, schema)
        if isinstance(node, _Pairs):
            return self._typed_mapping(node, schema, depth)
        if isinstance(node, list):
            return [self.typed(item, schema.get("items", {}), depth + 1) for item in node]
        return None

    def _typed_mapping(self, pairs: _Pairs, schema: Schema, depth: int) -> dict[str, Any]:
        known, other = schema.get("properties", {}), schema.get("additionalProperties")
        spellings = {_spelling(key): key for key in known}
        mapping: dict[str, Any] = {}
        for written, node in pairs:
            key = spellings.get(_spelling(written.text), written.text) if known else written.text
            if key in mapping:
                where = self._at(written.line) if written.line else self.name
                self.problems.append(Problem("duplicate_key", where, f"`{key}` is given twice", "keep one of them"))
            value = self.typed(node, known.get(key, other if isinstance(other, Mapping) else {}), depth + 1)
            # `null` under an optional key means "none"; as required text, it is the word.
            null = isinstance(node, _Scalar) and node.plain and node.text in _NULLS and not self.foreign
            mapping[key] = None if null and not (node.text and key in schema.get("required", ())) else value
        return {key: value for key, value in mapping.items() if value is not None}

    def _typed_scalar(self, scalar: _Scalar, schema: Schema) -> Any:
        kinds, text = schema.get("type", ()), scalar.text
        if "boolean" in kinds and text.lower() in _BOOLEANS:
            return _BOOLEANS[text.lower()]
        if ("integer" in kinds or "number" in kinds) and re.fullmatch(r"[-+]?\d{1,18}", text):
            return int(text)
        if "number" in kinds and re.fullmatch(r"[-+]?(\d{1,18}\.?\d*|\.\d+)([eE][-+]?\d\d?)?", text):
            return float(text)
        if choices := schema.get("enum"):
            return next((c for c in choices if isinstance(c, str) and _spelling(c) == _spelling(text)), text)
        if self.draft and "string" in kinds and "pattern" not in schema:
            if scalar.before_comment:
                self._loses(scalar.line, "YAML would drop everything from the `#`")
            if scalar.anchored:
                self._loses(scalar.line, "YAML would drop the word after the `&`")
            if _CONTROL.search(text):
                self._loses(scalar.line, "a backslash inside double quotes became a control character")
        return text

    def _spend(self, size: int, depth: int) -> None:
        self.size += size
        if self.size > self.max_size or depth > (100 if self.foreign else MAX_DEPTH):
            message = f"is over {MAX_DEPTH} levels deep, or over 4 MB once its YAML aliases are expanded"
            raise BadInput(Problem("too_large", self.name, message, "write it flat, without aliases"))

    def _loses(self, line: int, how: str) -> None:
        self.problems.append(Problem("unquoted_text", self._at(line), how, f"quote it: {self._quoted(line)}"))

    def _at(self, line: int) -> str:
        return f"{self.name}:{line + 1}"

    def _quoted(self, line: int) -> str:
        entry = _ENTRY.match(self.lines[min(line, len(self.lines) - 1)][:300])
        key, value = entry.groups("") if entry else ("", "")
        value = re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip())
        return "{}'{}'".format(key, value.replace("'", "''"))
