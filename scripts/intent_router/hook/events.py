"""Each harness's events as one type, and our answer in the form that it takes."""

import _thread
import json
import os
from typing import Any, NamedTuple

from intent_router.workspace.harnesses import DEFAULT_HARNESS, HARNESSES

MAX_EVENT_BYTES = 64 * 1024 * 1024
WAIT_SECONDS = 2.0
_GLANCE_SECONDS = 0.1

COPILOT, CURSOR, GEMINI = "github-copilot", "cursor", "gemini-cli"

# Each kind of event that we answer, with its names in every harness, in lower case.
_NAMES = {
    "start": ("sessionstart", "session.start"),
    "worker_start": ("subagentstart",),
    "prompt": ("userpromptsubmit", "userpromptsubmitted", "beforeagent", "chat.message", "beforesubmitprompt"),
    "before_tool": ("pretooluse", "beforetool", "tool.execute.before"),
    "after_tool": ("posttooluse", "aftertool", "tool.execute.after"),
    "compaction": ("precompact", "precompress", "postcompact"),
    "stop": ("stop", "afteragent", "agentstop"),
}
# Copilot's own events have no name. The first of these keys that one has tells its kind.
_KINDS_BY_KEY = {
    "toolResult": "after_tool",
    "toolName": "before_tool",
    "prompt": "prompt",
    "source": "start",
    "stopReason": "stop",
    "trigger": "compaction",
    "agentName": "worker_start",
}


class Event(NamedTuple):
    harness: str
    # A key of `_NAMES`; empty for an event that we don't answer.
    kind: str
    name: str
    session: str
    cwd: str
    prompt: str
    source: str
    transcript: str
    # A subagent's id; empty in the user's own conversation.
    worker: str
    after_stop_hook: bool
    # In lower case.
    tool: str
    arguments: Any


class Reply(NamedTuple):
    text: str = ""
    refuses: bool = False


def read_payload() -> dict[str, Any]:
    """The JSON on standard input, which a harness may never close. Empty if none comes in time."""
    chunks: list[bytes] = []
    # A thread, because Windows can't `select` on a pipe; `_thread`, because `threading` is slow to import.
    finished = _thread.allocate_lock()
    finished.acquire()
    _thread.start_new_thread(_drain, (chunks, finished))
    for _ in range(round(WAIT_SECONDS / _GLANCE_SECONDS)):
        closed = finished.acquire(timeout=_GLANCE_SECONDS)
        try:
            payload = json.loads(b"".join(chunks).decode(errors="replace").removeprefix("\ufeff"), strict=False)
        except (ValueError, RecursionError):
            payload = None
        if closed or payload is not None:
            return payload if isinstance(payload, dict) else {}
    return {}


def _drain(chunks: list[bytes], finished: _thread.LockType) -> None:
    size = 0
    try:
        while size <= MAX_EVENT_BYTES and (chunk := os.read(0, 1 << 16)):
            chunks.append(chunk)
            size += len(chunk)
    except OSError:
        chunks.clear()
    finished.release()


def parse(harness: str, payload: dict[str, Any]) -> Event:
    def text(*keys: str) -> str:
        return next((value for key in keys if isinstance(value := payload.get(key), str) and value), "")

    name, roots = text("hook_event_name"), payload.get("workspace_roots")
    kinds = (kind for kind, names in _NAMES.items() if name.lower() in names)
    arguments = payload.get("tool_input", payload.get("toolArgs"))
    if isinstance(arguments, str) and arguments.startswith("{"):
        arguments = json.loads(arguments, strict=False)
    return Event(
        _speaker(payload) if harness == DEFAULT_HARNESS.name else harness,
        next(kinds if name else (kind for key, kind in _KINDS_BY_KEY.items() if key in payload), ""),
        name,
        text("conversation_id", "session_id", "sessionId"),
        text("cwd") or (str(roots[0]) if isinstance(roots, list) and roots else ""),
        text("prompt"),
        text("source"),
        text("transcript_path", "transcriptPath"),
        text("agent_id", "agentId"),
        bool(payload.get("stop_hook_active") or payload.get("loop_count")),
        text("tool_name", "toolName").lower(),
        arguments,
    )


def _speaker(payload: dict[str, Any]) -> str:
    """Copilot and Cursor run Claude Code's hooks too, and each then takes its own form of answer."""
    if "cursor_version" in payload or "conversation_id" in payload:
        return CURSOR
    is_copilot = "sessionId" in payload or ("timestamp" in payload and "transcript_path" not in payload)
    return COPILOT if is_copilot else DEFAULT_HARNESS.name


def takes_context(event: Event) -> bool:
    """Whether the harness passes on what is added to this event. For Cursor, by its documents."""
    if event.harness == CURSOR:
        return event.kind in ("start", "after_tool")
    return event.kind != "before_tool" or event.harness not in (GEMINI, "opencode")


def answer(event: Event, reply: Reply) -> dict[str, Any]:
    """No further key: Codex drops an answer that has one."""
    text, hooks = reply.text, HARNESSES[event.harness].hooks
    if event.harness == CURSOR:
        if reply.refuses:
            return {"permission": "deny", "agent_message": text}
        if event.kind == "stop":
            return {"followup_message": text}
        return {"additional_context": text} | ({"continue": True} if event.kind == "prompt" else {})
    if event.kind == "stop" or (reply.refuses and event.harness == GEMINI):
        return {"decision": "deny" if reply.refuses else "block", "reason": text}
    denial = {"permissionDecision": "deny", "permissionDecisionReason": text}
    content = denial if reply.refuses else {"additionalContext": text}
    if not hooks or event.harness == COPILOT:
        return content
    name = event.name or (hooks.start if event.kind == "start" else hooks.prompt)
    return {"hookSpecificOutput": {"hookEventName": name, **content}}
