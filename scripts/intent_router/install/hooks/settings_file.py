"""Our entries in a settings file that is the user's: text in, text out."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from intent_router.install.hooks import json_edits, shell_commands
from intent_router.install.hooks.registration import Entry


class Found(NamedTuple):
    event: str
    path: tuple[str | int, ...]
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
    """In a group under an event or, as Cursor has them, right under it."""
    for event, items in read(text).get("hooks", {}).items():
        for at, item in _objects(items):
            if shell_commands.is_ours(item.get("command")):
                yield Found(event, ("hooks", event, at), item)
            for position, entry in _objects(item.get("hooks")):
                if shell_commands.is_ours(entry.get("command")):
                    yield Found(event, ("hooks", event, at, "hooks", position), entry)


def _objects(items: object) -> list[tuple[int, Entry]]:
    return [(at, item) for at, item in enumerate(items if isinstance(items, list) else ()) if isinstance(item, dict)]


def empty_keys(text: str) -> list[str]:
    hooks = read(text).get("hooks")
    return ["hooks"] if hooks == {} else [event for event, groups in (hooks or {}).items() if groups == []]


def with_entries(text: str, wanted: Mapping[str, Entry], keep: Collection[str], nested: bool) -> str:
    """With these entries of ours and no others. A key that is left empty goes too, unless it is in `keep`."""
    if is_blank(text):
        text = "{}\n"
    if wanted and not nested and "version" not in read(text):
        text = json_edits.append(text, [], 1, "version")
    current: set[str] = set()
    for found in reversed(list(ours(text))):
        if found.event in wanted and found.event not in current:
            current.add(found.event)
            text = _with_commands(text, found, wanted[found.event])
        else:
            text = _without(text, found, [*keep, *wanted])
    for event, entry in wanted.items():
        if event not in current:
            path = ["hooks", event]
            text = json_edits.append(json_edits.with_list(text, path), path, _group(entry) if nested else entry)
    return text


def _with_commands(text: str, found: Found, wanted: Entry) -> str:
    """A time limit, a matcher or a message that the user set is theirs to keep."""
    for key in (key for key in wanted if key.startswith("command")):
        if key not in found.entry:
            text = json_edits.append(text, found.path, wanted[key], key)
        elif found.entry[key] != wanted[key]:
            text = json_edits.replace(text, [*found.path, key], wanted[key])
    return text


def _group(entry: Entry) -> Entry:
    matcher = {key: value for key, value in entry.items() if key == "matcher"}
    return {**matcher, "hooks": [{key: value for key, value in entry.items() if key not in matcher}]}


def _without(text: str, found: Found, keep: Collection[str]) -> str:
    item = read(text)["hooks"][found.event][found.path[2]]
    shares_a_group = len(item.get("hooks", ())) > 1
    return json_edits.remove_and_prune(text, found.path if shares_a_group else found.path[:3], keep)
