"""How each harness runs with nobody at the keyboard, and how it is pointed at a scripted model."""

import json
import os
import signal
import subprocess
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wiring.protocols import Call

DUMMY_KEY = "dummy"

Files = Mapping[str, str]


class Headless(NamedTuple):
    # With the user's own login and model. The prompt's words come last.
    command: tuple[str, ...]
    # The words that call a skill, given its name and the request.
    calling: Callable[[str, str], list[str]]
    # The tool call that runs a shell command.
    shell: Callable[[str], Call]
    # Those that read a file, and that replace one line of it with another.
    read: Callable[[str], Call]
    edit: Callable[[str, str, str], Call]
    # Given a scripted model's address and the workspace: the variables, and the files in a fresh home.
    pointed_at: Callable[[str, Path], tuple[dict[str, str], Files]]
    scripted_options: tuple[str, ...] = ()
    prompt_option: tuple[str, ...] = ()
    # The tool call that loads a skill, where calling one headless leaves that to the model.
    load_skill: Callable[[str], Call] | None = None

    def command_line(self, prompt: str, skill: str = "", options: Sequence[str] = ()) -> list[str]:
        return [*self.command, *options, *self.prompt_option, *(self.calling(skill, prompt) if skill else [prompt])]


def _claude(url: str, workspace: Path) -> tuple[dict[str, str], Files]:
    quiet = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}
    return {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": DUMMY_KEY, **quiet}, {}


def _codex(url: str, workspace: Path) -> tuple[dict[str, str], Files]:
    config = f"""
        model = "scripted"
        model_provider = "scripted"
        check_for_update_on_startup = false
        analytics.enabled = false
        features.plugins = false
        # Or a fresh home there would be writable, and a passing .git would appear in everyone's temporary folder.
        sandbox_workspace_write.exclude_slash_tmp = true
        [model_providers.scripted]
        name = "scripted"
        base_url = "{url}/v1"
        env_key = "SCRIPTED_KEY"
        wire_api = "responses"
        [projects.{json.dumps(str(workspace), ensure_ascii=False)}]
        trust_level = "trusted"
    """
    return {"SCRIPTED_KEY": DUMMY_KEY}, {".codex/config.toml": config}


def _gemini(url: str, workspace: Path) -> tuple[dict[str, str], Files]:
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    }
    variables = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": DUMMY_KEY, "GEMINI_CLI_TRUST_WORKSPACE": "true"}
    return variables, {".gemini/settings.json": json.dumps(settings)}


def _opencode(url: str, workspace: Path) -> tuple[dict[str, str], Files]:
    options = {"baseURL": f"{url}/v1", "apiKey": DUMMY_KEY}
    provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"scripted": {}}}
    config = {"provider": {"scripted": provider}, "model": "scripted/scripted", "share": "disabled"}
    off = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
    variables = {f"OPENCODE_DISABLE_{name}": "1" for name in off}
    # With a plugin present, OpenCode first waits for its own npm install. Told so, that gives up at once.
    return {**variables, "npm_config_offline": "true"}, {".config/opencode/opencode.json": json.dumps(config)}


def _copilot(url: str, workspace: Path) -> tuple[dict[str, str], Files]:
    provider = {"COPILOT_PROVIDER_BASE_URL": f"{url}/v1", "COPILOT_PROVIDER_API_KEY": DUMMY_KEY}
    return {**provider, "COPILOT_OFFLINE": "true", "COPILOT_MODEL": "scripted", "COPILOT_ALLOW_ALL": "true"}, {}


def _codex_shell(command: str) -> Call:
    return Call("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30_000})


def _codex_patch(path: str, old: str, new: str) -> Call:
    patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}\n+{new}\n*** End Patch"
    return _codex_shell(f"apply_patch <<'EOF'\n{patch}\nEOF")


def _slash(skill: str, request: str) -> list[str]:
    return [f"/{skill} {request}"]


HEADLESS = {
    "claude-code": Headless(
        command=("claude", "--output-format", "stream-json", "--verbose", "--permission-mode", "acceptEdits"),
        prompt_option=("-p",),
        calling=_slash,
        shell=lambda command: Call("Bash", {"command": command}),
        read=lambda path: Call("Read", {"file_path": path}),
        edit=lambda path, old, new: Call("Edit", {"file_path": path, "old_string": old, "new_string": new}),
        pointed_at=_claude,
    ),
    "codex": Headless(
        command=("codex", "exec", "--json", "--sandbox", "workspace-write"),
        scripted_options=("--dangerously-bypass-hook-trust",),  # The only hooks in a fresh home are the test's own.
        calling=lambda skill, request: [f"${skill} {request}"],
        shell=_codex_shell,
        read=lambda path: _codex_shell(f"sed -n '1,200p' '{path}'"),
        edit=_codex_patch,
        pointed_at=_codex,
    ),
    "gemini-cli": Headless(
        command=("gemini", "--approval-mode", "yolo"),
        scripted_options=("--model", "gemini-2.5-flash"),
        prompt_option=("-p",),
        calling=_slash,
        shell=lambda command: Call("run_shell_command", {"command": command}),
        read=lambda path: Call("read_file", {"file_path": path}),
        edit=lambda path, old, new: Call(
            "replace", {"file_path": path, "old_string": old, "new_string": new, "instruction": "edit"}
        ),
        load_skill=lambda skill: Call("activate_skill", {"name": skill}),
        pointed_at=_gemini,
    ),
    "opencode": Headless(
        command=("opencode", "run", "--format", "json", "--title", "headless"),
        calling=lambda skill, request: ["--command", skill, request],
        shell=lambda command: Call("bash", {"command": command, "description": "run"}),
        read=lambda path: Call("read", {"filePath": path}),
        edit=lambda path, old, new: Call("edit", {"filePath": path, "oldString": old, "newString": new}),
        pointed_at=_opencode,
    ),
    "github-copilot": Headless(
        command=("copilot", "--allow-all-tools", "--no-auto-update", "--disable-builtin-mcps"),
        prompt_option=("-p",),
        calling=_slash,
        shell=lambda command: Call("bash", {"command": command, "description": "run"}),
        read=lambda path: Call("view", {"path": path}),
        edit=lambda path, old, new: Call("edit", {"path": path, "old_str": old, "new_str": new}),
        load_skill=lambda skill: Call("skill", {"skill": skill}),
        pointed_at=_copilot,
    ),
}


def scripted_environment(harness: str, url: str, workspace: Path, home: Path, path: str) -> dict[str, str]:
    """Nothing of the caller's but `path`, so no real key or login can reach the harness. `home` must be a fresh one.

    A JSON file that is already there, such as settings with a hook in them, keeps its other keys.
    """
    variables, files = HEADLESS[harness].pointed_at(url, workspace)
    for name, text in files.items():
        file = home / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.suffix == ".json" and file.exists():
            text = json.dumps({**json.loads(file.read_text(encoding="utf-8")), **json.loads(text)})
        file.write_text(text, encoding="utf-8")
    return {"PATH": path, "HOME": str(home), "LANG": "C.UTF-8", **variables}


def run(command: Sequence[str], cwd: Path, env: Mapping[str, str], seconds: float) -> subprocess.CompletedProcess[str]:
    """With no input. Past the time limit, everything that the harness started ends with it (TimeoutExpired)."""
    with subprocess.Popen(
        command,
        cwd=cwd,
        env={**env, "PWD": str(cwd)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            out, err = process.communicate(timeout=seconds)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
    return subprocess.CompletedProcess(command, process.returncode, out, err)
