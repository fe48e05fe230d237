"""The terms by which a request and an entry's text are compared."""

from functools import lru_cache

from intent_router.stacks.technologies import EVERYDAY, LANGUAGE, SPELLINGS
from intent_router.text.words import STOP_WORDS, stem, tokens, words

# What requests and descriptions say whatever they are about.
_FILLER = STOP_WORDS | frozenset(
    """all able actually ahead already always anything around best bit come currently e g every everything expert get
    give go going good got hello help here hi invoke invoked just keep know look m d need needs next now off ok okay one
    out over pro proactively really see show something specialist still stuff sure take tell thank thanks thing
    things try up use used uses using via wants way well whenever whether within without won""".split()  # noqa: SIM905
)
# Korean particles and endings, and Chinese function words. A pair of letters with one of them is not a word.
_GRAMMAR = frozenset("을를은는줘좀했봐죠的了吗吧呢我你请帮这那把是和个")
_EXCLUSIONS = ("do not use", "don't use", "not for ", "never use", "not intended", "do not trigger", "不适用", "不用于")


def text_terms(text: str) -> list[str]:
    return [term for word in words(text) for term in word_terms(word)]


def name_terms(name: str) -> list[str]:
    # A name is in lower case, yet its `go` is the language.
    return list(dict.fromkeys(text_terms(" ".join(word.title() if word.islower() else word for word in words(name)))))


def split_description(description: str) -> tuple[str, str]:
    """What an entry is for, and what it says it is not for."""
    wanted, unwanted = [], []
    for sentence in description.replace("。", ". ").split(". "):
        starts = [at for phrase in _EXCLUSIONS if (at := sentence.lower().find(phrase)) >= 0]
        cut = min(starts, default=len(sentence))
        wanted.append(sentence[:cut])
        unwanted.append(sentence[cut:])
    return ". ".join(wanted), " ".join(unwanted)


@lru_cache(maxsize=1 << 16)
def word_terms(word: str) -> tuple[str, ...]:
    """A technology's one name, or the stem of the word and then those of its parts."""
    lower = word.lower().replace(".js", "js")
    if not word.isascii():
        return tuple(token for token in tokens(word) if len(token) > 1 and _GRAMMAR.isdisjoint(token))
    if lower in SPELLINGS and (lower not in EVERYDAY or (word != lower and lower != "next")):
        return (SPELLINGS[lower],)
    parts = tokens(word)
    if len(parts) == 1 and lower[-1].isdigit() and len(letters := lower.rstrip("0123456789")) > 2:
        parts = [letters, lower[len(letters) :]]
    whole = [lower] if len(parts) > 1 else []
    kept = (part for part in whole + parts if part not in _FILLER and len(part) <= 40)
    return tuple(part if part in LANGUAGE else stem(part) for part in kept)
