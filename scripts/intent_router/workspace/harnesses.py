"""The harnesses that we know, one row each. The hook reads this at every prompt, so it imports next to nothing.

Paths are relative to a project's root or, in the `user_` columns, to the user's home: see `user_path`.
"""

import os
from typing import Literal, NamedTuple


class Hooks(NamedTuple):
    # nested: groups of commands under each event. flat: a list of commands. plugin: a JavaScript file of ours.
    shape: Literal["nested", "flat", "plugin"]
    file: str
    user_file: str
    # The harness's names for three events; empty where it has none.
    start: str
    prompt: str
    stop: str
    # The keys of one entry. Without a key for Windows, the harness runs the same command in Git's bash there.
    command_key: str = "command"
    windows_key: str = ""
    timeout_key: str = "timeout"
    timeout_per_second: int = 1
    root_variable: str = ""  # Names the folder that the harness started in, if its hooks can run elsewhere.
    approval: str = ""  # What the user must do before the harness runs a project's hooks.
    approves_users_hooks: bool = False  # Whether the user's own hooks need that too.


class Harness(NamedTuple):
    name: str
    title: str
    program: str
    call: str  # What a user types before a skill's name.
    # Every folder that the harness reads. We install into the first.
    skills: tuple[str, ...]
    user_skills: tuple[str, ...]
    agents: tuple[str, ...]
    user_agents: tuple[str, ...]
    hooks: Hooks | None


_ROWS = (
    Harness(
        name="claude-code",
        title="Claude Code",
        program="claude",
        call="/",
        skills=(".claude/skills",),
        user_skills=(".claude/skills",),
        agents=(".claude/agents",),
        user_agents=(".claude/agents",),
        hooks=Hooks(
            shape="nested",
            file=".claude/settings.json",
            user_file=".claude/settings.json",
            start="SessionStart",
            prompt="UserPromptSubmit",
            stop="Stop",
            root_variable="CLAUDE_PROJECT_DIR",
            approval="trust the folder when asked",
        ),
    ),
    Harness(
        name="codex",
        title="Codex",
        program="codex",
        call="$",
        skills=(".agents/skills", ".codex/skills"),
        user_skills=(".agents/skills", ".codex/skills"),
        agents=(),
        user_agents=(),
        hooks=Hooks(
            shape="nested",
            file=".codex/hooks.json",
            user_file=".codex/hooks.json",
            start="SessionStart",
            prompt="UserPromptSubmit",
            stop="Stop",
            windows_key="commandWindows",
            approval="trust the folder, then the hooks under /hooks; until then they are skipped silently",
            approves_users_hooks=True,
        ),
    ),
    Harness(
        name="gemini-cli",
        title="Gemini CLI",
        program="gemini",
        call="/",
        skills=(".agents/skills", ".gemini/skills"),
        user_skills=(".agents/skills", ".gemini/skills"),
        agents=(".gemini/agents",),
        user_agents=(".gemini/agents",),
        hooks=Hooks(
            shape="nested",
            file=".gemini/settings.json",
            user_file=".gemini/settings.json",
            start="SessionStart",
            prompt="BeforeAgent",
            stop="AfterAgent",
            windows_key="command",
            timeout_per_second=1000,
            approval="trust the folder when asked",
        ),
    ),
    Harness(
        name="opencode",
        title="OpenCode",
        program="opencode",
        call="/",
        skills=(".agents/skills", ".claude/skills", ".opencode/skills"),
        user_skills=(".agents/skills", ".claude/skills", ".config/opencode/skills"),
        agents=(".opencode/agents",),
        user_agents=(".config/opencode/agents",),
        hooks=Hooks(
            shape="plugin",
            file=".opencode/plugins/intent-router.js",
            user_file=".config/opencode/plugins/intent-router.js",
            start="session.start",
            prompt="chat.message",
            stop="",
        ),
    ),
    Harness(
        name="github-copilot",
        title="Copilot CLI",
        program="copilot",
        call="/",
        skills=(".agents/skills", ".claude/skills", ".github/skills"),
        user_skills=(".agents/skills", ".copilot/skills"),
        agents=(".github/agents",),
        user_agents=(".copilot/agents",),
        hooks=Hooks(
            shape="flat",
            file=".github/hooks/intent-router.json",
            user_file=".copilot/hooks/intent-router.json",
            start="sessionStart",
            prompt="userPromptSubmitted",
            stop="agentStop",
            command_key="bash",
            windows_key="powershell",
            timeout_key="timeoutSec",
            approval="trust the folder when asked; until then the hooks are skipped silently",
        ),
    ),
    Harness(
        name="cursor",
        title="Cursor",
        program="cursor-agent",
        call="/",
        skills=(".agents/skills", ".cursor/skills", ".claude/skills", ".codex/skills"),
        user_skills=(".agents/skills", ".cursor/skills", ".claude/skills", ".codex/skills"),
        agents=(".cursor/agents",),
        user_agents=(".cursor/agents",),
        hooks=None,
    ),
)

HARNESSES = {row.name: row for row in _ROWS}
DEFAULT_HARNESS = HARNESSES["claude-code"]

# Folders of the home that a variable can move.
_MOVED_BY = {
    ".claude": "CLAUDE_CONFIG_DIR",
    ".codex": "CODEX_HOME",
    ".copilot": "COPILOT_HOME",
    ".config": "XDG_CONFIG_HOME",
}


def user_path(relative: str) -> str:
    """Where a path from a `user_` column is on this machine."""
    top, *rest = relative.split("/")
    moved = os.environ.get(_MOVED_BY.get(top, ""))
    return os.path.join(moved or os.path.join(os.path.expanduser("~"), top), *rest)
