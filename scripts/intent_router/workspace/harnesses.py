"""The harnesses that we know, one row each. The hook reads this at every prompt, so it imports next to nothing.

Paths are relative to a project's root or, in the `user_` columns, to the user's home: see `user_path`.
"""

import os
from typing import Literal, NamedTuple


class Hooks(NamedTuple):
    # In a file that we share with the user, nested: groups of commands under each event; listed: a list of commands.
    # In a file of our own, flat: a list of commands; plugin: JavaScript.
    shape: Literal["nested", "listed", "flat", "plugin"]
    file: str
    user_file: str
    # The harness's names for three events; empty where it has none.
    start: str
    prompt: str
    stop: str
    # The events around reads, edits, compactions and subagents, each with the tools that it is limited to, if any.
    others: tuple[tuple[str, str], ...] = ()
    # The keys of one entry. Without a key for Windows, one command must serve both sh and PowerShell.
    command_key: str = "command"
    windows_key: str = ""
    timeout_key: str = "timeout"
    timeout_per_second: int = 1
    root_variable: str = ""  # Names the folder that the harness started in, if its hooks can run elsewhere.
    approval: str = ""  # What the user must do before the harness runs a project's hooks.
    approves_users_hooks: bool = False  # Whether the user's own hooks need that too.

    @property
    def file_is_ours(self) -> bool:
        return self.shape in ("flat", "plugin")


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
    hooks: Hooks
    agent_suffix: str = ".md"  # Of an agent's file in the first of its folders.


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
            others=(
                ("PreToolUse", "Edit|Write|MultiEdit|NotebookEdit"),
                ("PostToolUse", "Read"),
                ("SubagentStart", ""),
            ),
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
        agents=(".codex/agents",),
        user_agents=(".codex/agents",),
        agent_suffix=".toml",
        hooks=Hooks(
            shape="nested",
            file=".codex/hooks.json",
            user_file=".codex/hooks.json",
            start="SessionStart",
            prompt="UserPromptSubmit",
            stop="Stop",
            others=(("PreToolUse", "Edit|Write"), ("PostToolUse", "Bash"), ("SubagentStart", "")),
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
            others=(("BeforeTool", "replace|write_file"), ("AfterTool", "read_file")),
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
        agents=(".opencode/agents", ".opencode/agent"),
        user_agents=(".config/opencode/agents", ".config/opencode/agent"),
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
        agents=(".github/agents", ".claude/agents"),
        user_agents=(".copilot/agents",),
        agent_suffix=".agent.md",
        hooks=Hooks(
            shape="flat",
            file=".github/hooks/intent-router.json",
            user_file=".copilot/hooks/intent-router.json",
            start="sessionStart",
            prompt="userPromptSubmitted",
            stop="agentStop",
            others=(("preToolUse", "edit|create|apply_patch"), ("postToolUse", "view"), ("preCompact", "")),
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
        agents=(".cursor/agents", ".claude/agents", ".codex/agents"),
        user_agents=(".cursor/agents", ".claude/agents", ".codex/agents"),
        hooks=Hooks(
            shape="listed",
            file=".cursor/hooks.json",
            user_file=".cursor/hooks.json",
            start="sessionStart",
            prompt="beforeSubmitPrompt",
            stop="stop",
            others=(("preToolUse", "Write|Delete"), ("postToolUse", "Read"), ("preCompact", "")),
            approval="trust the folder when asked. Our hooks follow its documents, and are untried there",
        ),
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
    home = (top == ".gemini" and os.environ.get("GEMINI_CLI_HOME")) or os.path.expanduser("~")
    return os.path.join(moved or os.path.join(home, top), *rest)


def user_skill_folders(harness: Harness) -> tuple[str, ...]:
    """With a home of its own, Gemini CLI no longer reads the `~/.agents` that the others share."""
    has_own_home = harness.name == "gemini-cli" and os.environ.get("GEMINI_CLI_HOME")
    return (".gemini/skills",) if has_own_home else harness.user_skills
