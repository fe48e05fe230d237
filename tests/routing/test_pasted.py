import pytest

from intent_router.text.language import language_of
from intent_router.text.pasted import split

PASTES = [
    "```js\nplain words in a fence\n```",
    "~~~\nplain words in a fence\n~~~",
    "````md\n```\ninner\n```\n````",
    'Traceback (most recent call last):\n  File "a.py", line 1, in f\n    go(next)\nValueError: bad react',
    "TypeError: x is undefined\n    at run (src/a.js:1:2)\n    at main (src/b.js:3:4)",
    "2026-01-02T10:11:12Z starting docker\n[10:11:13] INFO ready\nJan 2 10:11:14 host sshd: closed",
    "[ERROR] deploy failed\nWARN retrying\nnpm ERR! code 1",
    "src/a.c:3:4: error: expected semicolon",
    "diff --git a/a b/a\nindex 1..2\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n context\n-old words\n+new words",
    "import react from 'react'\nconst a = 1;\nfunction f() {\n  return a\n}",
    "def deploy(app):\n    run docker\n\n    return app",
    "$ docker build .\n  sending context",
]


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_paste_is_told_from_the_words_around_it(paste, newline):
    parts = split(f"\ufeffLook at this:\n{paste}\nWhy does it fail?".replace("\n", newline))
    assert parts == ("Look at this:\nWhy does it fail?", [paste])


@pytest.mark.parametrize(
    "prose",
    [
        "Fix these:\n- the login\n  - on Safari\n- the logout\n+ the rest",
        "1. add a cache\n2. test it",
        "import the users from the old database",
        "if the cart is empty, hide the button",
        "Use ```inline``` code and `x = 1` here",
        "Security task: add a check",
        "at 10:30 the job fails",
        "Fix TypeError: x is undefined in the cart",
        "ERROR handling is missing from the importer, please add it",
        "TypeError: x is undefined, please fix it",
        "로그인 버그 고쳐줘\n然后加上测试",
    ],
)
def test_prose_stays(prose):
    assert split(prose) == (prose, [])


def test_both_ends_of_a_huge_paste_are_read():
    parts = split("Fix this\n```\n" + "words in a fence\n" * 500_000 + "```\nand be brief")
    assert parts.prose == "Fix this\nand be brief"


@pytest.mark.parametrize(
    ("text", "language"),
    [("Go 코드 리뷰해줘", "ko"), ("调查 Redis vs Memcached", "zh"), ("Rename the 确定 button on the login page", "en")],
)
def test_language(text, language):
    assert language_of(text) == language
