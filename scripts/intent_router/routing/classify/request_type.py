"""The kind of a request: implement, fix, refactor, review, research, continue, question or none.

A request's own verb settles it. Without one, the words of a question, a symptom, a wish or a complaint do. The rest
goes to a small linear model whose weights `evals/benchmarks/route_fit.py` fits.
"""

import math
import os
from functools import cache, lru_cache

from intent_router.routing.classify import type_cues as cues
from intent_router.routing.classify.phrases import Phrases
from intent_router.routing.classify.reading import Reading
from intent_router.routing.classify.wording import Wording, affirmed, clauses, composed
from intent_router.text.words import STOP_WORDS

FITTED = ("implement", "fix", "refactor", "question")
WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "kind_weights.txt")
MAX_CHARACTERS = 1_000
# With no telling word, the model answers only for this many words; for a sentence, only at this chance.
MIN_WORDS, MIN_CHANCE = 3, 0.5
# A title with no word of a question ("Training data format") is one only if that scores this much above the rest.
QUESTION_LEAD = 0.3
MAX_CHAT_WORDS = 6


def type_of(reading: Reading) -> str:
    # Whoever pastes a log and says nothing wants it to stop.
    return "fix" if reading.pasted and not reading.text else request_type(reading.text)


def request_type(text: str) -> str:
    text = affirmed(composed(text[:MAX_CHARACTERS])).strip()
    if kind := stated_type(text):
        return kind
    kind = implied_type(text)
    if kind and (kind != "fix" or not _is_title(text)):
        return kind
    return _fitted_type(text, kind)


def stated_type(text: str) -> str:
    """The kind that the first verb of a request names; empty if it has none."""
    for clause in map(without_leads, clauses(text)):
        if kind := _by_opening(clause) or _by_ending(clause):
            return kind
    polite = any(f" {lead}" in f" {text[:20].lower()}" for lead in cues.POLITE)
    return "question" if text.endswith(cues.QUESTION_ENDINGS) and len(text) > 4 and not polite else ""


@lru_cache(maxsize=4)
def implied_type(text: str) -> str:
    """The kind that an order's aim, or a statement's wording, points to; empty if nothing does."""
    phrases = Phrases(text)
    if is_chore(text) or (len(phrases.words) <= MAX_CHAT_WORDS and without_leads(text).startswith(cues.CHAT)):
        return "none"
    orders = [_is_order(without_leads(clause)) for clause in clauses(text)]
    rows = (*(() if orders[:1] == [True] else cues.STATEMENTS), *(cues.AIMS if any(orders) else ()))
    return next((kind for kind, table in rows if phrases.first(table)), "implement" * any(orders))


def is_chore(text: str) -> bool:
    """As in "run the tests" and "commit this", with no more to it."""
    return without_leads(text).startswith(cues.CHORES) and not Phrases(text).first(cues.MORE_THAN_CHORES)


def without_leads(clause: str) -> str:
    """A clause in lower case from its verb on."""
    clause = clause.lower()
    if clause.startswith("@"):
        clause = clause.partition(" ")[2]
    while clause.startswith(cues.LEADS):
        clause = next(clause.removeprefix(lead) for lead in cues.LEADS if clause.startswith(lead)).lstrip()
    return clause


def features(wording: Wording) -> list[str]:
    runs = "".join(letter if letter > "\u3040" and letter.isalpha() else " " for letter in wording.text).split()
    script = "en" if not runs else "ko" if runs[0] >= "가" else "zh"
    pairs = [run[at : at + 2] for run in runs for at in range(max(len(run) - 1, 1))]
    edges = [f"^{runs[0][:2]}", f"{runs[-1][-2:]}$"] if runs else [f"^{stem}" for stem in wording.stems[:1]]
    hints = [f"~{kind}:{script}" for kind, table in cues.HINTS.items() if wording.any_of(table)]
    implied = f"+{implied_type(wording.text)}:{script}"
    return list(dict.fromkeys([f"={script}", implied, *hints, *edges, *wording.stems, *pairs]))


def _by_opening(clause: str) -> str:
    for kind, openings in cues.OPENINGS.items():
        for opening in openings.split(","):
            following = clause[len(opening) : len(opening) + 1]
            if clause.startswith(opening) and not (opening.isascii() and following.isascii() and following.strip(" .")):
                return kind if kind == "question" or " " in opening or not _opens_with_noun(clause) else ""
    return ""


def _opens_with_noun(clause: str) -> bool:
    """As in "deploy is failing" and "review page doesn't load"."""
    words = [*clause.split()[1:4], "", "", ""]
    if words[0] in (*cues.OBJECTS.split(), "what", "whatever", "why", "which", "anything"):
        return False
    return clause.startswith(cues.NOUNS) or words[0] == "of" or _is_verb(*words[:2]) or _is_verb(*words[1:3])


def _is_verb(word: str, following: str) -> bool:
    """It is none in "handle failed payments" or "add not found page"."""
    if word in ("failed", "not"):
        return following.endswith("ing") or following in ("", "again", *cues.NOT_VERBS.split())
    return word in cues.FINITE.split()


def _is_order(clause: str) -> bool:
    if clause.startswith("把") or (" " in clause and clause.rstrip(" .~").endswith(("줘", "주세요"))):
        return True
    first, second, *_ = *clause.split(), "", ""
    could_be_verb = first.isascii() and first.isalpha() and not first.endswith(("ing", "ed", "ly", "es", "ts"))
    takes_object = could_be_verb and second in cues.OBJECTS.split() and first not in cues.NOT_VERBS.split()
    return takes_object or (first in cues.ORDERS.split() and bool(second) and not _opens_with_noun(clause))


def _is_title(text: str) -> bool:
    words = Phrases(text).words
    is_sentence = "".join(words[:1]) in cues.SUBJECTS.split() or not set(words).isdisjoint(cues.SPEAKERS.split())
    return text.isascii() and len(words) >= MIN_WORDS and not is_sentence and not _is_order(without_leads(text))


def _by_ending(clause: str) -> str:
    if clause.isascii():
        return ""
    clause = clause.rstrip(" .~")
    if not clause.endswith(cues.KOREAN_ENDINGS):
        return next((kind for kind, words in cues.CLOSINGS.items() if clause.endswith(tuple(words.split(",")))), "")
    tail = clause[-12:]
    verbs = [(tail.rfind(verb), kind) for kind, words in cues.KOREAN_VERBS.items() for verb in words.split(",")]
    kinds = [kind for at, kind in sorted(verbs) if at >= 0]
    # "계속 구현해줘" goes on with the work; in all else the last verb is the request's.
    return "continue" if "continue" in kinds and "fix" not in kinds else "".join(kinds[-1:])


def _fitted_type(text: str, implied: str) -> str:
    wording, is_title = Wording(text), _is_title(text)
    found = features(wording)
    scores = dict(zip(FITTED, map(sum, zip(*map(_weights, found), strict=True)), strict=True))
    question = scores.pop("question")
    kind = max(scores, key=scores.__getitem__)
    if is_title and question - scores[kind] > QUESTION_LEAD:
        return "question"
    if implied or any(feature.startswith("~") for feature in found):
        return implied or kind
    if "".join(wording.words[:1]).lower() in cues.ABOUT_THE_TALK.split():
        return "none"
    words = [word for word in wording.words if word.lower() not in STOP_WORDS]
    length = len(words) + sum(not letter.isascii() for letter in wording.text) // 2
    chance = 1 / sum(math.exp(score - scores[kind]) for score in (*scores.values(), question))
    return kind if length >= MIN_WORDS and (is_title or chance >= MIN_CHANCE) else "none"


def _weights(feature: str) -> list[float]:
    # Searching the table's text is quicker than parsing it for a request's few words.
    table = _table()
    at = table.find(f"\n{feature} ".encode())
    tenths = table[at : table.index(b"\n", at + 1)].split()[1:] if at >= 0 else [b"0"] * len(FITTED)
    return [int(tenth) / 10 for tenth in tenths]


@cache
def _table() -> bytes:
    with open(WEIGHTS_FILE, "rb") as file:
        return file.read()
