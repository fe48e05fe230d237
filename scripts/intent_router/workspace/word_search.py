"""The search behind `none:<word>,<word>`. `probe` and `emit` must agree on what an absence is."""

import os
import re
import stat
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from intent_router.workspace.files import MAX_FILE_BYTES, read_text, split_lines
from intent_router.workspace.git import in_repository, outside_checkout
from intent_router.workspace.pointers import Place
from intent_router.workspace.secrets import redact

_JOINT = "[ ._/-]?"
_MISSING = "outside this sparse checkout"
# Plain letters with NULs between them: text, in an encoding of two or four bytes a character.
_WIDE_TEXT = rb"\0{0,3}(?:[\t-\r -~]\0{0,3}){8,}"


class Hit(NamedTuple):
    word: str
    place: Place
    line: str


def word_pattern(word: str) -> re.Pattern[str]:
    """`rate-limit` is in `rateLimiter` and `API_RATE_LIMIT`; `rate` is not in `generate`."""
    if not (parts := _parts(word)):
        return re.compile(re.escape(word), re.IGNORECASE)
    start = r"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]))"
    return re.compile(f"{start}(?i:{_JOINT.join(parts)})")


def first_hit(root: Path, paths: Iterable[str], words: Sequence[str]) -> Hit | None:
    """The first of these files whose name or text has one of the words."""
    return next(first_hits(root, paths, words), None)


def first_hits(root: Path, paths: Iterable[str], words: Sequence[str]) -> Iterator[Hit]:
    """Each word's first hit, in one pass over the files. A word that gives none is absent."""
    wanted = {word: (_rough_pattern(word), word_pattern(word)) for word in words}
    for path in paths:
        if not wanted:
            return
        lowered = _lowered_bytes(f"{root}/{path}")
        for word, (rough, exact) in list(wanted.items()):
            text = (read_text(root, path) or "") if lowered is None or rough.search(lowered) else ""
            if exact.search(text) and (found := exact.search(shown := redact(text))):
                number = shown.count("\n", 0, found.start()) + 1
                yield Hit(word, Place(path, number), split_lines(shown)[number - 1].strip())
            elif exact.search(path) and (root / path).exists():
                yield Hit(word, Place(path), "")
            else:
                continue
            del wanted[word]


def unread_text(root: Path, paths: Iterable[str], words: Sequence[str]) -> str | None:
    """Why a search of these files that finds none of the words proves nothing; None if it is proof."""
    reasons = {path: reason for path in paths if (reason := _why_unread(f"{root}/{path}", words))}
    if _MISSING in reasons.values():
        # A file that the work deleted is missing too, and it has no text.
        sparse = outside_checkout(root) if in_repository(root) else set()
        reasons = {path: reason for path, reason in reasons.items() if reason != _MISSING or path in sparse}
    named = [f"{path} ({reason})" for path, reason in islice(reasons.items(), 3)]
    more = f" and {len(reasons) - len(named)} more" if len(reasons) > len(named) else ""
    return f"the search could not read {', '.join(named)}{more}" if named else None


def _why_unread(file: str, words: Sequence[str]) -> str | None:
    try:
        status = os.lstat(file)
        if not stat.S_ISREG(status.st_mode):
            return "a submodule" if stat.S_ISDIR(status.st_mode) else None
        with open(file, "rb") as stream:
            start = stream.read(1024)
            if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or (b"\0" in start and re.fullmatch(_WIDE_TEXT, start)):
                return "not UTF-8"
            if b"\0" in start:
                return None
            if status.st_size > MAX_FILE_BYTES:
                blocks = (block.lower() for block in chain([start + stream.readline()], stream))
                patterns = [_rough_pattern(word) for word in words]
                return "over 1 MB" if any(p.search(block) for block in blocks for p in patterns) else None
            if not "".join(words).isascii():  # ASCII words are spelled the same in the encodings that hold no NUL.
                (start + stream.read()).decode("utf-8")
    except UnicodeDecodeError:
        return "not UTF-8"
    except OSError as error:
        return _MISSING if isinstance(error, FileNotFoundError | NotADirectoryError) else error.strerror
    return None


def _rough_pattern(word: str) -> re.Pattern[bytes]:
    """Rules most files out unread: it needs no decoding, and a pattern that starts with plain letters is quick."""
    if parts := _parts(word):
        return re.compile(_JOINT.join(parts).lower().encode())
    # Bytes know only ASCII's letter case.
    plain = word.isascii() or word.lower() == word.upper()
    return re.compile(re.escape(word.lower().encode("utf-8", "replace")) if plain else b"")


def _lowered_bytes(file: str) -> bytes | None:
    """None for a link, which `read_text` must judge."""
    try:
        status = os.lstat(file)
        if stat.S_ISREG(status.st_mode) and status.st_size <= MAX_FILE_BYTES:
            with open(file, "rb", buffering=0) as stream:
                return stream.read().lower()
    except (OSError, ValueError):
        return b""
    return None if stat.S_ISLNK(status.st_mode) else b""


def _parts(word: str) -> list[str]:
    """Empty for a word that is matched letter for letter, such as `C++` or Korean."""
    if not word.isascii() or not word[-1:].isalnum():
        return []
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", word))
