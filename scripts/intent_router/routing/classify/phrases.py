"""Look a table's phrases up in a text.

A table is one string of lower-case phrases with commas between them, and spaces for any punctuation (`next js`).
A phrase matches whole words, and their plural. `deploy*` matches any ending, and `pdf&layout` needs both parts.
Korean and Chinese match anywhere, so particles don't matter.
Substring tests serve because the hook has no time to compile a pattern for each table.
"""

from itertools import groupby

_SPACES = {code: chr(code) if chr(code).isalnum() or chr(code) in "+#" else " " for code in range(128)}

# Everyday uses of words that the tables take for something else, and what each is read as.
_IDIOMS = {
    " code style ": " formatting ",
    " coding style ": " formatting ",
    " style guide ": " conventions ",
    " design pattern": " architecture pattern",
    " by design ": " on purpose ",
    " a b test": " experiment",
    " query string": " parameter",
    " query param": " parameter",
    " media quer": " css quer",
    " json schema": " validator",
    " audit log": " log",
    " audit trail": " log",
    " short circuit": " skip",
    " too short ": " wrong ",
    "线程安全": "线程",
    " at all ": " ",
    " all right ": " ",
    " every time ": " always ",
}


class Phrases:
    def __init__(self, text: str) -> None:
        runs = [text] if text.isascii() else ["".join(run) for _, run in groupby(text, str.isascii)]
        self._text = f" {' '.join(' '.join(runs).lower().translate(_SPACES).split())} "
        for idiom, meaning in _IDIOMS.items():
            self._text = self._text.replace(idiom, meaning)
        self.words = self._text.split()

    def first(self, table: str) -> str:
        """The first of the table's phrases that is here, fit to show; empty if none is."""
        return next(iter(self.all(table)), "")

    def all(self, table: str) -> list[str]:
        # Most phrases are ruled out by their start, for a fraction of the cost of a call.
        text = self._text
        phrases = [p for p in map(str.strip, table.split(",")) if p and p[:4].partition("&")[0].rstrip("*") in text]
        return [phrase.rstrip("*").replace("&", " + ") for phrase in phrases if self._has(phrase)]

    def _has(self, phrase: str) -> bool:
        if "&" in phrase:
            return all(map(self._has, phrase.split("&")))
        if phrase[-1] == "*":
            return f" {phrase[:-1]}" in self._text
        if phrase not in self._text:
            return False
        return not phrase.isascii() or f" {phrase} " in self._text or f" {phrase}s " in self._text
