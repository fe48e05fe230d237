"""Find decisions by the words of a request."""

import marshal
import re

from intent_router.decisions.index import Index
from intent_router.decisions.model import Decision, unique
from intent_router.text.likeness import READ_CHARACTERS, Collection, Match, weighted

MOST_RECALLED = 3
# Beside the best match, one with less than this share of its score is noise.
_SHARE_OF_BEST = 0.6
_PATH = r"[\w@\[\].-]{1,200}(?:/[\w@\[\]().-]{1,200}){0,30}"


def words_of(decision: Decision) -> dict[str, float]:
    """A request that runs against a decision often has the words of an option that was turned down."""
    names = " ".join(path.rpartition("/")[2].partition(".")[0] for path in decision.governs[:5])
    return weighted(
        (f"{decision.text} {decision.question}", 1),
        (" ".join([*decision.rejected, decision.request]), 0.7),
        (f"{decision.because} {names}", 0.5),
    )


def matching(index: Index, request: str) -> list[Match]:
    return Collection(*marshal.loads(index.packed_words)).matches(request) if index.packed else []


def clearly_bearing(index: Index, request: str) -> list[Decision]:
    """The few decisions that a request is plainly about: by its words, or by a file that it names."""
    clear = [match for match in matching(index, request) if match.is_clear]
    found = [index.decision(match.number) for match in clear if match.score >= _SHARE_OF_BEST * clear[0].score]
    names = [word.rstrip(".").removeprefix("./") for word in re.findall(_PATH, request[:READ_CHARACTERS])]
    for path in [name for name in dict.fromkeys(names) if "/" in name or name in index.by_file][:10]:
        found += [governed.decision for governed in index.governing(path)]
    return unique(found)[:MOST_RECALLED]
