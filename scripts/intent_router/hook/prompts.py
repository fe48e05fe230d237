"""Tell a person's request from everything else that reaches the prompt event."""

from intent_router.routing.phrases import Phrases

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
_COURTESIES = """ thanks thank thx ty you a lot so very much many cheers great good nice perfect awesome cool excellent
    work job yes yep yeah yup y ok okay k sure fine right correct agreed approved lgtm please go ahead on do it that
    this s is looks sounds works worked to me for the help all done now proceed continue keep going carry next step no
    nope n b c hi hello hey bye got and option one first second """
_ASIAN_COURTESIES = (
    "감사",
    "고마",
    "고맙",
    "네",
    "예",
    "응",
    "좋아",
    "그래",
    "진행",
    "계속",
    "谢",
    "好",
    "是",
    "对",
    "可以",
    "行",
    "继续",
    "嗯",
)
_MAX_COURTESY = 120


def request_in(prompt: str) -> str:
    """What the user asks for; empty for thanks, a yes, a command, a harness's own notice or a worker's brief."""
    text = _unwrapped(prompt)
    opening = text[:2_000]
    if not text or _is_command(opening) or opening.startswith(_NOTICES) or _is_markup(opening):
        return ""
    is_brief = opening.startswith("You are ") and Phrases(opening).first(_BRIEF_SIGNS)
    return "" if is_brief or _is_courtesy(text) else text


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


def _is_courtesy(text: str) -> bool:
    if len(text) > _MAX_COURTESY:
        return False
    known = _COURTESIES.split()
    words = [word for word in Phrases(text).words if any(map(str.isalpha, word))]
    return all(
        word in known or (word.startswith(_ASIAN_COURTESIES) and len(word) <= 5 and _is_bare(word)) for word in words
    )


def _is_bare(word: str) -> bool:
    """Chinese has no spaces, so a few characters can hold a yes and a task."""
    return "가" <= word[0] <= "힣" or all(letter in "谢好是对可以行继续嗯的了吧你啊，。！" for letter in word)
