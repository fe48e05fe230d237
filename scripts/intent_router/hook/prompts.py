"""Tell a person's request from everything else that reaches the prompt event."""

from intent_router.routing.classify.phrases import Phrases
from intent_router.routing.classify.request_type import stated_type
from intent_router.routing.team.roster import BUILD_VERBS, CHANGE_VERBS, FIX_VERBS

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
# Korean and Chinese run words together, so these are taken out of a word until nothing is left of it.
_ASIAN_COURTESIES = """감사합니다 감사해요 감사 고맙습니다 고마워 수고했어 수고 좋습니다 좋아 알겠어 그래 맞아 진행 계속
    주세요 정말 해 줘 요 네 넵 예 응 没问题 辛苦 可以 继续 非常 感 多 谢 好 是 对 行 嗯 的 了 吧 你 啊 请 ， 。 ！"""
_PRAISE = "thanks, thank you, appreciate*, well done, good job, looks&good, looks&great, looks&better, that worked"
_RESERVATIONS = "but, still, except, however, although, not, t, should, need, could, can, would, next, also"
_MAX_COURTESY = 200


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
    phrases = Phrases(text)
    signs_of_more = f"{_RESERVATIONS}, {BUILD_VERBS}, {CHANGE_VERBS}, {FIX_VERBS}"
    if phrases.first(_PRAISE) and not phrases.first(signs_of_more) and not stated_type(text):
        return True
    for courtesy in () if text.isascii() else _ASIAN_COURTESIES.split():
        text = text.replace(courtesy, " ")
    known = _COURTESIES.split()
    return all(word in known for word in Phrases(text).words if any(map(str.isalpha, word)))
