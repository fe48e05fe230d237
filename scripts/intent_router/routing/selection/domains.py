"""What a request is about, whoever is installed: nothing in particular, or a domain that could have an agent."""

from collections.abc import Mapping
from typing import NamedTuple

from intent_router.routing.classify.wording import Wording
from intent_router.routing.inventory.terms import text_terms
from intent_router.routing.inventory.triggers import ACTIONS
from intent_router.routing.selection.text_match import request_terms
from intent_router.stacks.technologies import FILE_PATTERNS

_VAGUE = "code file thing change work problem issue bug error project task quick little better yes sure continue step"
_VAGUE_ASIAN = """도와 도움 해줘 해 줘 주세요 줄래 좀 이거 이것 그거 저거 부탁 제발 봐 요 어 을 를 이 그 내
帮 我 你 忙 请 一下 一个 这个 这段 这些 那个 看看 看 下 吧 的 能 吗"""
MAX_KEYWORDS = 6


class Gap(NamedTuple):
    """What `agents new` needs."""

    domain: str
    keywords: list[str]
    file_patterns: list[str]


def is_generic(wording: Wording, actions: Mapping[str, str]) -> bool:
    """Whether a request holds only verbs and vague words, as "review the code" does."""
    if wording.subjects or wording.files or wording.possible_files:
        return False
    vague = _vague(actions)
    if any(term.isascii() and term not in vague for term, _, _ in request_terms(wording)):
        return False
    rest = wording.text
    for word in (*(word for word, _ in wording.translations), *actions.values(), *_VAGUE_ASIAN.split()):
        rest = rest.replace(word, "")
    return sum(letter.isalpha() and not letter.isascii() for letter in rest) < 2


def gap_in(wording: Wording, actions: Mapping[str, str]) -> Gap | None:
    """The domain is a technology that we know, else a name written with a capital, else a kind of file."""
    vague = _vague(actions)
    names = [word.lower() for word in wording.names() if set(text_terms(word)) - vague]
    suffixes = [path.rpartition(".")[2].lower() for path in (*wording.files, *wording.possible_files) if "." in path]
    suffixes = [suffix for suffix in suffixes if suffix not in ("md", "txt", "json", "yaml", "yml", "toml", "log")]
    domain = next(iter([*wording.subjects, *names, *suffixes]), None)
    if not domain:
        return None
    words = [word.lower() for term, word, _ in request_terms(wording) if term.isascii() and term not in vague]
    keywords = list(dict.fromkeys([domain, *(word for word in words if len(word) > 1 and not word.isdigit())]))
    patterns = FILE_PATTERNS.get(domain) or [f"*.{suffix}" for suffix in dict.fromkeys(suffixes)]
    return Gap(domain, keywords[:MAX_KEYWORDS], patterns)


def _vague(actions: Mapping[str, str]) -> set[str]:
    # To test, to design, to migrate and to deploy are trades as well as verbs.
    verbs = [action for action in ACTIONS if action not in ("test", "design", "migrate", "deploy")]
    return set(text_terms(" ".join([_VAGUE, *verbs, *(actions[verb] for verb in verbs if verb in actions)])))
