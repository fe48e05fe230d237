"""Evidence that something is not there. The index only suggests an absence: the search that `emit` runs decides."""

from collections.abc import Iterator

from intent_router.probe.finding import Finding, counted
from intent_router.probe.indexing.index import Index
from intent_router.probe.indexing.refresh import content_key
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_ci
from intent_router.probe.relevance.topics import Topic
from intent_router.text.words import stem, terms
from intent_router.workspace.pointers import Place, encode
from intent_router.workspace.word_search import first_hits, unread_text

MAX_SIGNS = 4
MAX_WORDS = 3
# In a longer text or a paste, a word that no file has is most often chance.
LONGEST_REQUEST_WORDS = 12

_NOT_NOUNS = ("ly", "ed", "ful", "ous", "able", "ible", "ier", "thing", "where", "ever", "dnt", "snt")


def absences(inquiry: Inquiry, missing: list[Topic]) -> Iterator[Finding]:
    """For each topic that no source file implements, and for the request's own words that no file has."""
    groups = [[_sign_root(sign) for sign in topic.signs[:MAX_SIGNS]] for topic in missing]
    words = _unknown_nouns(inquiry)
    wanted = list(dict.fromkeys(word for group in (*groups, words) for word in group))
    if not wanted:
        return
    hits, unread = _search(inquiry.index, wanted)
    searched = f"in none of {counted(len(inquiry.index.listed), 'file')}"
    searched += f"; unchecked: {unread}" if unread else ""
    for group in groups:
        # With its usual name somewhere, the absence of a topic's rarer names would mislead.
        if group[0] not in hits:
            yield _none([word for word in group if word not in hits], searched, 1.0)
        elif (place := hits[group[0]]).first and place.path in inquiry.index.lengths and not is_ci(place.path):
            yield inquiry.cite(place.path, place.first, "only a mention; no code for it was found", 0.7)
    if absent := [word for word in words if word not in hits]:
        yield _none(absent, searched, 0.8)


def _search(index: Index, words: list[str]) -> tuple[dict[str, Place], str | None]:
    """Each word's first place, and what went unread. This reads every file, so it is kept until one changes."""

    def search() -> tuple[dict[str, Place], str | None]:
        hits = {hit.word: hit.place for hit in first_hits(index.root, index.listed, words)}
        absent = [word for word in words if word not in hits]
        return hits, unread_text(index.root, index.listed, absent) if absent else None

    saved, unread = index.remember(f"search {content_key(' '.join(words))}", index.stamp, search)
    return {word: Place(*place) for word, place in saved.items()}, unread


def _none(words: list[str], searched: str, weight: float) -> Finding:
    return Finding("none:" + ",".join(map(encode, dict.fromkeys(words))), searched, "", weight)


def _unknown_nouns(inquiry: Inquiry) -> list[str]:
    """The nouns of a short request that the index lacks. That "quickly" is nowhere justifies no question."""
    query = inquiry.query
    if len(query.words) > LONGEST_REQUEST_WORDS or "\n" in query.text:
        return []
    written = query.text[:500].lower().split()
    covered = {part for topic in inquiry.topics for part in topic.asked.split()}
    # A request's first word is its verb.
    whole = (
        {word.strip('.,;:!?()`"') for word in written[len(written) > 1 :]} if query.text.isascii() else set(query.words)
    )
    nouns = [word for word in query.words if word in whole and word.isascii() and not word.endswith(_NOT_NOUNS)]
    return [
        _root(word)
        for word in nouns
        if 3 < len(word) < 40 and inquiry.score(word) > 0.5 and covered.isdisjoint(terms(word))
        if not inquiry.holding(" ".join(terms(word)))
    ][:MAX_WORDS]


def _sign_root(sign: str) -> str:
    return sign.removesuffix("e") if len(sign) > 6 else sign


def _root(word: str) -> str:
    """The search matches a word's start, so `throttl` also rules out "throttling"."""
    root = stem(word)
    return root if word.startswith(root) and len(root) > 4 else word
