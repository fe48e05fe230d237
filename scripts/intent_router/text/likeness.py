"""Which of some short texts are about the same thing as a request, judged by the words that they share."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from intent_router.text.words import INSTRUCTION_TERMS, terms

READ_CHARACTERS = 20_000
# The score that makes a match clear. The more texts there are, the likelier one fits by chance, so it grows with them.
CLEAR_SCORE, CLEAR_SCORE_PER_DIGIT = 0.2, 0.1
# How many times that score is needed where only one word is shared.
ONE_WORD = 1.5

# Two texts that share only these are not about the same thing.
_EMPTY = INSTRUCTION_TERMS | set(terms("get set create file src never always keep without every"))


class Match(NamedTuple):
    number: int
    # The cosine of the two texts, with rare words counting for more.
    score: float
    is_clear: bool


class Collection(NamedTuple):
    size: int
    # For each word, the numbers of the texts that hold it, and its weight in each.
    holders: dict[str, dict[int, float]]

    @staticmethod
    def of(texts: Mapping[int, Mapping[str, float]]) -> "Collection":
        """`texts` has the `weighted` words of each."""
        counts = Counter(word for words in texts.values() for word in words)
        holders: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for number, words in texts.items():
            weights = {word: weight * _rarity(len(texts), counts[word]) for word, weight in words.items()}
            length = math.hypot(*weights.values())
            for word, weight in weights.items():
                holders[word][number] = weight / length
        return Collection(len(texts), dict(holders))

    def matches(self, request: str) -> list[Match]:
        """Every text that shares a word with the request, best first."""
        wanted = {word: _rarity(self.size, len(self.holders.get(word, ())) or 1) for word in subjects(request)}
        length = math.hypot(*wanted.values())
        parts = defaultdict(list)
        for word, rarity in wanted.items():
            for number, weight in self.holders.get(word, {}).items():
                parts[number].append(weight * rarity / length)
        needed = max(CLEAR_SCORE, CLEAR_SCORE_PER_DIGIT * math.log10(10 * self.size or 1))
        found = (Match(n, sum(p), sum(p) >= needed * (1 if len(p) > 1 else ONE_WORD)) for n, p in parts.items())
        return sorted(found, key=lambda match: (-match.score, match.number))


def weighted(*parts: tuple[str, float]) -> dict[str, float]:
    """The words of a text's parts, each with the weight of the weightiest part that holds it."""
    return {word: weight for text, weight in sorted(parts, key=lambda part: part[1]) for word in subjects(text)}


def subjects(text: str) -> list[str]:
    text = text[:READ_CHARACTERS]
    if not text.isascii():
        from intent_router.text.glossary import english_for

        text = " ".join([text, *english_for(text)])
    return [word for word in dict.fromkeys(terms(text)) if word not in _EMPTY]


def _rarity(size: int, holders: int) -> float:
    return math.log(1 + size / holders)
