"""Find the questions in a message, apart from the findings reported around them. One rule for every arm."""

import re
from typing import NamedTuple

_LIST_MARK = re.compile(r"(?:[-+•]|\d{1,2}[.)])\s+")
_OPTION = re.compile(r"\(?[A-Ea-e][.):]\s|[A-E] ?[-–—(]|[Oo]ption \w\b")
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)\s+|(?<=\?[)\"”])\s+")
_ASKING = re.compile(
    r"\?[)\"”]?$|^(?:should (?:i|we)|shall i|do you|would you|confirm)\b"
    r"|\bplease (?:confirm|choose|pick|clarify|specify|share|paste|tell)\b"
    r"|\b(?:tell me|let me know|i need to know) (?:which|what|whether|how|who)\b",
    re.IGNORECASE,
)
# These go on with the question before them.
_FOLLOW_UP = re.compile(r"\(?(?:or|e\.g|i\.e|for (?:example|instance)|if (?:so|not|yes)|something else)\b", re.I)
_CHOOSING = re.compile(r"\b(?:recommend|which|option|prefer)", re.I)
_POINTING_BACK = re.compile(r"\b(?:then|that case|they|them|those|these|(?:that|this|it)\?)(?!\w)", re.I)
# A question made of these words alone, such as "Which do you prefer?", is about what stands before it.
_EMPTY_WORDS = re.compile(
    r"\b(?:a|b|c|ahead|all|and|anything|approach|are|can|change|choose|confirm|correct|do|does|fine|for|go|good|how|i"
    r"|is|it|know|let|like|look|me|of|ok|okay|one|option|options|or|pick|plan|please|prefer|proceed|right|shall|should"
    r"|sound|sounds|take|tell|that|the|these|this|those|to|use|want|we|what|which|with|work|would|you)\b",
    re.IGNORECASE,
)


class Question(NamedTuple):
    text: str
    # Its subject and options, or the proposal that it puts to the user.
    context: list[str]


class _Line(NamedTuple):
    text: str
    listed: bool
    option: bool

    @property
    def sentences(self) -> list[str]:
        return _SENTENCE_END.split(self.text)

    @property
    def asks(self) -> bool:
        return any(map(_asks, self.sentences))


def find_questions(message: str) -> list[Question]:
    lines = _lines(message)
    found: list[Question] = []
    for number, line in enumerate(lines):
        if line.option and found:  # An option worded as a question is still an option.
            continue
        sentences = line.sentences
        for place, sentence in enumerate(sentences):
            if not _asks(sentence):
                continue
            before, after = sentences[:place], sentences[place + 1 : place + 2]
            if found and _goes_on(sentence, before):
                found[-1].context.append(sentence)
                continue
            lead = _proposal(lines[:number], before) if _is_empty(sentence) else _subject(line, sentence, before)
            choices = [each for each in after if not _asks(each) and (" or " in each or _FOLLOW_UP.match(each))]
            found.append(Question(sentence, [*lead, *choices, *_options(lines[number + 1 :])]))
    return found


def _asks(sentence: str) -> bool:
    return bool(_ASKING.search(sentence)) and any(map(str.isalpha, sentence))


def _is_empty(sentence: str) -> bool:
    return not any(map(str.isalnum, _EMPTY_WORDS.sub("", sentence)))


def _goes_on(sentence: str, before: list[str]) -> bool:
    """Whether this only rounds off the last question, as "I recommend A. Is that OK?" does."""
    if _FOLLOW_UP.match(sentence):
        return True
    return _is_empty(sentence) and (not before or _asks(before[-1]) or bool(_CHOOSING.search(before[-1] + sentence)))


def _lines(message: str) -> list[_Line]:
    """Without code blocks and emphasis, and with wrapped lines joined."""
    lines: list[_Line] = []
    wrapping = False
    for raw in "\n".join(message.split("```")[::2]).splitlines():
        text = " ".join(re.sub(r"[*`]", "", re.sub(r"^\s*\* ", "- ", raw)).split()).lstrip("#> ")
        mark = _LIST_MARK.match(text)
        text = text[mark.end() :] if mark else text
        option = bool(_OPTION.match(text))
        if text and wrapping and not mark and not option:
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {text}")
        elif text:
            lines.append(_Line(text, bool(mark) or option, option))
        wrapping = bool(text) and not text.endswith((".", "?", "!", ":")) and (wrapping or len(raw) > 60)
    return lines


def _subject(line: _Line, sentence: str, before: list[str]) -> list[str]:
    """The short label that opens an item in a list, and the sentence that "then" or "them" points back to."""
    label = before[:1] if line.listed and before and len(before[0].split()) <= 6 else []
    return label + (before[-1:] if _POINTING_BACK.search(sentence) else [])


def _proposal(above: list[_Line], before: list[str]) -> list[str]:
    if before:
        return before
    listed = []
    for line in reversed(above):
        if line.listed:
            listed.append(line.text)
        elif listed:
            break
    return [line.text for line in above[-1:]] + listed


def _options(below: list[_Line]) -> list[str]:
    """The list right under a question, and lettered options further on, up to the next question."""
    options = []
    adjoining = True
    for line in below:
        if line.asks and not line.option:
            break
        adjoining = adjoining and line.listed
        if adjoining or line.option:
            options.append(line.text)
    return options
