"""Rules with no task behind them. Each has a file of its own, so two branches that add one merge cleanly."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from intent_router.contract.drift.pins import make_pin
from intent_router.decisions.model import RULES_FOLDER, Decision
from intent_router.errors import BadInput, Problem, Refused, refuse
from intent_router.formats import yaml_reader
from intent_router.formats.schemas import load_schema, shape_problems
from intent_router.formats.yaml_writer import dump
from intent_router.text.words import STOP_WORDS, tokens
from intent_router.workspace.files import read_text, split_lines
from intent_router.workspace.path_patterns import is_malformed
from intent_router.workspace.pointers import parse_place
from intent_router.workspace.secrets import without_secrets
from intent_router.workspace.writes import locked, own_folder, write_atomically

VERSION = 1
MAX_CHARACTERS = 2000


def parse_rule(text: str, path: str) -> Decision:
    schema = load_schema("decision")
    data = yaml_reader.parse(text, path, schema).value
    if isinstance(data, dict) and isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise BadInput(Problem("newer_version", path, "was written by a newer version", "upgrade Intent Router"))
    refuse(shape_problems(data, schema, path))
    id = PurePosixPath(path).stem
    if not re.fullmatch(r"[\w.-]{1,100}", id):
        raise Refused(Problem("wrong_name", path, "is not named like an id", "use letters, digits and hyphens"))
    places = [(parse_place(entry.get("at", "")), entry.get("pin", "")) for entry in data.get("lines", ())]
    return Decision(
        id,
        "rule",
        data["text"],
        path,
        because=data.get("because", ""),
        applies=tuple(data.get("applies", ())),
        anchors=tuple((at.path, at.first or 0, at.last or at.first or 0, pin) for at, pin in places),
        check=data.get("check", ""),
        replaces=tuple(data.get("replaces", ())),
    )


def save_rule(
    root: Path, text: str, because: str, applies: Sequence[str], check: str, replaces: Sequence[str]
) -> Decision:
    """`applies` holds path patterns, and places such as `src/app.py:10-20`. The same rule gets the same id."""
    for name, value in (("TEXT", text), ("--because", because), ("--check", check)):
        if len(value) > MAX_CHARACTERS:
            raise BadInput(Problem("too_large", name, f"is over {MAX_CHARACTERS:,} characters", "shorten it"))
    safe, _ = without_secrets({"text": text, "because": because, "check": check})
    text, because = safe["text"], safe["because"]
    patterns = [_pattern(root, entry) for entry in applies if not parse_place(entry).first]
    lines = [_pinned(root, entry) for entry in applies if parse_place(entry).first]
    fields = {"because": because, "applies": patterns, "lines": lines, "check": check, "replaces": list(replaces)}
    content = dump({"version": VERSION, "text": text, **{key: value for key, value in fields.items() if value}})
    words = [word[:12] for word in tokens(text) if word.isascii() and (word in ("no", "not") or word not in STOP_WORDS)]
    name = "-".join([*(words[:3] or ["rule"]), hashlib.sha256(content.encode()).hexdigest()[:6]])
    rule = parse_rule(content, f"{RULES_FOLDER}/{name}.yaml")
    with locked(root):
        write_atomically(own_folder(root, PurePosixPath(RULES_FOLDER).name) / f"{name}.yaml", content)
    return rule


def _pattern(root: Path, entry: str) -> str:
    if os.path.isabs(entry) and (real := Path(os.path.realpath(entry))).is_relative_to(root):
        return "/" + real.relative_to(root).as_posix() if real != root else "**"
    if not entry.strip() or is_malformed(entry):
        fix = "write it as in .gitignore, from the project's root: src/api/ or *.sql"
        raise Refused(Problem("bad_pattern", "--applies", f"{entry!r} is not a pattern of paths here", fix))
    return "**" if entry in (".", "./", "/") else entry.replace(os.sep, "/")


def _pinned(root: Path, entry: str) -> dict[str, Any]:
    place = parse_place(entry)
    place = place._replace(path=Path(os.path.relpath(root / place.path, root)).as_posix())
    lines = split_lines(read_text(root, place.path) or "")
    if not (place.first or 0) <= (place.last or place.first or 0) <= len(lines):
        fix = "name lines of a text file, from the project's root: src/app.py:10-20"
        raise Refused(Problem("no_such_line", "--applies", f"{entry} is not there", fix))
    return {"at": str(place), "pin": make_pin(lines, place.first, place.last)}
