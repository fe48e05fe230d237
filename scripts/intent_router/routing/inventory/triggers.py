"""A user's `agent-triggers.yaml`: read it, tie its entries to what is installed, and count their points."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from intent_router.routing.classify.wording import Wording, normal
from intent_router.stacks.technologies import SPELLINGS, file_matches

# Each action with the words that ask for it; the glossary has their Korean and Chinese. `action_verbs` add to these.
ACTIONS = {
    "review": "review audit inspect",
    "check": "check verify",
    "analyze": "analyze analyse",
    "create": "create make add build write implement generate",
    "fix": "fix repair debug solve",
    "refactor": "refactor restructure simplify",
    "optimize": "optimize optimise improve",
    "migrate": "migrate upgrade",
    **{action: action for action in ("explain", "test", "design", "deploy")},
}
# An entry that takes the second action also takes the first.
KINDS_OF = {"check": "review", "analyze": "review"}
DEFAULT_WEIGHTS = {"keyword": 40, "file_pattern": 30, "action": 40, "context": 10}
_OWN_WEIGHTS = {
    "keyword_weight": "keyword",
    "file_weight": "file_pattern",
    "file_pattern_weight": "file_pattern",
    "action_weight": "action",
    "context_bonus": "context",
    "context_weight": "context",
}

Reason = tuple[int, str]
# Each phrase as `Wording.has` takes it, with how it was written.
Keywords = dict[str, str]


class Trigger(NamedTuple):
    entry: int
    keywords: Keywords
    file_patterns: list[str]
    actions: list[str]
    base: int
    weights: dict[str, int]
    rule: str


def action_phrases(settings: Mapping[str, Any]) -> dict[str, Keywords]:
    """Every action that is built in, defined or supported, with the words that ask for it."""
    words = {action: spellings.split() for action, spellings in ACTIONS.items()}
    for entry in settings.get("agents", {}).values():
        words |= {action: [action] for action in _actions(entry) if action not in words}
    for action, spellings in settings.get("action_verbs", {}).items():
        words.setdefault(action.lower(), [action]).extend(_listed(spellings))
    return {action: _phrases(spellings) for action, spellings in words.items()}


def resolved(
    settings: Mapping[str, Any], number_of: Callable[[str, str], int | None]
) -> Iterator[tuple[str, Trigger | None]]:
    """Each key with its trigger; None if it names nothing installed."""
    for key, entry in settings.get("agents", {}).items():
        rule = entry.get("routing_rule", "")
        numbers = (number_of(name, kind) for name, kind in _targets(key, rule))
        number = next((number for number in numbers if number is not None), None)
        if number is None:
            yield key, None
            continue
        own = {name: entry[written] for written, name in _OWN_WEIGHTS.items() if written in entry}
        weights = DEFAULT_WEIGHTS | settings.get("weights", {}) | entry.get("weights", {}) | own
        yield (
            key,
            Trigger(
                entry=number,
                keywords=_phrases(_listed(entry.get("keywords", []))),
                file_patterns=entry.get("file_patterns", []),
                actions=_actions(entry),
                base=round(entry.get("base_confidence", 0)),
                weights={name: round(points) for name, points in weights.items()},
                rule=rule,
            ),
        )


def actions_in(wording: Wording, phrases: Mapping[str, Keywords]) -> dict[str, str]:
    """Each action that a request asks for, with the word that does."""
    found = {action: word for action, words in phrases.items() for phrase, word in words.items() if wording.has(phrase)}
    foreign = _translated(wording)
    found |= {action: foreign[phrase] for action, words in phrases.items() for phrase in words if phrase in foreign}
    return {KINDS_OF[action]: word for action, word in found.items() if action in KINDS_OF} | found


def other_spellings(wording: Wording) -> Keywords:
    """The keywords that a request says in another way, each with its own word: `python` for 파이썬."""
    spelled = [(normal(word), name) for word, name in SPELLINGS.items() if name in wording.named_subjects]
    said = {name: phrase.strip() for phrase, name in spelled if wording.has(phrase)}
    return _translated(wording) | {phrase: said[name] for phrase, name in spelled if name in said}


def domain_points(trigger: Trigger, wording: Wording, spellings: Keywords) -> list[Reason]:
    weights = trigger.weights
    # By the request's word, so that one word scores once however many of its spellings are listed.
    matched = {spellings[key]: spellings[key] for key in trigger.keywords if key in spellings}
    matched |= {key.strip(): word for key, word in trigger.keywords.items() if wording.has(key)}
    reasons = [(weights["keyword"], f'keyword "{word}"') for word in matched.values()]
    if reasons and trigger.base:
        reasons.append((trigger.base, "base confidence"))
    for path in [*wording.files, *wording.possible_files][:5]:
        if pattern := next((pattern for pattern in trigger.file_patterns if file_matches(path, pattern)), None):
            reasons.append((weights["file_pattern"], f"file {path} matches {pattern}"))
    return reasons


def action_points(trigger: Trigger, actions: Mapping[str, str]) -> list[Reason]:
    words = dict.fromkeys(actions[action] for action in trigger.actions if action in actions)
    return [(trigger.weights["action"], f'action "{word}"') for word in words]


def _translated(wording: Wording) -> Keywords:
    return {normal(english[0]): word for word, english in wording.translations}


def _targets(key: str, rule: str) -> Iterator[tuple[str, str]]:
    if not key.startswith("skill-"):
        yield key, "agent"
    words = [word.strip("`'\"*.,;()/") for word in rule.split()]
    for at, word in enumerate(words):
        # "Invoke the X skill", "use skill X", "run /X"
        if word.lower().startswith(("skill", "스킬", "技能")):
            yield from ((name, "skill") for name in words[max(at - 1, 0) : at + 2] if name != word)
        elif word.lower() in ("invoke", "use", "run", "call"):
            yield from ((name, "skill") for name in words[at + 1 : at + 2])
    yield key.removeprefix("skill-"), "skill"
    yield key, "skill"


def _actions(entry: Mapping[str, Any]) -> list[str]:
    return [action.lower() for action in (*entry.get("supported_actions", ()), *entry.get("actions", ()))]


def _listed(words: Sequence[str] | Mapping[str, Sequence[str]]) -> list[str]:
    return [word for group in words.values() for word in group] if isinstance(words, Mapping) else list(words)


def _phrases(words: Sequence[str]) -> Keywords:
    return {normal(word): word for word in reversed(words)}
