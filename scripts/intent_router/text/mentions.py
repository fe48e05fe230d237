"""What a request names outright: files, the frames of a stack trace, symbols and quoted messages."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_PATH_RUN = re.compile(r"[\w./\\@~+\[\]-]+", re.ASCII)
_FILE_NAME = re.compile(r"(?:.*[\w\]]{2}|.*/\w)\.[A-Za-z][A-Za-z0-9]{0,9}|(?:.*/)?(?:Dockerfile|Makefile|Gemfile)")
_LINE_NUMBER = re.compile(r"""(?:"?,? (?:on )?line |:line |:|\(|#L)(\d{1,7})\b""")
# Left for `re` to compile on first use: the hook asks only for paths.
_DOTTED = r"(?a)[A-Za-z_$][\w$]*(?:(?:\.|::|->|#)[A-Za-z_$][\w$]*)*"
_CODE_SHAPED = r"[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|_|\w(?:\.|::|->|#)\w\w"
_QUOTED = r"""`([^`\n]{1,200})`|"([^"\n]{1,200})"|(?<!\w)'([^'\n]{1,200})'(?!\w)|“([^”\n]{1,200})”"""
_ERROR_MESSAGE = r"(?:Error|Exception|Warning|panic|error): ([^\n]{8,200})"

# Each with whether its language prints the innermost frame last.
_FRAMES = (
    (r'File "(?P<path>[^"\n]{1,300})", line (?P<line>\d{1,7})(?:, in (?P<name>\S{1,200}))?', True),
    (r"^(?:File )?(?P<path>\S{1,300}\.py)(?::(?P<line>\d{1,7}))?[:,]? in (?P<name>[\w.<>]{1,200})", True),
    (r"\bat (?P<name>[\w$./<>]{1,300})\((?P<path>[\w$]{1,100}\.\w{2,6}):(?P<line>\d{1,7})\)", False),
    (r"\bat (?P<name>[\w.<>`]{1,300})\([^)\n]{0,300}\) in (?P<path>[^\n]{1,300}):line (?P<line>\d{1,7})", False),
    (r"\bat (?:async |new )?(?P<name>\S{1,200}) (?:\[as \w+\] )?\((?P<path>[^)\n]{1,300}?):(?P<line>\d{1,7}):", False),
    (r"\bat (?:async )?(?P<path>[^\s()]{1,300}?):(?P<line>\d{1,7}):\d", False),
    (r"^(?P<name>\S{1,300})\([^\n()]{0,300}\)\n\s{1,9}(?P<path>\S{1,300}\.go):(?P<line>\d{1,7})", False),
    (r"^\s{0,9}(?:from )?(?P<path>\S{1,300}\.rb):(?P<line>\d{1,7}):in [`'](?P<name>[^'\n]{1,200})", False),
    (r"^#\d{1,3} (?P<path>\S{1,300}\.php)\((?P<line>\d{1,7})\): (?P<name>[^(\n]{1,200})", False),
)


class PathMention(NamedTuple):
    """A path as written, with `/`. It may be absolute, partial, or another machine's."""

    path: str
    line: int | None = None


class Frame(NamedTuple):
    path: str
    line: int | None
    function: str


def paths(text: str) -> list[PathMention]:
    """Whatever is shaped like a file's name. `os.path` is too, so only a workspace can tell: see `resolve`."""
    found = []
    for run in _PATH_RUN.finditer(text):
        path = _normal(run[0].rstrip(".-").lstrip("@"))
        if len(path) <= 300 and _FILE_NAME.fullmatch(path):
            number = _LINE_NUMBER.match(text, run.end())
            found.append(PathMention(path, int(number[1]) if number else None))
    return list(dict.fromkeys(found))


def frames(text: str) -> list[Frame]:
    """The frames of any stack trace, innermost first: Python, JavaScript, JVM, .NET, Go, Rust, Ruby and PHP."""
    if not re.search(r"line \d|:\d|\.py in |\.php\(", text):
        return []
    text = text.replace("\r\n", "\n")
    found: list[Frame] = []
    for pattern, innermost_last in _FRAMES:
        trace = [_frame(match.groupdict("")) for match in re.finditer(pattern, text, re.MULTILINE)]
        found += reversed(trace) if innermost_last else trace
    return list(dict.fromkeys(found))


def symbols(text: str) -> list[str]:
    """Names written as code: `snake_case`, `camelCase`, `a.dotted.name`, `called()`, or anything in backticks."""
    ticked = {name for match in re.finditer(_QUOTED, text) if match[1] for name in re.findall(_DOTTED, match[1])}
    found = (
        match[0]
        for match in re.finditer(_DOTTED, text)
        if len(match[0]) <= 200 and (match[0] in ticked or text.startswith("(", match.end()) or _is_code(match[0]))
    )
    return list(dict.fromkeys(found))


def quotations(text: str) -> list[str]:
    """Error messages and quoted phrases, which the source may hold letter for letter."""
    quoted = (match[match.lastindex or 0] for match in re.finditer(_QUOTED, text))
    return list(dict.fromkeys(phrase.strip() for phrase in (*re.findall(_ERROR_MESSAGE, text), *quoted)))


def resolve(mention: str, real: Iterable[str]) -> list[str]:
    """The real paths that end most like a mentioned one. Several are returned only if they tie."""
    wanted = mention.casefold().split("/")[::-1]
    best = 1
    found: list[str] = []
    for path in real:
        if not path.casefold().endswith(wanted[0]):
            continue
        parts = path.casefold().split("/")[::-1]
        pairs = list(zip(wanted, parts, strict=False))
        shared = next((at for at, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))
        # A path that the mention holds whole beats one that merely ends alike.
        likeness = 2 * shared + (shared == len(parts))
        if shared and likeness >= best:
            best, found = likeness, [*found, path] if likeness == best else [path]
    return found


def _is_code(name: str) -> bool:
    return bool(re.search(_CODE_SHAPED, name)) and bool(name.strip("_"))


def _normal(path: str) -> str:
    return re.sub(r"^(?:\./)+", "", path.replace("\\", "/"))


def _frame(parts: dict[str, str]) -> Frame:
    path, name = _normal(parts["path"]), parts.get("name", "")
    if path.endswith((".java", ".kt", ".scala", ".groovy")) and "/" not in path:
        # The JVM prints a bare file name; its folders are the package's.
        path = "/".join([*name.rpartition("/")[2].split(".")[:-2], path])
    return Frame(path, int(parts["line"]) if parts["line"] else None, re.split(r"[.#: ]|->", name)[-1].strip("<>"))
