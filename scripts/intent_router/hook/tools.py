"""Which files and lines a tool call reads or edits, in any harness's words."""

import os
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

EDIT_TOOLS = ("edit", "multiedit", "notebookedit", "write", "create", "replace", "write_file", "delete", "apply_patch")
READ_TOOLS = ("read", "read_file", "view")
SHELL_TOOLS = ("bash", "shell", "exec_command", "run_shell_command", "powershell")
WHOLE_FILE = (1, 1 << 30)

_MAX_BYTES = 5_000_000
_PATH_KEYS = ("file_path", "filePath", "path", "absolute_path", "notebook_path", "target_file")
_PRINTERS = ("cat", "sed", "head", "tail", "nl", "bat", "less", "more", "awk", "get-content", "type")


class Read(NamedTuple):
    path: str
    lines: tuple[int, int]


class Edit(NamedTuple):
    path: str
    # Each text that is to go, and what takes its place. None stands for the whole file.
    replacements: list[tuple[str | None, str]]

    def lines(self, file: str) -> list[tuple[int, int]]:
        """The lines that would change; all of them, if what is to go can't be found."""
        if not os.path.isfile(file) or os.path.getsize(file) > _MAX_BYTES or not self.replacements:
            return [WHOLE_FILE]
        with open(file, encoding="utf-8-sig", errors="replace") as opened:
            text = opened.read()
        found = []
        for old, new in self.replacements:
            gone = text if old is None else old.replace("\r\n", "\n")
            first, last = _differing(gone.split("\n"), new.replace("\r\n", "\n").split("\n"))
            pieces = text.split(gone)[:-1] if gone else []
            line = 1
            for piece in pieces:
                line += piece.count("\n")
                found.append((line + first, line + last))
                line += gone.count("\n")
            found += [] if pieces else [WHOLE_FILE]
        return found


def edits(tool: str, arguments: Any) -> list[Edit]:
    if tool not in EDIT_TOOLS:
        return []
    if path := _text(arguments, *_PATH_KEYS):
        parts = arguments["edits"] if isinstance(arguments.get("edits"), list) else [arguments]
        old_keys, new_keys = ("old_string", "oldString", "old_str"), ("new_string", "newString", "new_str")
        pairs = [(_text(part, *old_keys) or None, _text(part, *new_keys, "content", "file_text")) for part in parts]
        return [Edit(path, pairs)]
    return list(
        _patched(arguments if isinstance(arguments, str) else _text(arguments, "command", "patchText", "input"))
    )


def reads(tool: str, arguments: Any) -> list[Read]:
    if tool in SHELL_TOOLS:
        return list(_printed(_text(arguments, "command", "cmd"), _text(arguments, "workdir")))
    if tool not in READ_TOOLS or not (path := _text(arguments, *_PATH_KEYS)):
        return []
    view = arguments.get("view_range")
    view = view if isinstance(view, list) and len(view) == 2 else (None, None)
    first = _number(arguments.get("offset"), arguments.get("start_line"), view[0]) or 1
    count = _number(arguments.get("limit")) or WHOLE_FILE[1]
    return [Read(path, (first, _number(arguments.get("end_line"), view[1]) or first + count - 1))]


def _patched(patch: str) -> Iterator[Edit]:
    """The format of `apply_patch`. A file that is added, deleted or moved changes as a whole."""
    for section in f"\n{patch}".replace("\r\n", "\n").split("\n*** ")[1:]:
        heading, _, body = section.partition("\n")
        action, _, path = heading.partition(": ")
        if action not in ("Add File", "Update File", "Delete File", "Move to"):
            continue
        hunks = [hunk.split("\n")[1:] for hunk in f"\n{body}".split("\n@@")] if action == "Update File" else []
        yield Edit(path.strip(), [(_side(hunk, "+"), _side(hunk, "-")) for hunk in hunks if hunk and body])


def _side(hunk: list[str], without: str) -> str:
    return "\n".join(line[1:] for line in hunk if not line.startswith(without))


def _differing(old: list[str], new: list[str]) -> tuple[int, int]:
    """The first and last of the old lines that change, from 0. An insertion counts for the two lines around it."""

    def alike(one: list[str], other: list[str]) -> int:
        return len(list(takewhile(bool, map(str.__eq__, one, other))))

    first = alike(old, new)
    last = len(old) - 1 - alike(old[first:][::-1], new[first:][::-1])
    return min(first, last), max(first, last)


def _printed(command: str, folder: str) -> Iterator[Read]:
    """Codex has no tool for reading. It runs such commands as `cat a.py` and `nl -ba a.py | sed -n '10,40p'`."""
    for pipeline in re.split(r"&&|\|\||[;\n]", command[:10_000]):
        span = re.search(r"(\d{1,9}),(\d{1,9})p", pipeline)
        for stage in pipeline.split("|"):
            program, *words = [word.strip("'\"") for word in re.findall(r"""'[^']*'|"[^"]*"|\S+""", stage)] or [""]
            paths = [os.path.join(folder, word) for word in words if not word.startswith("-")]
            if program == "cd" and paths:
                folder = paths[0]
            elif program.lower() in _PRINTERS:
                yield from (Read(path, (int(span[1]), int(span[2])) if span else WHOLE_FILE) for path in paths)


def _text(arguments: Any, *keys: str) -> str:
    values = map(arguments.get, keys) if isinstance(arguments, dict) else ()
    return next((value for value in values if isinstance(value, str)), "")


def _number(*values: Any) -> int:
    return next((value for value in values if isinstance(value, int) and value > 0), 0)
