"""The terms by which a request and an entry's text are compared."""

from functools import lru_cache

from intent_router.request.words import STOP_WORDS, split_identifier, stem
from intent_router.routing.subjects import EVERYDAY, LANGUAGE, SPELLINGS
from intent_router.routing.wording import Wording, words_of

# What requests and descriptions say whatever they are about.
_FILLER = STOP_WORDS | frozenset(
    """all able actually ahead already always anything around best bit come currently e g every everything expert get
    give go going good got hello help here hi invoke invoked just keep know look m d need needs next now off ok okay one
    out over pro proactively really see show skill something specialist still stuff sure take tell thank thanks thing
    things try up use used uses using via wants way well whenever whether within without won""".split()  # noqa: SIM905
)
_EXCLUSIONS = (
    "do not use",
    "don't use",
    "not for ",
    "never use",
    "not intended for",
    "do not trigger",
    "不适用",
    "不用于",
)


def text_terms(text: str) -> list[str]:
    """Terms of Latin words in order, then those of other scripts."""
    return [term for word in words_of(text) for term in _word_terms(word)] + foreign_terms(text)


def foreign_terms(text: str) -> list[str]:
    if text.isascii():
        return []
    spaced = "".join(letter if letter.isalpha() and letter > "\u036f" else " " for letter in text)
    return [run[at : at + 2].lower() for run in spaced.split() for at in range(len(run) - 1)]


def name_terms(name: str) -> list[str]:
    # A name is in lower case, yet its `go` is the language.
    return list(
        dict.fromkeys(
            text_terms(" ".join(w.title() if w.islower() else w for w in words_of(name))) + foreign_terms(name)
        )
    )


def split_description(description: str) -> tuple[str, str]:
    """What an entry is for, and what it says it is not for."""
    wanted, unwanted = [], []
    for sentence in description.replace("。", ". ").split(". "):
        starts = [at for phrase in _EXCLUSIONS if (at := sentence.lower().find(phrase)) >= 0]
        cut = min(starts, default=len(sentence))
        wanted.append(sentence[:cut])
        unwanted.append(sentence[cut:])
    return ". ".join(wanted), " ".join(unwanted)


def request_terms(wording: Wording) -> list[tuple[str, str]]:
    """Each term in order, with the word that it came from."""
    found = [
        (term, word) for at, word in enumerate(wording.words) if at not in wording.plain for term in _word_terms(word)
    ]
    known = {term for term, _ in found}
    found += [(subject, subject) for subject in wording.subjects if subject not in known]
    found += [(term, term) for term in foreign_terms(wording.text)]
    if not wording.text.isascii():
        from intent_router.routing.lexicon import english_in

        found += [(term, word) for word, english in english_in(wording) for term in text_terms(" ".join(english))]
    return found


@lru_cache(maxsize=1 << 16)
def _word_terms(word: str) -> tuple[str, ...]:
    lower = word.lower().replace(".js", "js")
    if lower in SPELLINGS and (lower not in EVERYDAY or (word != lower and lower != "next")):
        return (SPELLINGS[lower],)
    if lower in LANGUAGE:
        return (lower,)
    parts = split_identifier(word)
    if len(parts) == 1 and lower[-1].isdigit() and len(letters := lower.rstrip("0123456789")) > 2:
        parts = [letters, lower[len(letters) :]]
    whole = [lower] if len(parts) > 1 else []
    kept = (part for part in whole + parts if part not in _FILLER and len(part) <= 40)
    return tuple(part if part in LANGUAGE else stem(part) for part in kept)
