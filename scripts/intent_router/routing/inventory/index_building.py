"""Weigh each entry's terms by BM25F, and pack them as `text_index` reads them."""

import marshal
import math
import os
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from intent_router.routing.inventory.terms import name_terms, split_description, text_terms
from intent_router.routing.inventory.text_index import BUCKETS, FULL, bucket_of

NAME_WEIGHT, DESCRIPTION_WEIGHT, SATURATION = 4, 2, 4.5
# However often a body repeats a term, that counts as this many mentions at most.
BODY_CEILING = 6
# Fixed, not measured on the catalogue, so that a score means the same whatever else is installed.
USUAL_BODY_TERMS, LENGTH_EFFECT = 500, 0.6
MAX_BODY_CHARACTERS, MAX_DESCRIPTION_CHARACTERS = 30_000, 4_000
# Ten entries can't tell a common word from a rare one. The shipped table counts as this many more.
PRIOR_ENTRIES, RARE_SHARE, USUAL_STRENGTH = 300, 0.005, 0.4


class Text(NamedTuple):
    name: str
    description: str
    body: str


def pack(texts: Sequence[Text | None]) -> bytes:
    """Where each block starts, then the blocks. An entry without a text keeps its number and matches nothing."""

    shares = dict(_common_terms())
    holders: dict[str, dict[int, int]] = {term: {} for term in shares}
    profiles = ["||"] * len(texts)
    for number, text in enumerate(texts):
        if text:
            wanted, unwanted = map(text_terms, split_description(text.description[:MAX_DESCRIPTION_CHARACTERS]))
            name = name_terms(text.name)
            profiles[number] = "|".join(map(" ".join, (name, wanted, unwanted)))
            for term, count in _counts(name, wanted, text_terms(text.body[:MAX_BODY_CHARACTERS])).items():
                holders.setdefault(term, {})[number] = round(FULL * count / (count + SATURATION))
    size = sum(map(bool, texts))
    buckets: list[dict[str, tuple[float, bytes, bytes]]] = [{} for _ in range(BUCKETS)]
    for term, held in holders.items():
        # By strength: most entries mention tests and few are about them, so the word still tells them apart.
        prior = PRIOR_ENTRIES * USUAL_STRENGTH * shares.get(term, RARE_SHARE)
        share = (sum(held.values()) / FULL + prior) / (size + PRIOR_ENTRIES)
        buckets[bucket_of(term)][term] = (-math.log(share), array("I", held).tobytes(), bytes(held.values()))
    blocks = [*map(marshal.dumps, buckets), *map(str.encode, profiles)]
    return b"".join([array("I", accumulate(map(len, blocks), initial=4 * (len(blocks) + 1))), *blocks])


def _counts(name: list[str], description: list[str], body: list[str]) -> dict[str, float]:
    # A short body is not many times more about each of its words.
    length = 1 - LENGTH_EFFECT + LENGTH_EFFECT * max(len(body) / USUAL_BODY_TERMS, 0.3)
    counts = {term: BODY_CEILING * count / (count + BODY_CEILING * length) for term, count in Counter(body).items()}
    for terms, weight in ((name, NAME_WEIGHT), (description, DESCRIPTION_WEIGHT)):
        for term in terms:
            counts[term] = counts.get(term, 0) + weight
    return counts


def _common_terms() -> Iterator[tuple[str, float]]:
    with open(os.path.join(os.path.dirname(__file__), "common_terms.txt"), encoding="utf-8") as table:
        for percent, *terms in (line.split() for line in table if not line.startswith("#")):
            yield from ((term, int(percent) / 100) for term in terms)
