"""What each harness is told about the hook: entries for its settings, or a file of our own."""

import json
from typing import Any

from intent_router.install.destinations import Place
from intent_router.install.hooks import shell_commands
from intent_router.install.skills import PACKAGE
from intent_router.workspace.harnesses import Harness, Hooks

TIME_LIMIT_SECONDS = 10

Entry = dict[str, Any]


def entries(place: Place, harness: Harness, hooks: Hooks, launcher: str, stop: bool) -> dict[str, Entry]:
    """One for each event."""
    events = {hooks.start: False, hooks.prompt: False, **({hooks.stop: True} if stop and hooks.stop else {})}
    return {
        event: _entry(hooks, shell_commands.call(place, harness, launcher, is_stop))
        for event, is_stop in events.items()
    }


def own_file(place: Place, harness: Harness, hooks: Hooks, launcher: str, stop: bool) -> str:
    """The whole file, for a harness that reads a folder of them."""
    if hooks.shape == "flat":
        listed = {event: [entry] for event, entry in entries(place, harness, hooks, launcher, stop).items()}
        return json.dumps({"version": 1, "hooks": listed}, indent=2) + "\n"
    script = shell_commands.call(place, harness, launcher).script
    upward = "../" * place.hook_file(hooks).count("/") if place.project else ""
    template = (PACKAGE / "install" / "hooks" / "opencode.js").read_text(encoding="utf-8")
    return template.replace('"LAUNCHER"', json.dumps(upward + script))


def _entry(hooks: Hooks, call: shell_commands.Call) -> Entry:
    commands = {hooks.command_key: shell_commands.posix(call)}
    # Where one key serves every system, the system that installs decides.
    if hooks.windows_key and (hooks.windows_key != hooks.command_key or shell_commands.on_windows()):
        commands[hooks.windows_key] = shell_commands.windows(call)
    return {"type": "command", **commands, hooks.timeout_key: TIME_LIMIT_SECONDS * hooks.timeout_per_second}
