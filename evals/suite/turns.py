"""One turn of a real harness, with nobody at the keyboard: a prompt in, the final reply out."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from suite.errors import HarnessFailed
from suite.workspaces import variables
from wiring import headless
from wiring.server import Script, scripted_model


def _events(output: str) -> Iterator[dict[str, Any]]:
    for line in output.splitlines():
        with suppress(ValueError):
            if isinstance(event := json.loads(line), dict):
                yield event


def _claude(output: str) -> list[str]:
    return [e.get("result", "") for e in _events(output) if e.get("type") == "result" and not e.get("is_error")]


def _codex(output: str) -> list[str]:
    items = (event["item"] for event in _events(output) if event.get("type") == "item.completed")
    return [item["text"] for item in items if item.get("type") == "agent_message"]


def _opencode(output: str) -> list[str]:
    return [event["part"]["text"] for event in _events(output) if event.get("type") == "text"]


class _Row(NamedTuple):
    messages: Callable[[str], list[str]]
    # What lets an agent work unasked in a throwaway copy, and write its log in FOLDER.
    options: tuple[str, ...] = ()


_ROWS = {
    "claude-code": _Row(_claude, ("--allowedTools", "Bash,Skill", "--add-dir", "FOLDER")),
    "codex": _Row(_codex, ("--skip-git-repo-check", "--add-dir", "FOLDER")),
    "gemini-cli": _Row(lambda output: [output], ("--skip-trust",)),
    "opencode": _Row(_opencode),
    "github-copilot": _Row(lambda output: [output], ("--silent", "--add-dir", "FOLDER")),
}
HARNESSES = tuple(_ROWS)


class Harness(NamedTuple):
    name: str
    seconds: float
    model: str | None = None

    def require(self) -> None:
        program = headless.HEADLESS[self.name].command[0]
        if not shutil.which(program):
            raise HarnessFailed(self.name, f"`{program}` is not on the PATH", "install it, or name another --harness")

    def turn(self, workspace: Path, folder: Path, prompt: str, skill: str = "", script: Script | None = None) -> str:
        """The final reply. `folder`, outside the workspace, takes the log, the cache and `output.txt`.

        `skill` is called by name. With a `script`, that is the model, and the user's login is out of reach.
        """
        self.require()
        row = headless.HEADLESS[self.name]
        options = [str(folder) if option == "FOLDER" else option for option in _ROWS[self.name].options]
        if script is None:
            options += ["--model", self.model] if self.model else []
            return self._run(row.command_line(prompt, skill, options), workspace, folder, dict(os.environ))
        with scripted_model(script) as model:
            (home := folder / "home").mkdir(exist_ok=True)
            env = headless.scripted_environment(self.name, model.url, workspace, home, os.environ["PATH"])
            return self._run(row.command_line(prompt, skill, [*row.scripted_options, *options]), workspace, folder, env)

    def _run(self, command: list[str], workspace: Path, folder: Path, env: dict[str, str]) -> str:
        try:
            done = headless.run(command, workspace, env | variables(folder), self.seconds)
        except subprocess.TimeoutExpired as error:
            raise HarnessFailed(self.name, f"timed out after {self.seconds:g} s", "raise --time-limit") from error
        with (folder / "output.txt").open("a", encoding="utf-8") as output:
            output.write(done.stdout + done.stderr)
        reply = "".join(_ROWS[self.name].messages(done.stdout)[-1:]).strip()
        if done.returncode or not reply:
            ending = f"exited with {done.returncode}" if done.returncode else "gave no reply"
            last = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2][:200]
            raise HarnessFailed(self.name, f"{ending}: {last}", f"run `{command[0]}` once, and log in if it asks")
        return reply
