import pytest

from intent_router.text.mentions import Frame, PathMention, frames, paths, quotations, resolve, symbols

TRACES = {
    'File "/srv/a/main.py", line 3, in run\n  go()\nFile "/srv/a/pay.py", line 9, in charge': (
        "/srv/a/pay.py",
        "charge",
    ),
    "    at Pay.charge (/app/src/pay.ts:9:5)\n    at run (/app/main.ts:1:1)": ("/app/src/pay.ts", "charge"),
    "    at async Pay.charge (C:\\my app\\pay.js:9:5)": ("C:/my app/pay.js", "charge"),
    "\tat com.shop.Pay$1.charge(Pay.java:9)\n\tat com.shop.Main.main(Main.java:2)": ("com/shop/Pay.java", "charge"),
    "   at Shop.Pay.Charge(Int32 id) in /src/Pay.cs:line 9": ("/src/Pay.cs", "Charge"),
    "shop/pay.(*Till).Charge(0xc0)\r\n\t/go/shop/pay/till.go:9 +0x1d": ("/go/shop/pay/till.go", "Charge"),
    "app/pay.rb:9:in `charge'\n\tfrom app/main.rb:2:in `run'": ("app/pay.rb", "charge"),
    "#0 /var/www/Pay.php(9): Till->charge()": ("/var/www/Pay.php", "charge"),
    "thread 'main' panicked at src/pay.rs:9:5:": ("src/pay.rs", ""),
}


@pytest.mark.parametrize("trace", TRACES)
def test_the_innermost_frame_comes_first(trace):
    path, function = TRACES[trace]
    assert frames(trace)[0] == Frame(path, 9, function)


def test_paths_with_their_lines():
    found = paths("See `./src/a.ts:12`, (lib\\b.py), @docs/c.md#L4 and the Dockerfile. Then stop, e.g. at 1.5.")
    assert found == [("src/a.ts", 12), ("lib/b.py", None), ("docs/c.md", 4), ("Dockerfile", None)]


def test_a_path_with_a_korean_particle():
    assert paths("src/auth.ts를 고쳐줘") == [PathMention("src/auth.ts")]


def test_symbols():
    text = "Calling getUser or `load` breaks Session.send() and max_age, as in run(). Plain words do not count."
    assert symbols(text) == ["getUser", "load", "Session.send", "max_age", "run"]


def test_quotations():
    assert quotations("It's \"no such user\" and won't stop\nValueError: bad shape here") == [
        "bad shape here",
        "no such user",
    ]


@pytest.mark.parametrize(
    ("mention", "expected"),
    [
        ("/ci/build/api/src/Util.ts", ["api/src/util.ts"]),
        ("util.ts", ["api/src/util.ts", "web/src/util.ts"]),
        ("til.ts", []),
    ],
)
def test_resolve(mention, expected):
    assert resolve(mention, ["api/src/util.ts", "web/src/util.ts", "web/src/myutil.ts"]) == expected
