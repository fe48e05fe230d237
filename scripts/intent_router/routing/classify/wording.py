"""What a text says: its words, the technologies and files that it names, and whether it holds a phrase."""

import re
from itertools import pairwise

from intent_router.routing.classify.phrases import Phrases
from intent_router.stacks.technologies import EVERYDAY, SPELLINGS, subjects_of_file
from intent_router.text.glossary import translations
from intent_router.text.words import composed, stem, words
from intent_router.workspace.path_patterns import FILE_ENDINGS

_CHUNK = re.compile(r"[\w@./\\*:+-]+", re.ASCII)
_BREAKS = dict.fromkeys(map(ord, ",;!?()，。；！？、（）—"), "\n")

# An everyday word is a technology's name before or after one of these: "go code", "written in go".
_NAMING_NOUNS = """code codebase app application service microservice server backend frontend project program module
package library api cli file function struct interface component hook router middleware handler test binary script chart
job concurrency channel generic developer expert native sheet spreadsheet workbook game controller migration type"""
_NAMING_BEFORE = ("in", "using", "idiomatic", "use", "with", "on")
_COMMONEST = ("go", "express", "node", "nest", "spring", "swift", "unity")
# Those that may follow a word of one syllable. With 가, 도 or 의 it is more often another word: 고가, 고도, 고의.
_PARTICLES = "은 는 이 을 를 에 에서 로 으로 와 과 랑 이랑 로는 로도 에는 언어 언어로 코드 코드를"

# Each of these rules out the rest of its clause: at its start or after "and" or "please"; anywhere in it; or at the
# start of any clause but the first, where "skip the failing test" is the task.
REFUSALS = ("don't ", "dont ", "do not ", "never ", "no need to ")
_EXCLUSIONS = (
    *(" no need for ", " instead of ", " rather than ", " except ", " don't want you to ", " just don't "),
    *(" you must not ", " you should not ", " you shouldn't ", " without touching ", " without changing "),
    *(" without adding ", " without writing ", " without modifying ", " without editing ", " without breaking "),
    *(" without using ", "不要", "不用", "不需要", "无需", "不是", "别只", "别动", "别改", "别碰"),
)
_AFTERTHOUGHTS = ("not the ", "skip the ", "skip tests", "no tests", "no new ", "avoid touching ", "avoid changing ")
# How a clause ends that tells to "leave" something.
_LEFT = (" alone", " untouched", " unchanged", " as is", " as it is", " as they are")
# In Korean, what is ruled out comes before these.
_KOREAN_REFUSALS = ("지 말고", "지 마", "말고")
# These only look like refusals: a reminder, and the Chinese for "is it?".
_NOT_REFUSALS = ("don't forget", "dont forget", "not forget", "never forget", "是不是", "要不要", "用不用")


def normal(phrase: str) -> str:
    """A keyword in the form that `Wording.has` takes."""
    if phrase.isascii():
        return f" {' '.join(_stem(word) for word in words(phrase))} "
    return "".join(composed(phrase).lower().split())


def clauses(text: str) -> list[str]:
    parts = text.replace(". ", "\n").replace(": ", "\n").replace(" but ", "\n").translate(_BREAKS).split("\n")
    return [clause for part in parts if (clause := part.strip())]


def affirmed(text: str) -> str:
    """The text without what it rules out: "fix the build, don't touch the tests" is not about tests.

    A text that only rules something out is kept whole, since that is then the task.
    """
    rest = text = text.replace("’", "'").strip()
    for at, clause in enumerate(clauses(text)):
        if (kept := without_refusal(clause, is_first=at == 0)) != clause:
            rest = rest.replace(clause, kept, 1)
    return rest.strip() if any(map(str.isalpha, rest)) else text


def without_refusal(clause: str, is_first: bool = False) -> str:
    lower = clause.lower().rstrip(".")
    if any(map(lower.__contains__, _NOT_REFUSALS)):
        return clause
    starts = [0] if lower.startswith(REFUSALS if is_first else REFUSALS + _AFTERTHOUGHTS) else []
    cues = [*_EXCLUSIONS, *(f" {lead} {order}" for lead in ("and", "please") if lead in lower for order in REFUSALS)]
    cues += [" leave "] if lower.endswith(_LEFT) else []
    spaced = f" {lower}"
    starts += [spaced.find(cue) - (cue[0] != " ") for cue in cues if cue in spaced]
    if starts:
        return clause[: min(starts)]
    return next((clause.partition(ending)[2] for ending in _KOREAN_REFUSALS if ending in clause), clause)


class Wording(Phrases):
    def __init__(self, text: str) -> None:
        self.files: list[str] = []
        # What is shaped like a file's name, but has no ending that we know.
        self.possible_files: list[str] = []
        self.has_url = "http://" in text or "https://" in text
        self.text = _CHUNK.sub(self._without_addresses, composed(text))
        super().__init__(self.text)
        self.stems = [_stem(word) for word in self.words]
        # Where an everyday word is just that: "go ahead", "the next step".
        self.plain = {at for at, word in enumerate(self.words) if word.lower() in EVERYDAY and not self._is_name(at)}
        self._all = f" {' '.join(self.stems)} "
        self._named = f" {' '.join(word for at, word in enumerate(self.stems) if at not in self.plain)} "
        self._joined = "" if self.text.isascii() else self.spaced.replace(" ", "")
        # Each Korean or Chinese term, with its English words.
        self.translations = translations(self.text)
        self.named_subjects = self._subjects()
        of_files = [found for path in [*self.files, *self.possible_files][:20] for found in subjects_of_file(path)]
        self.subjects = list(dict.fromkeys([*self.named_subjects, *of_files]))

    def has(self, phrase: str) -> bool:
        """Whether the text holds a phrase from `normal`, in any inflection and with any Korean particle."""
        if phrase.isascii():
            return phrase in (self._named if phrase.count(" ") == 2 else self._all) and bool(phrase.strip())
        if phrase not in self._joined:
            return False
        if not "가" <= phrase[0] <= "힣" or len(phrase) > 2:
            return True
        if len(phrase) == 1:
            endings = ("", *_PARTICLES.split())
            return any(word[0] == phrase and word[1:] in endings for word in self.words)
        # Two syllables turn up inside unrelated words: 냉장고 is not 장고, nor 자바스크립트 자바.
        others = tuple(word for word in SPELLINGS if word.startswith(phrase) and word != phrase)
        return any(
            (word.startswith(phrase) and not word.startswith(others)) or f"{phrase}해" in word for word in self.words
        )

    def names(self) -> list[str]:
        """Words whose capital is not that of a sentence's start. In Korean or Chinese, any capitalised word."""
        return [word for word in self.words if word.istitle() and len(word) > 2 and self._is_capitalised_name(word)]

    def _without_addresses(self, match: re.Match[str]) -> str:
        """Notes each file. The words of a path or an address are only names: `tests/auth.py` asks for no tests."""
        chunk = match[0]
        if "://" in chunk or "@" in chunk[1:] or (chunk[0] == "@" and "/" in chunk and "." not in chunk.rstrip(".")):
            return " "
        written = chunk.lstrip("@").partition(":")[0].rstrip(".")
        path = written.replace("\\", "/")
        name, dot, ending = path.rpartition("/")[2].rpartition(".")
        if path.lower().replace(".", "") in SPELLINGS and dot:
            return chunk
        if (name and ending.lower() in FILE_ENDINGS.split()) or (ending.endswith("file") and ending[0].isupper()):
            self.files += [] if path in self.files or path == "Profile" else [path]
            return chunk.replace(written, "file") if dot else chunk
        if name and ending.isalpha() and 1 < len(ending) <= 10:
            self.possible_files.append(path)
        return chunk

    def _is_name(self, at: int) -> bool:
        word = self.words[at]
        before, after = "".join(self.words[at - 1 : at]).lower(), "".join(self.words[at + 1 : at + 2]).lower()
        if word.lower() == "next":
            return word == "Next" and (after.isdigit() or self._is_capitalised_name(word))
        if word[0].isupper() and self._is_capitalised_name(word):
            return True
        if after in ("ahead", "to", "on", "through", "back", "up", "for", "the"):
            return before in _NAMING_BEFORE[:3]
        is_placed = after.removesuffix("s") in _NAMING_NOUNS.split() or after.isdigit() or before in _NAMING_BEFORE
        return is_placed or not after.isascii() or word.lower() not in _COMMONEST

    def _is_capitalised_name(self, word: str) -> bool:
        before = self.text[: self.text.find(word)].rstrip(" \"'(")[-1:]
        return not self.text.isascii() or before not in ("", ".", "!", "?", "\n", "-", "*")

    def _subjects(self) -> list[str]:
        lower = [word.lower().replace(".js", "js") for word in self.words]
        found = [SPELLINGS.get(word) for at, word in enumerate(lower) if at not in self.plain]
        found += [SPELLINGS.get(f"{first} {second}") for first, second in pairwise(lower)]
        if self._joined:
            found += [name for word, name in SPELLINGS.items() if not word.isascii() and self.has(word)]
        return list(dict.fromkeys(filter(None, found)))


def _stem(word: str) -> str:
    lower = word.lower().replace(".js", "js")
    return lower if lower in SPELLINGS else stem(lower)
