"""What a message asks for, once pastes, second thoughts and what the user rules out are set aside."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from intent_router.routing.classify.phrases import Phrases
from intent_router.routing.classify.wording import Wording, affirmed, composed
from intent_router.text import pasted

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
_JOINERS = (" and ", " with ", " plus ", " then ", " including ", " so ", " until ", " but ", "并", "하고 ")
_ASIDES = ("make sure", "ensure", "also ", "then ", "keep ", "and ")

_FILE_ENDINGS = (
    " c cc cfg cjs conf cpp cs csproj css csv dart env erb ex exs gd go gradle graphql h hbs hpp html ini ipynb java js"
    " json jsx kt kts less lock lua md mdx mjs mod php prisma properties proto ps1 py pyi r rb rs rst sass scala scss"
    " sh sql sum svelte swift tf toml ts tscn tsx twig txt unity vue xml yaml yml zig "
)


class Reading(NamedTuple):
    text: str
    phrases: Phrases
    # Without what comes along with the task, as in "add an endpoint with tests".
    main: Phrases
    technologies: list[str]
    files: list[str]
    names_line: bool
    pivot: bool
    quick: bool
    only: str
    pasted: list[str]


def read(message: str, quick: bool = False) -> Reading:
    text, blocks = pasted.split(message)
    if len(text) > MAX_PROSE:
        text = f"{text[: MAX_PROSE // 2]}\n{text[-MAX_PROSE // 2 :]}"
    text = composed(text).replace("’", "'")
    if "--quick" in text.split()[:2] + text.split()[-1:]:
        text, quick = text.replace("--quick", "").strip(), True
    text, pivot = _after_pivot(text)
    text = affirmed(text).strip()
    wording = Wording(text)
    files = [path for path in dict.fromkeys(wording.files) if _is_file(path)]
    plain = _without_paths(text, files) if files else text
    wording = Wording(plain) if files else wording
    phrases, main = Phrases(wording.text), Phrases(_main(wording.text))
    line = any(text.partition(f"{path}:")[2][:1].isdecimal() for path in files[:1]) or _numbers_line(phrases.words)
    return Reading(text, phrases, main, wording.named_subjects, files, line, pivot, quick, _only(text), blocks)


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


def _is_file(path: str) -> bool:
    """`os.path` and `console.log` are shaped like files too."""
    _, dot, ending = path.rpartition("/")[2].rpartition(".")
    return not dot or f" {ending.lower()} " in _FILE_ENDINGS


def _without_paths(text: str, files: list[str]) -> str:
    """The words of a path are only names: `fixtures/auth.py` asks for neither tests nor security."""
    text = text.replace("\\", "/")
    for path in sorted(files, key=len, reverse=True):
        text = text.replace(path, "file")
    return text


def _numbers_line(words: list[str]) -> bool:
    return any(word == "line" and after.isdecimal() for word, after in pairwise(words))


def _main(text: str) -> str:
    sentences = text.lower().replace("\n", ". ").replace("; ", ". ").split(". ")
    kept = []
    for sentence in sentences[:1] + [later for later in sentences[1:] if not later.startswith(_ASIDES)]:
        cuts = (sentence.find(joiner) for joiner in _JOINERS)
        # "Write unit and e2e tests" has not yet said what to write.
        ends = [at for at in cuts if at > 0 and (sentence.count(" ", 0, at) >= 2 or not sentence.isascii())]
        kept.append(sentence[: min(ends, default=len(sentence))])
    return ". ".join(kept)
