"""The kind of a request: implement, fix, refactor, review, research, continue, question or none.

A request's own verb settles it. Most reports ("checkout times out") have none, and go to a small linear model whose
weights `evals/benchmarks/route_fit.py` fits.
"""

import math
import os
from functools import cache

from intent_router.request.words import STOP_WORDS
from intent_router.routing import kind_cues as cues
from intent_router.routing.wording import Wording, affirmed, clauses, composed

FITTED = ("implement", "fix", "refactor", "question")
WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "kind_weights.txt")
MAX_CHARACTERS = 1_000
# With no telling word, the model answers only for this many words, and at this chance.
MIN_WORDS, MIN_CHANCE = 3, 0.42


def request_type(text: str) -> str:
    text = affirmed(composed(text[:MAX_CHARACTERS])).strip()
    return stated_type(text) or _fitted_type(Wording(text))


def stated_type(text: str) -> str:
    """The kind that the first verb of a request names; empty if it has none."""
    for clause in map(without_leads, clauses(text)):
        if kind := _by_opening(clause) or _by_ending(clause):
            return kind
    polite = text.lower().startswith(cues.LEADS)
    return "question" if text.endswith(cues.QUESTION_ENDINGS) and len(text) > 4 and not polite else ""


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
    return list(dict.fromkeys([f"={script}", *hints, *edges, *wording.stems, *pairs]))


def _by_opening(clause: str) -> str:
    for kind, openings in cues.OPENINGS.items():
        for opening in openings.split(","):
            following = clause[len(opening) : len(opening) + 1]
            if clause.startswith(opening) and not (opening.isascii() and following.isascii() and following.strip(" .")):
                return kind
    return ""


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


def _fitted_type(wording: Wording) -> str:
    found = features(wording)
    scores = dict(zip(FITTED, map(sum, zip(*map(_weights, found), strict=True)), strict=True))
    is_order = without_leads(wording.text).partition(" ")[0] in cues.ORDERS.split()
    if is_order:
        del scores["question"]
    kind = max(scores, key=scores.__getitem__)
    if is_order or any(feature.startswith("~") for feature in found):
        return kind
    words = [word for word in wording.words if word.lower() not in STOP_WORDS]
    length = len(words) + sum(not letter.isascii() for letter in wording.text) // 2
    chance = 1 / sum(math.exp(score - scores[kind]) for score in scores.values())
    return kind if length >= MIN_WORDS and chance >= MIN_CHANCE else "none"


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
