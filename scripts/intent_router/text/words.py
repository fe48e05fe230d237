"""Text as words that can be compared: `userCaches`, `user_cache` and "caching users" come out alike.

This is the one tokeniser. The hook runs it on every message, so it needs no package.
"""

import re
from functools import lru_cache
from itertools import groupby

_WORD = re.compile(r"\.[Nn][Ee][Tt](?![A-Za-z0-9])|[^\W_]+(?:\+\+|#|\.js(?![A-Za-z0-9]))?")
_ASCII_PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")

STOP_WORDS = frozenset(
    """a about after again also am an and any are as at be because been before being between both but by can could did
    do does doesn doing don each etc for from had has have having he her here his how i if in into is isn it its just
    let like ll may me might more most much must my no nor not of on only or other our please re s same she should so
    some such t than that the their them then there these they this those through to too under until us ve very want
    was we were what when where which while who why will with would you your
    aren couldn didn hadn hasn haven shouldn wasn weren won wouldn""".split()  # noqa: SIM905
)

_IRREGULAR = {
    "matrices": "matrix",
    "indices": "index",
    "vertices": "vertex",
    "children": "child",
    "people": "person",
    "analyses": "analysis",
    "apis": "api",
    "uris": "uri",
    "ids": "id",
    "using": "use",
    "used": "use",
}
# Words that only look inflected: a customer is not a custom, nor a setting a set.
_WHOLE = frozenset(
    """alias author bias canvas comment cors customer dns document element header https ios jenkins kubernetes news
    number pandas postgres redis series server setting string""".split()  # noqa: SIM905
)
# An ending, what replaces it, and how many letters must stand before it.
_ENDINGS = (
    ("ification", "ify", 3),
    ("isation", "iz", 4),
    ("ssion", "ss", 3),
    ("tion", "t", 3),
    ("ment", "", 5),
    ("ied", "y", 2),
    ("ier", "y", 4),
    ("eed", "eed", 1),
    ("ing", "", 3),
    ("ed", "", 3),
    ("er", "", 4),
    ("tor", "t", 4),
    ("ly", "", 5),
)
_ANY_ENDING = tuple(ending for ending, _, _ in _ENDINGS)


def is_cjk(word: str) -> bool:
    """Whether it is in Kana, Han or Hangul, which are written without spaces or with particles attached."""
    return "\u3040" <= word[0] <= "\ud7a3"


def composed(text: str) -> str:
    """One spelling for each letter: macOS hands over Korean in pieces, and Chinese input has full-width letters."""
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFKC", text)


def words(text: str) -> list[str]:
    """Each word as written. `C#`, `C++`, `.NET` and `Node.js` stay whole, and so does a run of CJK characters."""
    found: list[str] = []
    for word in _WORD.findall(composed(text)):
        found += [word] if word.isascii() else ["".join(run) for _, run in groupby(word, is_cjk)]
    return found


def split_identifier(name: str) -> list[str]:
    """`parseHTTPHeader` and `parse_http_header` as their lower-case parts."""
    return [part.lower() for part in _ASCII_PART.findall(name)]


def tokens(text: str) -> list[str]:
    """Each word in order, in lower case: identifiers in parts, and CJK text as overlapping pairs of characters."""
    if text.isascii():
        return split_identifier(text)
    found: list[str] = []
    for word in words(text):
        if word.isascii():
            found += split_identifier(word)
        elif is_cjk(word):
            found += [word[at : at + 2] for at in range(max(len(word) - 1, 1))]
        else:
            found.append(word.casefold())
    return found


def terms(text: str) -> list[str]:
    """The stems of the tokens that carry meaning, in order and with repeats."""
    return [stem(token) for token in tokens(text) if token not in STOP_WORDS]


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """What a lower-case English word shares with its other forms. For comparing, not for showing."""
    word = _singular(_IRREGULAR.get(word, word))
    if word in _WHOLE or len(word) < 4 or not word.isascii():
        return word
    base = _without_ending(word)
    if base != word and base not in _WHOLE:
        base = _without_ending(base)  # "ordering" and "rendered" end twice.
    if len(base) > 3:
        base = base.removesuffix("e")
    if len(base) > 6:
        base = base.removesuffix("at")
    return base


def _singular(word: str) -> str:
    if len(word) < 4 or word in _WHOLE or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    return word[:-3] + "y" if word.endswith("ies") and len(word) > 4 and word != "cookies" else word[:-1]


def _without_ending(word: str) -> str:
    if not word.endswith(_ANY_ENDING):
        return word
    for ending, replacement, shortest in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= shortest:
            base = word[: -len(ending)] + replacement
            doubled = not replacement and len(base) > 3 and base[-1] == base[-2] and base[-1] not in "lsfz"
            return base[:-1] if doubled else base
    return word


# The stems of words that say what to do, not where.
INSTRUCTION_TERMS = frozenset(
    map(
        stem,
        """add allow avoid better broken bug change chore clean cleanup code correct correctly enable ensure feat
        feature fix handle help implement improve incorrect instead introduce issue make need new now possible prevent
        problem properly refactor remove rewrite support thing try update use way work wrong
        추가 수정 변경 구현 개선 해줘 해주 주세 세요 添加 增加 修改 修复 实现""".split(),  # noqa: SIM905
    )
)
