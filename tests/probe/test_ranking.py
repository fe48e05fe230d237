"""Which file comes first, for each way in which people say what they mean."""

import pytest

from intent_router.probe.indexing.index import open_index
from intent_router.probe.relevance.query import parse_query
from intent_router.probe.relevance.ranking import rank

SHOP = {
    "src/auth/session.ts": "export function login(name: string) {\n  return sign(name)\n}\n",
    "src/articles.ts": "import { login } from './auth/session'\n" + "router.get(auth.required)\n" * 9,
    "src/cache.ts": "export class Cache {\n  ttl = 60\n}\n",
    "src/till.ts": "export function takePayment() {\n  throw new Error(`the card was declined by ${bank}`)\n}\n",
    "src/orders.ts": "export function place() {\n  takePayment()\n  takePayment()\n}\n",
    "tests/till.test.ts": "test('payment', () => takePayment())\n",
    "docs/holidays.md": "# Holidays\n\nThe warehouse closes in August.\n",
    "README.md": "# Shop\n\nOrders, articles and a cache.\n",
}


def ranked(folder, request):
    with open_index(folder.path) as index:
        return rank(index, parse_query(request), 5)


@pytest.mark.parametrize(
    ("request_text", "first"),
    [
        ("refactor auth", "src/auth/session.ts"),
        ("add caching", "src/cache.ts"),
        ("로그인을 고쳐줘", "src/auth/session.ts"),
        ("给接口加缓存", "src/cache.ts"),
        ("takePayment charges twice", "src/till.ts"),
        ('users see "the card was declined by Acme"', "src/till.ts"),
        ("mention the cache in README.md", "README.md"),
        ("when does the warehouse close?", "docs/holidays.md"),
        ('-cache NEAR("x" OR *) ^col:', "src/cache.ts"),
        pytest.param(
            "noise\n" + " ".join(f"w{n}" for n in range(30_000)) + " warehouse", "docs/holidays.md", id="long"
        ),
    ],
)
def test_the_first_file(folder, request_text, first):
    assert ranked(folder.write(SHOP), request_text)[0].path == first


def test_a_stack_trace_leads_to_its_innermost_frame(folder):
    trace = "it crashed\n    at takePayment (/srv/app/src/till.ts:2:9)\n    at place (/srv/app/src/orders.ts:3:3)"
    first, second, *_ = ranked(folder.write(SHOP), trace)
    assert (first.path, first.line, second.path) == ("src/till.ts", 2, "src/orders.ts")
    assert "stack trace" in first.why


@pytest.mark.parametrize("pasted", ["it crashed\n    at takePayment (/srv/app/src/till.ts:{}:9)", "src/till.ts:{}"])
@pytest.mark.parametrize(("line", "expected"), [(3, 3), (4, 1), (900, 1)])
def test_a_line_past_the_end_gives_way_to_the_best_passage(folder, pasted, line, expected):
    first = ranked(folder.write(SHOP), f"takePayment fails: {pasted.format(line)}")[0]
    assert (first.path, first.line) == ("src/till.ts", expected)


def test_what_the_best_match_imports_comes_before_its_like(folder):
    folder.write({"a.py": "total = 1\n", "b.py": "total = 1\n", "invoice.py": "import b\ninvoice_total = 1\n"})
    assert [file.path for file in ranked(folder, "the invoice total is off by one")] == ["invoice.py", "b.py", "a.py"]


def test_what_changed_with_the_best_match_comes_before_its_like(folder):
    folder.commit("one", {"a.py": "total = 1\n"})
    folder.commit("two", {"b.py": "total = 1\n", "invoice.py": "invoice_total = 1\n"})
    assert [file.path for file in ranked(folder, "the invoice total is off by a cent")][1:] == ["b.py", "a.py"]


def test_an_earlier_commit_tells_two_like_files_apart(folder):
    folder.commit("start", {"a.py": "total = 1\n", "b.py": "total = 1\n"})
    folder.commit("fix rounding", {"b.py": "total = 2\n"})
    folder.commit("tidy", {"a.py": "total = 2\n"})
    assert ranked(folder, "the total has a rounding fault")[0].path == "b.py"


def test_a_folder_of_documents(folder):
    folder.write({"환불.md": "환불은 7일 안에 가능합니다.\n", "shipping.md": "Parcels ship daily. No refund here.\n"})
    folder.write({"refunds.md": "# Refunds\n\nA refund takes a week.\n"})
    assert ranked(folder, "refund a late order")[0].path == "refunds.md"
    assert {file.path for file in ranked(folder, "환불 규정")[:2]} == {"환불.md", "refunds.md"}


def test_filler_matches_nothing_unless_it_is_written_as_code(folder):
    folder.write({"a.py": "def get(stuff): up()\n", "b.py": "invoice = 1\n", "c.py": "def signup(): ...\n"})
    assert [file.path for file in ranked(folder, "Get the invoice stuff up.")] == ["b.py"]
    assert [file.path for file in ranked(folder, "`get()` is slow")] == ["a.py"]
    assert [file.path for file in ranked(folder, "people can't sign up")] == ["c.py"]


def test_nothing_is_listed_for_words_that_are_nowhere(folder):
    folder.commit("walrus", SHOP)
    assert ranked(folder, "walrus") == []
