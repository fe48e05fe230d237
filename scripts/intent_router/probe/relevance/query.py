"""A request as something to search for."""

import math
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from intent_router.probe.indexing.digest import word_terms
from intent_router.probe.indexing.file_kinds import Kind
from intent_router.text import glossary, mentions
from intent_router.text.words import INSTRUCTION_TERMS, STOP_WORDS, stem, tokens

MAX_TERMS = 20_000
MAX_TITLE_CHARACTERS = 300
# A longer paste is searched whole for its words, and at both ends for its paths and symbols.
MAX_READ_CHARACTERS = 200_000
MAX_MENTIONS = 200
MAX_SCOPE_WORDS = 4
SYNONYM_WEIGHT = 0.3
INSTRUCTION_WEIGHT = 0.15

# Particles, light verbs, vague nouns and small talk. They are words of the code only where written as code.
_FILLER = frozenset(
    """up down out off over away around back along across onto without within per via get gets got getting gotten go
    goes going gone went come comes came put take takes took give gives gave keep keeps kept see seen saw look looks
    looking seem seems say says said tell know think feel feels stuff thing things bit lot lots something anything
    everything nothing somehow someone somewhere one ones all every really actually basically maybe probably pretty
    quite kinda still already even ever well good nice ok okay hi
    hey thanks""".split()  # noqa: SIM905
)

_ASKS_FOR: dict[Kind, str] = {
    "test": r"^\W*tests?\b|\b(?:add|write|fix|update|more|flaky|failing|broken|missing|unit|e2e|integration)\b"
    r"(?: (?!in |when |for |with |to )\w+){0,2} (?:tests?|specs?)\b|\btest coverage|테스트|测试|測試",
    "doc": r"\b(?:docs?|documentation|readme|changelog|guide|tutorial|adr|policy)\b|^document |문서|文档",
    "config": r"\b(?:ci|workflow|pipeline|docker\w*|compose|helm|makefile|dependenc\w+|bump|upgrade|config\w*|env"
    r"|deploy\w*|lint\w*|translations?|locales?)\b|배포|설정|部署|配置",
    "example": r"\b(?:examples?|samples?|demos?|benchmarks?)\b|예제|示例",
}


class Query(NamedTuple):
    """`title` weighs the terms of the first line, and `terms` all of them. `words` are the title's, as written."""

    text: str
    words: list[str]
    title: dict[str, float]
    terms: dict[str, float]
    scope: list[str]
    spellings: dict[str, str]
    kinds: frozenset[Kind]
    paths: list[mentions.PathMention]
    title_paths: list[mentions.PathMention]
    frames: list[mentions.Frame]
    symbols: list[str]
    title_symbols: list[str]
    quotations: list[str]


def parse_query(request: str) -> Query:
    text = "\n".join(dict.fromkeys(request.strip().splitlines()))
    title = text.partition("\n")[0][:MAX_TITLE_CHARACTERS]
    half = MAX_READ_CHARACTERS // 2
    read = text if len(text) <= MAX_READ_CHARACTERS else f"{text[:half]}\n{text[-half:]}"
    read = _without_comments(read) or read
    written = list(dict.fromkeys([*tokens(title), *glossary.english_for(read), *tokens(read[:5000])]))
    title_terms = _with_synonyms(_weighed(_without_filler(title)) | _joined_pairs(title))
    return Query(
        text=request,
        words=_topic_words(_without_filler(title)),
        title=title_terms,
        terms=title_terms | _weighed(_without_filler(_without_comments(text) or text)),
        scope=_scope(_without_filler(title)),
        spellings={stem(word): word for word in reversed(written)},
        kinds=frozenset(kind for kind, pattern in _ASKS_FOR.items() if re.search(pattern, title.lower())),
        paths=mentions.paths(read)[:MAX_MENTIONS],
        title_paths=[] if mentions.frames(title) else mentions.paths(title),
        frames=mentions.frames(read)[:MAX_MENTIONS],
        symbols=mentions.symbols(read)[:MAX_MENTIONS],
        title_symbols=mentions.symbols(title),
        quotations=mentions.quotations(read)[:MAX_MENTIONS],
    )


def _without_comments(text: str) -> str:
    """An issue template leaves its instructions in HTML comments."""
    first, *rest = text.split("<!--")
    return "".join([first, *(part.split("-->", 1)[-1] for part in rest)]).strip()


def _without_filler(text: str) -> str:
    """`get()`, `GET` and `get_user` stay, and so does a request that has nothing else."""
    kept = [word for word in text.split() if word.isupper() or word.rstrip(".,;:!?").lower() not in _FILLER]
    return " ".join(kept) or text


def _topic_words(title: str) -> list[str]:
    english = glossary.english_for(title)
    own = [word for word in tokens(title) if word not in STOP_WORDS and len(word) > 1]
    topical = [word for word in own if stem(word) not in INSTRUCTION_TERMS]
    return list(dict.fromkeys([*english, *topical] or own))


def _scope(title: str) -> list[str]:
    """The terms that say which part of the project is meant: `fix(auth): ...`, `auth: ...`, or all of a few words."""
    prefix = re.match(r"\w+\(([^)]+)\)!?:|([\w/., -]{2,30}):", title)
    words = _topic_words(prefix[1] or prefix[2] if prefix else title)
    scope = [stem(word) for word in words if stem(word) not in INSTRUCTION_TERMS]
    return scope if prefix or len(title.split()) <= MAX_SCOPE_WORDS else []


def _weighed(text: str) -> dict[str, float]:
    counts: Counter[str] = Counter()
    words = list(Counter(re.findall(r"\w+", text)).items())
    if len(words) > MAX_TERMS:
        words = words[: MAX_TERMS // 2] + words[-MAX_TERMS // 2 :]
    for word, count in words:
        for term in word_terms(word):
            counts[term] += count
    weights = {
        term: INSTRUCTION_WEIGHT if term in INSTRUCTION_TERMS else 1 + math.log(min(count, 8))
        for term, count in counts.items()
    }
    for _, english in glossary.translations(" ".join(word for word, _ in words if not word.isascii())):
        for place, word in enumerate(english):
            weights.setdefault(stem(word), 0.6 if place else 1.0)
    return weights


def _joined_pairs(title: str) -> dict[str, float]:
    """Code writes "rate limit" as `rateLimit` or `ratelimit`."""
    words = [word for word in tokens(title) if word.isascii()]
    pairs = [a + b for a, b in pairwise(words) if STOP_WORDS.isdisjoint((a, b))]
    return {term: 0.5 for pair in pairs for term in (f"_{pair}", stem(pair))}


def _with_synonyms(weights: dict[str, float]) -> dict[str, float]:
    others = {
        stem(word): SYNONYM_WEIGHT * weight for term, weight in weights.items() for word in glossary.synonyms(term)
    }
    return others | weights
