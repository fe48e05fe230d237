"""Requests to find something out in the world, and where they go."""

import os
from typing import NamedTuple

from intent_router.routing.classify.request_type import without_leads
from intent_router.routing.classify.type_cues import SYMPTOMS
from intent_router.routing.classify.wording import Wording, clauses
from intent_router.routing.inventory.triggers import Reason

WORKFLOW = "research-workflow"
THRESHOLD = 70
KEYWORD, VERB, TOPIC, CONTEXT = 40, 30, 20, 10

_ENGLISH_VERBS = (
    *("research", "investigate", "search for", "search the web", "search online"),
    *("look up", "look into", "find out", "gather information", "find information"),
)
_KOREAN_VERBS = (
    *("조사해", "조사 해", "조사 좀", "조사하고", "검색해", "검색 좀", "리서치해", "리서치 해"),
    *("리서치 좀", "탐색해", "찾아", "알아봐", "알아보", "수집해", "수집 해", "수집 좀", "모아"),
)
_CHINESE_VERBS = ("调查", "调研", "研究", "搜索一下", "搜一下", "查一下", "查找", "比较", "评估", "收集")
_KEYWORDS = ", ".join(
    (*_ENGLISH_VERBS, "조사, 검색, 리서치, 탐색, 찾아, 알아봐, 알아보, 자료, 정보 수집, 资料", *_CHINESE_VERBS)
)
# The answer to these lies in the workspace, not on the web.
_LOCAL = """codebase, repo, this code, our code, this function, 코드에서, 함수, 파일, 这段代码, 函数"""
_CAUSES = f"why, cause, causing, 원인, 原因, {SYMPTOMS}"


class Research(NamedTuple):
    confidence: int
    reasons: list[Reason]
    # `codex`, or `web` for the harness's own tools.
    method: str


def research_in(wording: Wording, follows_research: bool, codex_allowed: bool) -> Research | None:
    keyword = wording.first(_KEYWORDS)
    is_local = wording.files or wording.first(_LOCAL) or (wording.first(_CAUSES) and keyword != "research")
    if not keyword or (is_local and not wording.has_url):
        return None
    reasons = [(KEYWORD, f'research keyword "{keyword}"')]
    if verb := _verb(wording.text):
        reasons.append((VERB, f'action "{verb}"'))
    rest = wording.text.lower().replace(verb or keyword, "").replace("please", "").strip(" .?!줘요봐주세一下请帮我")
    if wording.has_url or len(rest) > (4 if rest.isascii() else 1):
        reasons.append((TOPIC, "a URL" if wording.has_url else "a topic"))
    if follows_research:
        reasons.append((CONTEXT, "follows research"))
    if (confidence := sum(points for points, _ in reasons)) < THRESHOLD:
        return None
    return Research(confidence, reasons, "codex" if codex_allowed and _has_codex() else "web")


def _verb(text: str) -> str:
    """The word that asks for research, where it is the request's verb: "add a search for orders" has none."""
    for clause in map(without_leads, clauses(text)):
        opening = (verb for verb in (*_ENGLISH_VERBS, *_CHINESE_VERBS) if clause.startswith(verb))
        if verb := next(opening, "") or next((verb for verb in _KOREAN_VERBS if verb in clause[-12:]), ""):
            return verb
    return ""


def _has_codex() -> bool:
    import shutil

    return bool(os.environ.get("OPENAI_API_KEY") and shutil.which("codex"))
