"""A message, parsed once: what it asks for, without pastes, second thoughts and what the user rules out."""

import re
from itertools import takewhile
from typing import NamedTuple

from intent_router.routing.classify.danger import is_destructive
from intent_router.routing.classify.phrases import Phrases
from intent_router.routing.classify.request_type import Typed, classify, stated_type
from intent_router.routing.classify.wording import Wording, affirmed
from intent_router.text import pasted
from intent_router.text.words import composed

MAX_PROSE = 6_000

# The pattern is compiled only if one of its cues is there, to spare the hook.
_PIVOT_CUES = (
    *("actually", "second thought", "never", "scratch that", "forget", "change of", "wait,", "instead,", "new task"),
    *("算了", "不对", "换个", "아니", "그거", "생각해"),
)
_PIVOT = r"""(?ix)
    (?: ^ | [.!?,;\n—] | \s- ) [ \t]{0,9} (?: (?:no|oh|ok|okay|hmm|but|wait),?\s ){0,3}
    (?: (?:actually|wait|instead) [,:]? \s (?:no,?\s)?
        (?= let'?s | let\sus | i'd\srather | forget | never | scratch | [^.\n]{0,200} instead )
      | (?: on\ssecond\sthoughts? | never\s?mind(?:\sthat)? | scratch\sthat | change\sof\splans? | new\stask ) [,.:;!]
      | forget \s (?: that | it | (?:about\s)? the \s [^,.;\n]{1,40} ) [,.:;!] )
    | ^actually\b,? | 算了, | 不对, | 换个任务 | 아니다?[,.] | 그거\s말고 | 생각해\s?보니"""
_ONLY_CUES = ("use only ", "only use ", "just use ", "use just ", "只使用", "只用")
_JOINERS = (
    " and ",
    " with ",
    " plus ",
    " then ",
    " including ",
    " so ",
    " until ",
    " when ",
    " but ",
    ", ",
    "并",
    "하고 ",
)


class Reading(NamedTuple):
    text: str
    wording: Wording
    # The task without what comes along with it, as in "add an endpoint with tests".
    main: Phrases
    typed: Typed
    destructive: bool
    # It follows a second thought, so the last request no longer counts.
    pivot: bool
    quick: bool
    only: str


def read(message: str, quick: bool = False) -> Reading:
    text, blocks = pasted.split(message)
    if len(text) > MAX_PROSE:
        text = f"{text[: MAX_PROSE // 2]}\n{text[-MAX_PROSE // 2 :]}"
    text = composed(text).replace("’", "'")
    if "--quick" in text.split()[:2] + text.split()[-1:]:
        text, quick = text.replace("--quick", "").strip(), True
    text, pivot = _after_pivot(text)
    destructive, text = is_destructive(text, blocks), affirmed(text)
    wording = Wording(text)
    # Whoever pastes a log and says nothing wants it to stop.
    typed = Typed("fix") if blocks and not text else classify(wording)
    return Reading(text, wording, Phrases(_main(wording.text)), typed, destructive, pivot, quick, _only(text))


def type_of(reading: Reading) -> str:
    return reading.typed.kind


def _after_pivot(text: str) -> tuple[str, bool]:
    if not any(map(text.lower().__contains__, _PIVOT_CUES)):
        return text, False
    ends = [match.end() for match in re.finditer(_PIVOT, text) if text[match.end() :].strip()]
    return (text[ends[-1] :].strip(), True) if ends else (text, False)


def _only(text: str) -> str:
    """The X of "use only X", which may be no agent at all: "use only the standard library"."""
    lower = text.lower()
    named = [lower.partition(cue)[2].removeprefix("the ").split()[:1] for cue in _ONLY_CUES]
    named += [lower.partition(cue)[0].split()[-1:] for cue in ("만 사용", "만 써") if cue in lower]
    name = next((words[0] for words in named if words), "")
    return "".join(takewhile(str.isascii, name)).strip("`'\"@.,;:!")


def _main(text: str) -> str:
    """The first sentence that has a request's verb, else the first of all, up to where it turns to something else."""
    sentences = [each for each in text.lower().replace("\n", ". ").replace("; ", ". ").split(". ") if each.strip()]
    sentence = next(filter(stated_type, sentences[:3]), "".join(sentences[:1]))
    cuts = (sentence.find(joiner) for joiner in _JOINERS)
    # "Write unit and e2e tests" has not yet said what to write.
    ends = [at for at in cuts if at > 0 and (sentence.count(" ", 0, at) >= 2 or not sentence.isascii())]
    return sentence[: min(ends, default=len(sentence))]
