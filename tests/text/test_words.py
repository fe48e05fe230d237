import unicodedata

import pytest

from intent_router.text.glossary import english_for, synonyms
from intent_router.text.words import stem, terms, tokens


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("parseHTTPHeader", "parse http header"),
        ("API_RATE_LIMIT user-ids", "api rate limit user ids"),
        ("APIs oauth2Client", "apis oauth2 client"),
        ("Café ÜBER", "café über"),
        ("userAPI에 캐시를", "user api 에 캐시 시를"),
        ("用户登录ＡＰＩ", "用户 户登 登录 api"),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected.split()


@pytest.mark.parametrize(
    "forms",
    [
        "cache caches cached caching",
        "validate validation validator validated",
        "log logs logging logger",
        "retry retries retried retrying",
        "route routes router routing",
        "order orders ordering",
        "status statuses",
        "matrix matrices",
        "notify notification notifier",
        "cookie cookies",
    ],
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize("pair", ["user use", "customer custom", "settings set", "header head", "author auth"])
def test_other_words_do_not(pair):
    assert len(set(map(stem, pair.split()))) == 2


def test_terms_leave_out_stop_words():
    assert terms("the caching of Users") == terms("cacheUser")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("로그인을 고쳐줘", "login"),
        (unicodedata.normalize("NFD", "결제 오류"), "payment"),
        ("API에 속도 제한 추가", "rate"),
        ("给接口加缓存", "cache"),
        ("修復登入問題", "login"),
    ],
)
def test_glossary(text, word):
    assert word in english_for(text)


def test_a_longer_term_hides_the_one_inside_it():
    assert "log" not in english_for("로그인")
    assert {"log", "login"} <= set(english_for("로그인 로그"))


def test_synonyms_go_both_ways():
    assert "login" in synonyms("auth")
    assert "auth" in synonyms("login")
