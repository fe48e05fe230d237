"""The kind of a request."""

from intent_router.routing.wording import Wording, affirmed

_CUES = {
    "continue": "continue, resume, 계속, 继续, 接着",
    "review": "review, audit, 리뷰, 审查, 检查",
    "research": "research, investigate, compare, 조사, 调查, 研究",
    "refactor": "refactor, rename, 리팩토링, 重构, 优化, 拆",
    "fix": "fix, bug, error, crash, 수정, 버그, 修, 报错, 超时",
    "implement": "add, create, implement, build, write, 추가, 구현, 만들, 加, 实现",
    "question": "how, what, why",
}


def request_type(text: str) -> str:
    wording = Wording(affirmed(text[:2000]))
    return next((kind for kind, cues in _CUES.items() if wording.any_of(cues)), "none")
