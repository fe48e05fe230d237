"""What each harness is told about the hook: entries for its settings, or a file of our own."""

import json
from typing import Any

from intent_router.install.destinations import Place
from intent_router.install.hooks import shell_commands
from intent_router.install.skills import PACKAGE
from intent_router.workspace.harnesses import Harness, Hooks

TIME_LIMIT_SECONDS = 10

Entry = dict[str, Any]


def entries(place: Place, harness: Harness, launcher: str, stop: bool) -> dict[str, Entry]:
    """One for each event."""
    hooks = harness.hooks
    events = {hooks.start: "", hooks.prompt: "", **dict(hooks.others), **({hooks.stop: ""} if stop else {})}
    return {
        event: _entry(hooks, shell_commands.call(place, harness, launcher, event == hooks.stop), matcher)
        for event, matcher in events.items()
    }


def own_file(place: Place, harness: Harness, launcher: str, stop: bool) -> str:
    """The whole file, for a harness that reads a folder of them."""
    hooks = harness.hooks
    if hooks.shape == "flat":
        listed = {event: [entry] for event, entry in entries(place, harness, launcher, stop).items()}
        return json.dumps({"version": 1, "hooks": listed}, indent=2) + "\n"
    script = shell_commands.call(place, harness, launcher).script
    upward = "../" * place.hook_file(hooks).count("/") if place.project else ""
    template = (PACKAGE / "install" / "hooks" / "opencode.js.txt").read_text(encoding="utf-8")
    return template.replace('"LAUNCHER"', json.dumps(upward + script))


def _entry(hooks: Hooks, call: shell_commands.Call, matcher: str) -> Entry:
    if hooks.windows_key:
        commands = {hooks.command_key: shell_commands.posix(call), hooks.windows_key: shell_commands.windows(call)}
    else:
        commands = {hooks.command_key: shell_commands.for_any_shell(call)}
    limit = {hooks.timeout_key: TIME_LIMIT_SECONDS * hooks.timeout_per_second}
    return {"type": "command", **({"matcher": matcher} if matcher else {}), **commands, **limit}
