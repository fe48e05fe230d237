"""Our entries in a settings file that is the user's: text in, text out."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from intent_router.install.hooks import json_edits, shell_commands
from intent_router.install.hooks.registration import Entry


class Found(NamedTuple):
    event: str
    group: int
    position: int
    entry: Entry


def read(text: str) -> dict[str, Any]:
    """Raises ValueError, with the reason, for a file that we can't edit faithfully."""
    try:
        data = json_edits.parse(text) if not is_blank(text) else {}
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
    if not isinstance(data, dict) or not isinstance(data.get("hooks", {}), dict):
        raise ValueError("it, or its `hooks`, is not an object")
    return data


def is_blank(text: str) -> bool:
    return not text.strip("\ufeff \t\r\n")


def ours(text: str) -> Iterator[Found]:
    for event, groups in read(text).get("hooks", {}).items():
        for group, listed in enumerate(groups if isinstance(groups, list) else ()):
            entries = listed.get("hooks") if isinstance(listed, dict) else None
            for position, entry in enumerate(entries if isinstance(entries, list) else ()):
                if isinstance(entry, dict) and shell_commands.is_ours(entry.get("command")):
                    yield Found(event, group, position, entry)


def empty_keys(text: str) -> list[str]:
    hooks = read(text).get("hooks")
    return ["hooks"] if hooks == {} else [event for event, groups in (hooks or {}).items() if groups == []]


def with_entries(text: str, wanted: Mapping[str, Entry], keep: Collection[str]) -> str:
    """With these entries of ours and no others. A key that is left empty goes too, unless it is in `keep`."""
    if is_blank(text):
        text = "{}\n"
    current: set[str] = set()
    for found in reversed(list(ours(text))):
        if found.event not in current and _runs_the_same(found.entry, wanted.get(found.event)):
            current.add(found.event)
        else:
            text = _without(text, found, [*keep, *wanted, *(["hooks"] if wanted else [])])
    for event, entry in wanted.items():
        if event not in current:
            text = _with(text, event, entry)
    return text


def _runs_the_same(entry: Entry, wanted: Entry | None) -> bool:
    """A time limit or a message that the user set is theirs to keep."""
    return wanted is not None and all(entry.get(key) == wanted[key] for key in wanted if key.startswith("command"))


def _with(text: str, event: str, entry: Entry) -> str:
    if "hooks" not in read(text):
        text = json_edits.append(text, [], {}, "hooks")
    if event not in read(text)["hooks"]:
        text = json_edits.append(text, ["hooks"], [], event)
    if not isinstance(read(text)["hooks"][event], list):
        raise ValueError(f"its `hooks.{event}` is not a list")
    return json_edits.append(text, ["hooks", event], {"hooks": [entry]})


def _without(text: str, found: Found, keep: Collection[str]) -> str:
    hooks = read(text)["hooks"]
    if len(hooks[found.event][found.group]["hooks"]) > 1:
        return json_edits.remove(text, ["hooks", found.event, found.group, "hooks", found.position])
    if len(hooks[found.event]) > 1 or found.event in keep:
        return json_edits.remove(text, ["hooks", found.event, found.group])
    if len(hooks) > 1 or "hooks" in keep:
        return json_edits.remove(text, ["hooks", found.event])
    return json_edits.remove(text, ["hooks"])
