"""One file as the index holds it. Nearly all of a first index's time is spent here."""

import re
from collections import Counter
from typing import NamedTuple

from intent_router.probe.indexing import imports, outline
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.text.words import STOP_WORDS, split_identifier, stem, terms
from intent_router.workspace.secrets import hints_in, redact

# A key's first character says what it stands for; a term of the text has none.
DEFINES, IMPORTS = "=", ">"

WHOLE_TEST_CHARACTERS = 8000
MAX_VOCABULARY = 200_000

_TEST_TITLE = re.compile(
    r"\n(?:\t{0,3}|(?:  ){1,4})(?:def|async def|class|func|fn|fun|public|void|it|test|describe|context|t\.Run)[ (].*"
)
_LONGEST_WORD, _LONGEST_NUMBER = 64, 5
_ENCODED = re.compile(r"(?:\D*\d+[A-Za-z]){3}")
# After such a line the secret is on the lines below: a key, a YAML block, or the `value` of a `name`.
_SECRET_BELOW = re.compile(r"PRIVATE KEY|name: |: +[|>]")
_NOT_IN_A_KEY = re.compile(r"\W")
_SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256))


class Digest(NamedTuple):
    counts: dict[str, int]
    length: int
    imports: list[str]


class _Vocabulary(dict[bytes, list[str]]):
    """Each word's terms. As a dictionary, it is consulted without entering Python code."""

    def __missing__(self, word: bytes) -> list[str]:
        if hints := hints_in(word):
            _SECRET_HINTS[word] = hints
        self[word] = found = word_terms(word.decode("utf-8", "replace"))
        return found


_VOCABULARY = _Vocabulary()
_SECRET_HINTS: dict[bytes, list[bytes]] = {}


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


def _abridged(path: str, text: str) -> str:
    """A long test file is known by its opening and its tests' names. The rest is half of many a repository's text."""
    if len(text) <= WHOLE_TEST_CHARACTERS or kind_of(path) != "test":
        return text
    end = text.find("\n", WHOLE_TEST_CHARACTERS // 2)
    titles = _TEST_TITLE.findall(text, end)
    return text[:end] + "".join(titles) if titles else text


def digest(path: str, text: str) -> Digest:
    """`text` is as it was read. No secret in it reaches the digest."""
    text = _abridged(path, text)
    counts, hints = _count(text)
    if _has_secret(text, hints):
        text = redact(text)
        counts, _ = _count(text)
    length = sum(counts.values())
    # Nobody asks which test defines a name or imports a module.
    if kind_of(path) == "test":
        return Digest(counts, length, [])
    specifiers = imports.specifiers(path, text)
    imported = {part for specifier in specifiers for part in imports.target_of(specifier, path).split("/")}
    counts.update(dict.fromkeys(map(import_key, imported), 1))
    counts.update(dict.fromkeys(map(name_key, outline.names(path, text)), 1))
    return Digest(counts, length, specifiers)


def _count(text: str) -> tuple[dict[str, int], set[bytes]]:
    """How often the text has each term, and the hints of a secret among its words."""
    if len(_VOCABULARY) > MAX_VOCABULARY:
        _VOCABULARY.clear()
        _SECRET_HINTS.clear()
    words = Counter(text.encode("utf-8", "replace").translate(_SPACES).split())
    counts: dict[str, int] = {}
    for word, count in words.items():
        for term in _VOCABULARY[word]:
            counts[term] = counts[term] + count if term in counts else count
    return counts, {hint for word in words.keys() & _SECRET_HINTS.keys() for hint in _SECRET_HINTS[word]}


def _has_secret(text: str, hints: set[bytes]) -> bool:
    """Redacting a file costs more than counting its words, so first only the lines with a hint are tried."""
    data = text.encode("utf-8", "replace")
    lowered, suspects = data.lower(), {}
    for hint in (*hints, b"://"):
        end = 0
        while (at := lowered.find(hint, end)) >= 0:
            start = data.rfind(b"\n", 0, at) + 1
            end = data.find(b"\n", at) % (len(data) + 1)  # -1, on the last line, becomes the end of the text.
            suspects[start] = end
    sample = b"\n".join(data[start:end] for start, end in suspects.items()).decode()
    return redact(sample) != sample or bool(_SECRET_BELOW.search(sample))
