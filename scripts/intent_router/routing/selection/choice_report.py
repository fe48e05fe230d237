"""A choice as JSON and as text."""

import shlex
from typing import Any

from intent_router.routing.selection.choice import Choice
from intent_router.routing.selection.domains import Gap
from intent_router.routing.selection.research import Research
from intent_router.routing.selection.scoring import Candidate, worded
from intent_router.workspace.config import PROJECT_CONFIG, Config, user_config

_HEADINGS = {
    "execute": "Intent Detected",
    "confirm": "Intent Detected",
    "options": "Intent Detected",
    "override": "Override Detected",
    "ambiguous": "Intent Ambiguous",
    "unclear": "Intent Unclear",
    "no_match": "No Matching Agent",
}
_CODEX = (
    "run `codex exec --sandbox read-only -c model_reasoning_effort=xhigh -`, "
    'with "Research and analyze: " and the request on its standard input.'
)


def choice_json(choice: Choice, config: Config) -> dict[str, Any]:
    data: dict[str, Any] = {
        "decision": choice.decision,
        "candidates": list(map(_candidate_json, choice.candidates)),
        "destructive": choice.destructive,
        "permission_mode": config.permission_mode,
    }
    if choice.gap:
        data["no_match"] = choice.gap._asdict()
    if research := choice.research:
        data["research"] = {
            "confidence": research.confidence,
            "method": research.method,
            "reasons": worded(research.reasons),
        }
    return data


def choice_text(choice: Choice, config: Config) -> tuple[list[str], str]:
    """The lines that say what was found, and the next step."""
    lines = [f"[{_HEADINGS[choice.decision]}] {choice.decision}"]
    if gap := choice.gap:
        lines[0] += f": domain {gap.domain}; keywords {', '.join(gap.keywords)}"
        lines[0] += f"; files {', '.join(gap.file_patterns)}" if gap.file_patterns else ""
    shown = choice.candidates[:1] if choice.decision in ("execute", "override") else choice.candidates
    for number, candidate in enumerate(shown, 1):
        reasons = f": {'; '.join(candidate.reasons)}" if config.show_reasoning else ""
        lines.append(f"  {number}. {candidate.call} ({candidate.kind}, {candidate.confidence}%){reasons}")
    if choice.research and choice.candidates[0].kind != "workflow":
        lines.append(f"This is research ({choice.research.confidence}%). For sources, {_method(choice.research)}")
    if choice.destructive:
        lines.append("This may not be reversible, so nothing starts without the user's yes.")
    if config.ignored:
        lines.append(f"Ignored in {PROJECT_CONFIG}: {', '.join(config.ignored)}. Only {user_config()} can set that.")
    return lines, _next_step(choice, config)


def _candidate_json(candidate: Candidate) -> dict[str, Any]:
    data = candidate._asdict()
    return {key: value for key, value in data.items() if key not in ("strength", "clues") and value != ""}


def _next_step(choice: Choice, config: Config) -> str:
    if choice.decision in ("execute", "override"):
        return _start(choice, config)
    if choice.decision == "confirm":
        return f"ask the user to confirm, then {_start(choice, config)}"
    if choice.decision == "options":
        return "take the candidate that fits; if several do, let the user choose; if none does, do the work yourself."
    if choice.decision == "ambiguous":
        return "ask for the language, a file or a candidate's name, unless the conversation already says."
    if choice.gap:
        return f"do the work yourself, or offer the user a new agent: `{_new_agent(choice.gap)}`"
    if not config.detection_enabled:
        return "do the work yourself: `intent_detection.enabled` is false."
    return "do it yourself if the task is clear; else ask what kind of task, which technology and which file."


def _start(choice: Choice, config: Config) -> str:
    first = choice.candidates[0]
    if first.kind == "workflow" and choice.research:
        return _method(choice.research)
    if first.kind == "skill":
        return f"invoke the {first.call} skill."
    mode = "" if config.permission_mode == "inherit" else f", with mode {config.permission_mode}"
    return f"hand the request to the {first.call} agent{mode}."


def _method(research: Research) -> str:
    return _CODEX if research.method == "codex" else "use the web tools (WebSearch, WebFetch)."


def _new_agent(gap: Gap) -> str:
    patterns = ["--file-patterns", ",".join(gap.file_patterns)] if gap.file_patterns else []
    return shlex.join(
        ["intent", "agents", "new", "--domain", gap.domain, "--keywords", ",".join(gap.keywords), *patterns]
    )
