import pytest

from intent_router.routing.kinds import request_type

EXAMPLES = {
    "implement": [
        "给登录页加上 Google OAuth",
        "做一个导出功能",
        "Please add error handling to the importer",
        "can you write a test for the crash?",
        "파이썬으로 검색 기능 만들어줘",
        "@lang-python-expert create a CLI",
        "dark mode support for the settings page",
    ],
    "fix": [
        "checkout API 间歇性超时",
        "登录页报错了",
        "Fix the login button not working on iOS",
        "the export crashes on empty files",
        "로그인 버그 수정해줘",
        "결제하면 에러가 나요",
    ],
    "refactor": [
        "把 UserService 拆成独立模块",
        "优化这个查询",
        "split the parser into two modules",
        "Don't fix anything, just rename the helper",
        "이 클래스 리팩토링해줘",
    ],
    "review": [
        "review 一下昨天的 PR",
        "帮我审查这段代码",
        "Go 코드 리뷰해줘",
        "코드 리뷰",
        "백엔드 API 확인해줘",
        "look over my fix",
    ],
    "research": ["调查 Redis vs Memcached", "compare Redis and Memcached", "벡터 DB 조사해줘"],
    "continue": ["继续做 payment 模块", "continue with the payment module", "결제 모듈 계속 구현해줘", "keep going"],
    "question": ["how does the cache work?", "what's a monad", "이 함수 설명해줘", "这个函数是线程安全的吗"],
    "none": ["", "thanks!", "도와줘", "yes", "hello there", "help", "好的", "go ahead", "the payment module", "!!!"],
}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in EXAMPLES.items() for text in texts])
def test_the_type_of_a_request(kind, text):
    assert request_type(text) == kind


@pytest.mark.parametrize("text", ["update the README", "make the header sticky", "remove the banner"])
def test_an_order_is_a_change_and_never_a_question(text):
    assert request_type(text) in ("implement", "fix", "refactor")
