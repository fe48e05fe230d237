"""The terms by which a request and an entry's text are compared."""

from functools import lru_cache
from typing import NamedTuple

from intent_router.routing.classify.lexicon import SYMPTOMS, english_in
from intent_router.routing.classify.wording import Wording, words_of
from intent_router.stacks.technologies import EVERYDAY, LANGUAGE, SPELLINGS
from intent_router.text.words import STOP_WORDS, split_identifier, stem

# What requests and descriptions say whatever they are about.
_FILLER = STOP_WORDS | frozenset(
    """all able actually ahead already always anything around best bit come currently e g every everything expert get
    give go going good got hello help here hi invoke invoked just keep know look m d need needs next now off ok okay one
    out over pro proactively really see show something specialist still stuff sure take tell thank thanks thing
    things try up use used uses using via wants way well whenever whether within without won""".split()  # noqa: SIM905
)
# Korean particles and endings, and Chinese function words. A pair of letters with one of them is not a word.
_GRAMMAR = "을를은는줘좀했봐죠的了吗吧呢我你请帮这那把是和个"
_ASKING = tuple(
    """please ,can you,could you,how ,what ,i want,i need,help ,you need,your task,review ,analy,add ,build ,create ,
write ,fix ,make ,migrate ,run ,set ,implement ,check ,find ,design ,convert ,generate ,update """.replace(
        "\n", ""
    ).split(",")
)
HINT, IMPLIED = 0.6, 1.0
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


class Said(NamedTuple):
    term: str
    # The request's word that it came from.
    word: str
    weight: float


def text_terms(text: str) -> list[str]:
    """Terms of Latin words in order, then those of other scripts."""
    return [term for word in words_of(text) for term in _word_terms(word)] + foreign_terms(text)


def foreign_terms(text: str) -> list[str]:
    if text.isascii():
        return []
    spaced = "".join(
        letter if letter.isalpha() and letter > "\u036f" and letter not in _GRAMMAR else " " for letter in text
    )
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


@lru_cache(maxsize=1)
def request_terms(wording: Wording) -> list[Said]:
    """The terms of a request in order, then what they mean in English."""
    words = (word for at, word in enumerate(wording.words) if at not in wording.plain)
    found = [Said(term, word, HINT if at else 1) for word in words for at, term in enumerate(_word_terms(word))]
    known = {said.term for said in found}
    found += [Said(subject, subject, 1) for subject in wording.subjects if subject not in known]
    translated = english_in(wording)
    for word, english in translated:
        found += [Said(term, word, HINT if at else 1) for at, term in enumerate(text_terms(" ".join(english)))]
    # A pair of letters is weaker evidence than a word, and none where the word was counted in English.
    counted = " ".join([*(word for word, _ in translated), *(word for word in SPELLINGS if word in wording.text)])
    return found + [Said(pair, pair, HINT / 2 if pair in counted else HINT) for pair in foreign_terms(wording.text)]


def asked_terms(wording: Wording) -> set[str]:
    """The terms that open a sentence which asks for something. The other sentences only set the scene."""
    sentences = wording.text.replace("? ", "\n").replace("! ", "\n").replace(". ", "\n").split("\n")
    asking = (sentence for sentence in sentences if sentence.lstrip().lower().startswith(_ASKING))
    return {term for sentence in asking for term in text_terms(sentence[:200])[:8]}


def implied_terms(wording: Wording) -> list[Said]:
    """A request tells a symptom where a description names the trade: "too slow", and "performance"."""
    cues = ((wording.any_of(symptoms), trade) for trade, symptoms in SYMPTOMS.items())
    return [Said(term, cue, IMPLIED) for cue, trade in cues if cue for term in text_terms(trade)]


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
