"""Tests that a delivery removed, skipped, marked as expected failures or edited."""

import pytest

from intent_router.contract.checks.commands import may_run_tests_of
from intent_router.contract.existing_tests.comparison import changed_tests, describe
from intent_router.contract.model import Constraint, Contract

FILES = {
    "tests/test_cart.py": """\
import pytest

class TestCart(Base):
    def setUp(self):
        self.cart = Cart("pytest.skip")

    def test_total(self):
        assert total([1, 2]) == 3
""",
    "src/cart.test.ts": """\
describe("cart", () => {
  it("total", async (t) => {
    expect(total([1, 2])).toBe(3); // it's (not) skipped
    expect(/[("]/.test(name)).toBe(false);
  });
  it.each([[1], [2]])("holds %i", (n) => {});
});
""",
    "cart_test.go": """\
package cart

func TestMain(m *testing.M) {}

func TestTotal(t *testing.T) {
	if Total(1, 2) != 3 { t.Fatal(`}`, '{') }
}
""",
    "src/cart.rs": """\
fn name<'a>(x: &'a str) -> char { '{' }
#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn total() { assert_eq!(sum(1, 2), 3, r#"a "}" b"#); }
}
""",
    "src/test/java/CartTest.java": """\
class CartTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void total(int n) throws Exception { assertEquals(3, sum(1, 2), "}"); }
}
""",
    "src/test/kotlin/CartTest.kt": "class CartTest {\n  @Test\n  fun `the total`() { assertEquals(3, sum(1, 2)) }\n}\n",
}
PYTHON, SCRIPT, GO, RUST, JAVA, KOTLIN = FILES
NAMES = dict(zip(FILES, ["test_total", "total", "TestTotal", "total", "total", "the total"], strict=True))


def found(before, now, contract=None):
    return changed_tests(contract, {*before, *now}, lambda path: before.get(path, ""), lambda path: now.get(path, ""))


def changes(before, now):
    return [(changed.change, changed.names[0]) for changed in found(before, now)]


@pytest.mark.parametrize("path", FILES)
def test_removed_edited_moved_and_renamed(path):
    before, text, name = {path: FILES[path]}, FILES[path], NAMES[path]
    assert changes(before, {}) == [("removed", name)]
    assert changes(before, {path: text.replace("3", "4")}) == [("edited", name)]
    assert changes(before, {f"moved/{path}": text}) == []
    assert changes(before, {path: text.replace(name, f"{name}2", 1)}) == []
    assert changes(before, {path: text.replace(name, f"{name}2", 1).replace("3", "4")}) == [("edited", name)]
    assert changes(before, {path: "\ufeff\n" + text.replace("\n", " \r\n")}) == []
    assert changes({}, before) == []


@pytest.mark.parametrize(
    ("path", "old", "new", "change"),
    [
        (PYTHON, "    def test_", "    @pytest.mark.skip(reason='later')\n    def test_", "skipped"),
        (PYTHON, "    def test_", "    @pytest.mark.xfail\n    def test_", "expected_failure"),
        (PYTHON, "    def test_", "    @unittest.expectedFailure\n    def test_", "expected_failure"),
        (PYTHON, "class ", "@skipIf(True, 'later')\nclass ", "skipped"),
        (PYTHON, "class ", "pytestmark = pytest.mark.skip\nclass ", "skipped"),
        (PYTHON, "self.cart =", "self.skipTest('later'); self.cart =", "skipped"),
        (PYTHON, "assert", "pytest.skip(); assert", "skipped"),
        (PYTHON, "assert", "return; assert", "edited"),
        (PYTHON, "def test_", "def _test_", "removed"),
        (PYTHON, "== 3", "== 3\n    def test_total(self): pass", "edited"),
        (PYTHON, "test_total(self):\n        assert total([1, 2]) == 3", "test_x(self):\n        assert 1", "removed"),
        (PYTHON, "== 3", "== 3\n    @pytest.mark.skip\n    def test_new(self): pass", None),
        (PYTHON, "    def test_", "    newer syntax!\n    @pytest.mark.skip\n    def test_", "skipped"),
        (SCRIPT, 'it("total"', 'it.skip("total"', "skipped"),
        (SCRIPT, 'it("total"', 'xit("total"', "skipped"),
        (SCRIPT, 'it("total"', 'it.skipIf(ci)("total"', "skipped"),
        (SCRIPT, 'it("total"', 'test.failing("total"', "expected_failure"),
        (SCRIPT, 'it("total"', 'test.fails("total"', "expected_failure"),
        (SCRIPT, '"total",', '"total", { skip: "later" },', "skipped"),
        (SCRIPT, '"total",', '"total", { todo: true },', "skipped"),
        (SCRIPT, "(t) => {", "(t) => { t.skip();", "skipped"),
        (SCRIPT, "describe(", "describe.skip(", "skipped"),
        (SCRIPT, "it.each", "it.only.each", "skipped"),
        (SCRIPT, "describe(", "/* describe(", "removed"),
        (SCRIPT, '"cart"', "'the cart'", None),
        (GO, "\tif", '\tt.Skip("later")\n\tif', "skipped"),
        (GO, "package", "//go:build never\n\npackage", "skipped"),
        (GO, "TestTotal", "testTotal", "removed"),
        (RUST, "#[tokio", "#[ignore]\n#[tokio", "skipped"),
        (RUST, "async fn", "#[should_panic]\nasync fn", "expected_failure"),
        (RUST, "cfg(test)", "cfg(any())", "skipped"),
        (RUST, "#[tokio::test]", "// #[tokio::test]", "removed"),
        (RUST, "'{'", "'x'", None),
        (JAVA, "@Param", '@Disabled("later") @Param', "skipped"),
        (JAVA, "class", "@Ignore\nclass", "skipped"),
        (JAVA, "assertEquals", "assumeTrue(false); assertEquals", "skipped"),
        (JAVA, "@ParameterizedTest", "@Test(expected = AssertionError.class)", "expected_failure"),
        (JAVA, "@ParameterizedTest", "", "removed"),
        (KOTLIN, "@Test", "@Test @Disabled", "skipped"),
    ],
)
def test_each_way_to_silence_a_test(path, old, new, change):
    assert old in FILES[path]
    assert changes(FILES, FILES | {path: FILES[path].replace(old, new)}) == ([(change, NAMES[path])] if change else [])


def test_a_test_left_out_in_the_runners_settings():
    line = "addopts = --deselect tests/test_cart.py"
    assert changes({"pytest.ini": "[pytest]\n"}, {"pytest.ini": f"[pytest]\n{line}\n"}) == [("skipped", line)]
    assert changes({}, {"jest.config.js": "testPathIgnorePatterns: ['/node_modules/']"}) == []


@pytest.mark.parametrize(
    ("retired", "check", "called_for"),
    [
        ("test_total", "pytest", True),
        ("tests/", "pytest", True),
        ("tests/test_cart.py::TestCart::test_total", "pytest", True),
        ("tests/test_cart.py::test_other", "pytest", False),
        ("other", "pytest && ! grep -rq test_total tests", True),
        ("other", "[ ! -e tests/test_cart.py ]", True),
        ("other", "! grep -q sleep tests/test_cart.py", False),
        ("other", "pytest -k test_total", False),
    ],
)
def test_what_a_contract_calls_for(retired, check, called_for):
    contract = Contract(
        "", "", 3, constraints=(Constraint("c1", "explicit", "", check=check),), retire_tests=(retired,)
    )
    [changed] = found({PYTHON: FILES[PYTHON]}, {}, contract)
    assert describe(changed) == f"removed from {PYTHON}: test_total" + " (the contract calls for it)" * called_for


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("cd api && python3 -m pytest -q | tail -3", True),
        ("./ci.sh", True),
        ("pytest tests/test_cart.py::test_total", True),
        ("pytest --ignore tests/test_slow.py", True),
        ("pytest tests/test_users.py", False),
        ("test -f a && ! grep -q 'old|older' a && npx tsc", False),
    ],
)
def test_which_checks_a_missing_test_could_turn_green(check, expected):
    assert may_run_tests_of(check, PYTHON) == expected
