"""One file as the index holds it. Nearly all of a first index's time is spent here."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from intent_router.probe.indexing import imports, outline
from intent_router.text.words import STOP_WORDS, split_identifier, stem, terms

# A key's first character says what it stands for; a term of the text has none.
DEFINES, IMPORTS = "=", ">"

MIN_PASSAGE_LINES, MAX_PASSAGE_LINES = 6, 60
_LONGEST_WORD, _LONGEST_NUMBER = 64, 5
_ENCODED = re.compile(r"(?:\D*\d+[A-Za-z]){3}")
_NOT_IN_A_KEY = re.compile(r"\W")
_SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "_\n" else 32 for byte in range(256))


class Details(NamedTuple):
    """What is read only for the few files that may rank. Each passage is its first line and its terms."""

    definitions: list[tuple[str, int]]
    passages: list[tuple[int, str]]


class Digest(NamedTuple):
    counts: dict[str, int]
    length: int
    imports: list[str]
    details: Details


class _Vocabulary(dict[bytes, str]):
    """Each word's terms, joined by spaces. As a dictionary, it is consulted without entering Python code."""

    def __missing__(self, word: bytes) -> str:
        if len(self) > 200_000:
            self.clear()
        self[word] = found = " ".join(word_terms(word.decode("utf-8", "replace")))
        return found


_VOCABULARY = _Vocabulary()


def word_terms(word: str) -> list[str]:
    """A word's stems and, for an identifier of several parts, the whole: `get_user` gives get, user and `_getuser`."""
    if word.isdigit():
        return [word] if 1 < len(word) <= _LONGEST_NUMBER else []
    if not word.isascii():
        return [term for term in terms(word) if len(term) <= _LONGEST_WORD]
    # Hashes and encoded data would fill the index with terms that nobody asks for.
    if len(word) > _LONGEST_WORD or (len(word) > 15 and _ENCODED.match(word)):
        return []
    parts = split_identifier(word)
    found = [stem(part) for part in parts if len(part) > 1 and part not in STOP_WORDS]
    return [*found, "_" + "".join(parts)] if len(parts) > 1 else found


def name_key(name: str) -> str:
    return DEFINES + _NOT_IN_A_KEY.sub("", name).lower()


def import_key(module: str) -> str:
    return IMPORTS + _NOT_IN_A_KEY.sub("", module).lower()


def digest(path: str, text: str) -> Digest:
    defined = outline.definitions(path, text)
    specifiers = imports.specifiers(path, text)
    lines = text.encode("utf-8", "replace").translate(_SPACES).split(b"\n")
    starts = list(_passage_starts((line for _, line in defined), len(lines)))
    words: Counter[bytes] = Counter()
    passages = []
    for start, end in pairwise([*starts, len(lines) + 1]):
        found = b" ".join(lines[start - 1 : end - 1]).split()
        words.update(found)
        passages.append((start, " ".join(filter(None, map(_VOCABULARY.__getitem__, set(found))))))

    counts: dict[str, int] = {}
    for word, count in words.items():
        for term in _VOCABULARY[word].split():
            counts[term] = counts.get(term, 0) + count
    length = sum(counts.values())
    counts.update(Counter(name_key(name) for name, _ in defined))
    imported = {part for specifier in specifiers for part in imports.target_of(specifier, path).split("/")}
    counts.update(dict.fromkeys(map(import_key, imported), 1))
    return Digest(counts, length, specifiers, Details(list(defined), passages))


def _passage_starts(definition_lines: Iterable[int], line_count: int) -> Iterator[int]:
    """A passage starts at a definition, unless the last has only just started; a long one is cut."""
    start = 1
    yield start
    for line in (*definition_lines, line_count + 1):
        while line - start > MAX_PASSAGE_LINES:
            start += MAX_PASSAGE_LINES
            yield start
        if line - start >= MIN_PASSAGE_LINES and line <= line_count:
            start = line
            yield start
