"""Tell a person's request from everything else that reaches the prompt event."""

from intent_router.routing.classify.phrases import Phrases

# What a plan's brief begins with.
BRIEF_MARK = "[intent brief]"

# A harness puts these before what was typed.
_WRAPPERS = ("hook_context", "system-reminder", "ide_opened_file", "ide_selection", "current_datetime")
_NOTICES = (
    *("[Request interrupted", "This session is being continued", "Stop hook feedback", "Caveat: The messages below"),
    *("Base directory for this skill", "The user explicitly invoked", "Use the skill tool to invoke"),
    *("[SYSTEM NOTIFICATION", "System: ", "Intent Router: ", BRIEF_MARK),
)
_BRIEF_SIGNS = "worker, subagent, sub agent, teammate, report back, godag result, acceptance&scope"


def request_in(prompt: str) -> str:
    """What the user asks for; empty for a command, a harness's own notice or a worker's brief."""
    text = _unwrapped(prompt)
    opening = text[:2_000]
    if not text or _is_command(opening) or opening.startswith(_NOTICES) or _is_markup(opening):
        return ""
    is_brief = opening.startswith("You are ") and Phrases(opening).first(_BRIEF_SIGNS)
    return "" if is_brief else text


def _unwrapped(prompt: str) -> str:
    text = prompt.strip()
    for _ in range(10):
        tag = next((tag for tag in _WRAPPERS if text.startswith(f"<{tag}>")), "")
        text = text.partition(f"</{tag}>")[2].lstrip() if tag else text
    return text


def _is_command(text: str) -> bool:
    """`/review`, `/plugin:name`, or Codex's `$name`; not `/api/users is slow` or `$HOME is wrong`."""
    word = text.split()[0]
    name = word[1:].replace("-", "").replace("_", "").replace(":", "")
    return name.isalnum() and (word[0] == "/" or (word[0] == "$" and name[0].islower()))


def _is_markup(text: str) -> bool:
    """Harnesses name their tags in two words, as in `<task-notification>`; HTML names its own in one."""
    tag = text[1:].replace(">", " ").split()[:1] if text[0] == "<" else []
    return any("-" in name or "_" in name or name == "skill" for name in tag)
