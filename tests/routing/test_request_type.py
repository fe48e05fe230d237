import pytest

from intent_router.routing.classify.request_type import request_type

EXAMPLES = {
    "implement": [
        "给登录页加上 Google OAuth",
        "做一个导出功能",
        "Please add error handling to the importer",
        "can you write a test for the crash?",
        "파이썬으로 검색 기능 만들어줘",
        "@lang-python-expert create a CLI",
        "Never log passwords",
        "Don't store card numbers.",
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
    "none": [
        "",
        "thanks!",
        "도와줘",
        "yes",
        "hello there",
        "help",
        "好的",
        "go ahead",
        "never mind",
        "the payment module",
        "!!!",
    ],
}

# As people type them, most with no verb of their own.
EVERYDAY = {
    "fix": """the login is broken | users can't reset their password | getting a 500 on /api/users | login doesn't work
        | Login doesn’t work | the button is misaligned | emails aren't being sent | Deploy is failing | CI is red
        | Review page doesn't load | deploy failed again | make the tests pass | can you figure out why it didn't run
        | the export feature is broken | 로그인이 안 돼요 | 이미지가 안 보여요 | 앱이 자꾸 꺼져요 | 登录不了
        | 点保存没反应 | 订单金额算错了""",
    "implement": """we need SSO | dark mode please | can we get pagination on the orders list? | hook up Sentry
        | Handle failed payments | Add not found page | Audit log for admin actions | Restyle this page
        | go ahead and add retries | Log errors to Sentry | 给 Redis 加一个分布式锁 | 把按钮改成蓝色 | 升级一下依赖
        | 엑셀 다운로드 기능이 필요해요 | 라이브러리 버전 올려줘""",
    "refactor": "this function is a mess | get rid of the duplication | 코드가 너무 지저분해 | 把没用的代码删掉",
    "review": "can you take a look at my PR | any thoughts on this diff? | 내 PR 좀 봐줘 | 帮我看看这个 PR",
    "question": """I don't understand how auth works here | show me where we send emails | so the cache is per user?
        | 캐시는 어디서 설정해 | 这个函数是干什么的 | 这个是不是线程安全的""",
    "none": """run the tests | commit this and push | hmm I'm not sure about that | that's not what I meant
        | let me think about it | no, use the other one | yes please | I already merged it | 테스트 돌려줘""",
}
for kind, texts in EVERYDAY.items():
    EXAMPLES[kind] += map(str.strip, texts.split("|"))


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in EXAMPLES.items() for text in texts])
def test_the_type_of_a_request(kind, text):
    assert request_type(text) == kind


@pytest.mark.parametrize("text", ["update the README", "make the header sticky", "remove the banner"])
def test_an_order_is_a_change_and_never_a_question(text):
    assert request_type(text) in ("implement", "fix", "refactor")
