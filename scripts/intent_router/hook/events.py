"""Each harness's events as one type, and our answer in the form that it takes."""

import _thread
import json
import os
from typing import Any, NamedTuple

from intent_router.workspace.harnesses import DEFAULT_HARNESS, HARNESSES

MAX_EVENT_BYTES = 64 * 1024 * 1024
WAIT_SECONDS = 2.0
_GLANCE_SECONDS = 0.1

COPILOT = "github-copilot"
_COMPACTIONS = ("precompact", "precompress", "postcompact")
# Copilot's own events have no name; each has a key of its own.
_KINDS_BY_KEY = {"prompt": "prompt", "source": "start", "stopReason": "stop", "trigger": "compaction"}


class Event(NamedTuple):
    harness: str
    # start, prompt, stop or compaction; empty for one that we don't answer.
    kind: str
    name: str
    session: str
    cwd: str
    prompt: str
    source: str
    transcript: str
    from_worker: bool
    after_stop_hook: bool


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
            payload = json.loads(b"".join(chunks).decode("utf-8-sig", "replace"), strict=False)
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
        return next((value for key in keys if isinstance(value := payload.get(key), str)), "")

    # Copilot runs Claude Code's hooks too, and then takes only its own form of answer.
    as_copilot = "sessionId" in payload or ("timestamp" in payload and "transcript_path" not in payload)
    harness = COPILOT if harness == DEFAULT_HARNESS.name and as_copilot else harness
    name = text("hook_event_name")
    kind = _kind(name) if name else next((kind for key, kind in _KINDS_BY_KEY.items() if key in payload), "")
    return Event(
        harness,
        kind,
        name,
        text("session_id", "sessionId"),
        text("cwd"),
        text("prompt"),
        text("source"),
        text("transcript_path", "transcriptPath"),
        from_worker=bool(payload.get("agent_id")),
        after_stop_hook=bool(payload.get("stop_hook_active")),
    )


def _kind(name: str) -> str:
    for hooks in filter(None, (row.hooks for row in HARNESSES.values())):
        for kind, known in (("start", hooks.start), ("prompt", hooks.prompt), ("stop", hooks.stop)):
            if name == known:
                return kind
    return "compaction" if name.lower() in _COMPACTIONS else ""


def answer(event: Event, line: str) -> dict[str, Any]:
    """No further key: Codex drops an answer that has one."""
    hooks = HARNESSES[event.harness].hooks
    if event.kind == "stop":
        return {"decision": "block", "reason": line}
    if not hooks or hooks.shape == "flat":
        return {"additionalContext": line}
    name = event.name or (hooks.start if event.kind == "start" else hooks.prompt)
    return {"hookSpecificOutput": {"hookEventName": name, "additionalContext": line}}
