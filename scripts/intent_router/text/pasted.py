"""Tell what the user wrote from what they pasted: logs, tracebacks, diffs and code, fenced or not.

The hook runs this on every prompt, so it uses string methods: compiling patterns would cost more than the work.
"""

from collections.abc import Iterator
from typing import NamedTuple

# People write above or below a paste, so the middle of a huge one is never looked at.
EDGE_CHARACTERS = 20_000
MAX_PROSE_LINE = 4_000

_PROSE, _MAYBE, _PASTED = range(3)

_DIFF_STARTS = ("diff --git ", "@@ -", "--- a/", "+++ b/", "--- /dev/null", "Index: ")
_DIFF_LINES = ("+", "-", " ", "@@", "\\ No newline", "index ", "new file", "deleted file", "rename ", "similarity ")
_OUTPUT_STARTS = (
    *("Traceback (most recent", 'File "', "Caused by: ", "Exception in thread", "During handling of", "goroutine "),
    *("panic: ", "thread '", "npm ERR!", "npm error ", "npm WARN", "npm warn ", "error[", "error TS", "fatal: "),
    *("$ ", ">>> ", "PS C:", "E   ", "--> ", "--- FAIL", "=== RUN", "#include", "#!/", "<?php", "<?xml", "//", "/*"),
)
_LEVELS = {"TRACE", "DEBUG", "INFO", "WARN", "WARNING", "ERROR", "ERR", "FATAL", "CRITICAL", "SEVERE", "FAIL", "FAILED"}
_CODE_WORDS = {
    *("import", "from", "export", "const", "let", "var", "def", "class", "func", "fn", "function", "async", "await"),
    *("return", "package", "use", "using", "public", "private", "protected", "static", "type", "struct", "enum"),
    *("if", "elif", "else", "for", "while", "try", "except", "raise", "with"),
}
_PLEAS = ("please fix", "please add", "can you", "fix this", "fix it", "why?", "고쳐", "해줘", "帮我", "修复")
_STATEMENTS = ("SELECT ", "INSERT INTO ", "CREATE TABLE ", "ALTER TABLE ", "DELETE FROM ", "FROM ", "WHERE ", "RUN ")


class Parts(NamedTuple):
    prose: str
    blocks: list[str]


def split(text: str) -> Parts:
    """The user's own lines, and each run of pasted ones. Inline `code` stays in the prose."""
    if len(text) > 2 * EDGE_CHARACTERS:
        text = _edges(text)
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").split("\n")
    kinds = _settled(lines, list(_kinds(lines)))
    blocks: list[list[str]] = []
    for at, line in enumerate(lines):
        if kinds[at] == _PASTED:
            if not at or kinds[at - 1] != _PASTED:
                blocks.append([])
            blocks[-1].append(line)
    prose = "\n".join(line for line, kind in zip(lines, kinds, strict=True) if kind != _PASTED)
    return Parts(prose.strip(), ["\n".join(block).strip("\n") for block in blocks])


def _edges(text: str) -> str:
    head, tail = text[:EDGE_CHARACTERS], text[-EDGE_CHARACTERS:]
    # Whole lines only, and a fence that opened or closed in the middle must still do so.
    head, tail = head.rpartition("\n")[0] or head, tail.partition("\n")[2] or tail
    fence = "```\n" if text.count("\n```", len(head), len(text) - len(tail)) % 2 else ""
    return f"{head}\n{fence}{tail}"


def _kinds(lines: list[str]) -> Iterator[int]:
    fence, in_diff = "", False
    for line in lines:
        bare = line.strip()
        if fence:
            fence = "" if bare.startswith(fence) or bare.endswith(fence) else fence
            yield _PASTED
        elif bare.startswith(("```", "~~~")) and bare[:3] not in bare.lstrip(bare[0]):
            fence = bare[: len(bare) - len(bare.lstrip(bare[0]))]
            yield _PASTED
        elif bare.count("```") == 1:
            # "here is the log: ```" opens a fence at the end of the user's own line.
            fence = "```"
            yield _PROSE
        elif line.startswith(_DIFF_STARTS) or (in_diff and line.startswith(_DIFF_LINES)):
            in_diff = True
            yield _PASTED
        else:
            in_diff = in_diff and not bare
            yield _kind(line, bare)


def _kind(line: str, bare: str) -> int:
    if not bare:
        return _MAYBE
    words = bare[:200].split()
    if len(bare) > MAX_PROSE_LINE and bare.count(" ") * 30 < len(bare) and bare.isascii():
        return _PASTED
    if (_is_output(bare, words) and not _asks(bare)) or _is_code(bare, words):
        return _PASTED
    listed = bare.startswith(("- ", "* ")) or words[0].rstrip(".)").isdecimal()
    labelled = words[0].endswith(":") and len(words) <= 3
    return _MAYBE if (line[0] in " \t" and not listed) or labelled or not any(map(str.isalpha, bare[:200])) else _PROSE


def _asks(bare: str) -> bool:
    """People put their request at the end of the one line that they paste."""
    return any(plea in bare[-60:].lower() for plea in _PLEAS)


def _is_output(bare: str, words: list[str]) -> bool:
    first = words[0].strip("[]")
    if bare.startswith(_OUTPUT_STARTS) or (first == "at" and bare[-1] in ")0123456789" and ":" in bare):
        return True
    stamped = first[:1].isdecimal() and (first.count(":") >= 2 or first.count("-") + first.count("/") >= 2)
    clocked = any(word.count(":") >= 2 and word.lstrip("[")[:2].isdecimal() for word in words[:4])
    if (stamped and clocked) or (clocked and len(first) == 3 and len(words) > 3 and words[1].isdecimal()):
        return True
    if first.partition(":")[0] in _LEVELS or first.startswith(("level=", "time=", "ts=")):
        return True
    if (stamped or clocked or bare[0] == "[") and any(word.strip("[]:").upper() in _LEVELS for word in words[:4]):
        return True
    place = first.split(":")
    compiler = len(place) > 2 and "." in place[0] and place[1].isdecimal() and first.endswith(":")
    return compiler or (first.endswith(("Error:", "Exception:")) and first != "Error:")


def _is_code(bare: str, words: list[str]) -> bool:
    if bare.startswith(_STATEMENTS) or (bare[0] in "<{" and bare[-1] in ">},") or bare[0] == "}":
        return True
    if bare[-1] == "{" or bare.endswith((");", "};", "];", "';", '";', "=>")):
        return True
    if len(words) > 2 and words[1] in ("=", ":=", "+="):
        return True
    if words[0] not in _CODE_WORDS:
        return bare[0] == '"' and words[0].endswith('":')
    imports = (words[0] == "import" and len(words) == 2) or (words[0] == "from" and words[2:3] == ["import"])
    imports = imports or (words[0] == "import" and words[-2] in ("from", "as") and len(words) <= 8)
    return imports or bare.endswith((";", "):")) or "=" in words[1:4] or (bare[-1] == ":" and len(words) <= 2)


def _settled(lines: list[str], kinds: list[int]) -> list[int]:
    """An indented, blank or `key: value` line goes with a pasted one that it touches."""
    for at in range(1, len(kinds)):
        if kinds[at] == _MAYBE and kinds[at - 1] == _PASTED and (lines[at].strip() or _indented(lines, at + 1)):
            kinds[at] = _PASTED
    for at in range(len(kinds) - 2, -1, -1):
        if kinds[at] == _MAYBE and kinds[at + 1] == _PASTED and _indented(lines, at):
            kinds[at] = _PASTED
    return kinds


def _indented(lines: list[str], at: int) -> bool:
    return at < len(lines) and lines[at].startswith((" ", "\t"))
