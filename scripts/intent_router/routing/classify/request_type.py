"""The kind of a request: implement, fix, refactor, review, research, continue, question or none.

A request's own verb settles it. Without one, the words of a question, a symptom, a wish or a complaint do. The rest
goes to a small linear model whose weights `evals/benchmarks/route_fit.py` fits.
"""

import math
import os
from functools import cache
from typing import NamedTuple

from intent_router.routing.classify import type_cues as cues
from intent_router.routing.classify.wording import REFUSALS, Wording, affirmed, clauses
from intent_router.text.words import STOP_WORDS, is_cjk, tokens

CHANGES = ("implement", "fix", "refactor")
FITTED = (*CHANGES, "question")
WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "type_weights.txt")
# With no telling word, the model answers only for this many words; for a sentence, only at this chance.
MIN_WORDS, MIN_CHANCE = 3, 0.5
# A title with no word of a question ("Training data format") is one only if that scores this much above the rest.
QUESTION_LEAD = 0.3


class Typed(NamedTuple):
    kind: str
    # Only the fitted model says so.
    is_guess: bool = False


def request_type(text: str) -> str:
    return classify(Wording(affirmed(text))).kind


def classify(wording: Wording) -> Typed:
    if kind := stated_type(wording.text):
        return Typed(kind)
    implied = _implied_type(wording)
    if implied and (implied != "fix" or not _is_title(wording)):
        return Typed(implied)
    if not implied and wording.spaced.startswith(cues.ABOUT_THE_TALK):
        return Typed("none")
    kind = _fitted_type(wording, implied)
    return Typed(kind, is_guess=kind != implied)


def stated_type(text: str) -> str:
    """The kind that the first verb of a request names; empty if it has none."""
    text = text.strip()
    for clause in map(without_leads, clauses(text)):
        if kind := _by_opening(clause) or _by_ending(clause):
            return kind
    polite = any(f" {lead}" in f" {text[:20].lower()}" for lead in cues.POLITE)
    return "question" if text.endswith(cues.QUESTION_ENDINGS) and len(text) > 4 and not polite else ""


def _implied_type(wording: Wording) -> str:
    """The kind that an order's aim, or a statement's wording, points to; empty if nothing does."""
    parts = [without_leads(clause) for clause in clauses(wording.text)]
    if parts and parts[0].startswith(cues.CHORES) and not wording.first("fix, add, update, implement"):
        return "none"
    orders = list(map(_is_order, parts))
    rows = (*(() if orders[:1] == [True] else cues.STATEMENTS), *(cues.AIMS if any(orders) else ()))
    kind = next((kind for kind, table in rows if wording.first(table)), "implement" * any(orders))
    # "Never log passwords" asks for a rule to hold.
    return "implement" if parts and parts[0].startswith(REFUSALS) and kind != "none" else kind


def without_leads(clause: str) -> str:
    """A clause in lower case from its verb on."""
    clause = clause.lower()
    if clause.startswith("@"):
        clause = clause.partition(" ")[2]
    while clause.startswith(cues.LEADS):
        clause = next(clause.removeprefix(lead) for lead in cues.LEADS if clause.startswith(lead)).lstrip()
    return clause


def features(wording: Wording) -> list[str]:
    runs = list(filter(is_cjk, wording.words))
    stems = [stem for stem in wording.stems if stem.isascii()]
    script = "en" if not runs else "ko" if runs[0] >= "가" else "zh"
    edges = [f"^{runs[0][:2]}", f"{runs[-1][-2:]}$"] if runs else [f"^{stem}" for stem in stems[:1]]
    implied = f"+{_implied_type(wording)}:{script}"
    hints = [f"~{kind}:{script}" for kind, table in cues.HINTS.items() if runs and wording.first(table)]
    return list(dict.fromkeys([f"={script}", implied, *hints, *edges, *stems, *tokens(" ".join(runs))]))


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
    return words[0] in ("of", "log", "trail") or _is_verb(*words[:2]) or _is_verb(*words[1:3])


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


def _is_title(wording: Wording) -> bool:
    words = wording.spaced.split()
    is_sentence = "".join(words[:1]) in cues.SUBJECTS.split() or not set(words).isdisjoint(cues.SPEAKERS.split())
    is_order = _is_order(without_leads(wording.text))
    return wording.text.isascii() and len(words) >= MIN_WORDS and not is_sentence and not is_order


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


def _fitted_type(wording: Wording, implied: str) -> str:
    scores = dict(zip(FITTED, map(sum, zip(*map(_weights, features(wording)), strict=True)), strict=True))
    question, is_title = scores.pop("question"), _is_title(wording)
    kind = max(scores, key=scores.__getitem__)
    if is_title and question - scores[kind] > QUESTION_LEAD:
        return "question"
    length = sum(len(word) // 2 if is_cjk(word) else word.lower() not in STOP_WORDS for word in wording.words)
    chance = 1 / sum(math.exp(score - scores[kind]) for score in (*scores.values(), question))
    return implied or (kind if length >= MIN_WORDS and (is_title or chance >= MIN_CHANCE) else "none")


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
