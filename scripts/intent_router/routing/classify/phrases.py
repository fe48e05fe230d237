"""Look a table's phrases up in a text.

A table is one string of lower-case phrases with commas between them, and spaces for any punctuation (`doesn t`).
A phrase matches whole words, and their plural. `deploy*` matches any ending, and `pdf&layout` needs both parts.
Korean and Chinese match anywhere, so particles don't matter.
Substring tests serve because the hook has no time to compile a pattern for each table.
"""

from intent_router.text.words import words


class Phrases:
    def __init__(self, text: str) -> None:
        self.words = words(text)
        # The words in lower case, with a space on each side of each.
        self.spaced = f" {' '.join(self.words).lower()} "

    def first(self, table: str) -> str:
        """The first of the table's phrases that is here, fit to show; empty if none is."""
        return next(iter(self.all(table)), "")

    def all(self, table: str) -> list[str]:
        # Most phrases are ruled out by their start, for a fraction of the cost of a call.
        text = self.spaced
        phrases = [p for p in map(str.strip, table.split(",")) if p and p[:4].partition("&")[0].rstrip("*") in text]
        return [phrase.rstrip("*").replace("&", " + ") for phrase in phrases if self._holds(phrase)]

    def _holds(self, phrase: str) -> bool:
        if "&" in phrase:
            return all(map(self._holds, phrase.split("&")))
        if not phrase.isascii():
            return phrase in self.spaced
        if phrase[-1] == "*":
            return f" {phrase[:-1]}" in self.spaced
        return f" {phrase} " in self.spaced or f" {phrase}s " in self.spaced
