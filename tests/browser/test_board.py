"""The board in a real browser, offline."""

from itertools import combinations

import pytest

from planning import Planner, fan, task
from showcase import PROGRAMS, board_of, browsers, busy_workspace

MARKUP = '</span><img src=x onerror="document.title=1"><script>document.title=1</script> & "quoted"'
CJK = "给登录页加上缓存并且在写入时失效，同时保持接口不变 로그인 페이지에 캐시 추가 キャッシュ"
# The lowest contrast between any visible text and what lies behind it, as WCAG computes it.
LOWEST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(v => v / 255)
    .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const fill = e => getComputedStyle(e).backgroundColor;
  const behind = e => fill(e) === 'rgba(0, 0, 0, 0)' ? behind(e.parentElement) : fill(e);
  return Math.min(...[...document.body.querySelectorAll('*')]
    .filter(e => e.checkVisibility() && [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()))
    .map(e => light(getComputedStyle(e).color) / light(behind(e))).map(ratio => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture(scope="module", params=PROGRAMS)
def new_page(request):
    with browsers(request.param) as new_page:
        yield new_page


@pytest.fixture
def visit(new_page):
    """Open a workspace's board. It must load nothing else, and log nothing."""
    noise = []

    def visit(work, **options):
        url, page = board_of(work), new_page(**options)
        page.on("request", lambda request: request.url == url or noise.append(request.url))
        page.on("console", lambda message: noise.append(message.text))
        page.goto(url)
        return page

    yield visit
    assert noise == []


@pytest.fixture
def work(folder):
    return Planner.routed(folder.path)


@pytest.fixture
def busy(folder):
    return busy_workspace(folder.path)


def style(page, selector, name):
    return page.locator(selector).first.evaluate(f"element => getComputedStyle(element).{name}")


def test_both_themes_are_legible_and_colour_each_state(busy, visit):
    pages = [visit(busy, color_scheme=scheme) for scheme in ("light", "dark")]
    assert len({style(page, "body", "backgroundColor") for page in pages}) == 2
    for page in pages:
        page.locator("#contract-health_check > summary").click()
        page.locator(".node.failed").click()
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5
        states = ("pending", "running", "done", "failed", "gate")
        assert len({style(page, f".node.{state}", "backgroundColor") for state in states}) == len(states)
        assert page.locator(".node.critical .top b").all_inner_texts() == ["T1", "T3", "T5", "T6"]
        assert page.locator("path.critical").count() == 3


def test_it_works_by_keyboard(busy, visit):
    page = visit(busy)
    visited = []
    page.locator("#contract-add_caching > summary").focus()
    while "node:add_caching:T6" not in visited and len(visited) < 10:
        page.keyboard.press("Tab")
        assert style(page, ":focus", "outlineStyle") == "solid"
        visited.append(page.locator(":focus").get_attribute("id"))
    assert [id for id in visited if id] == [f"node:add_caching:T{number}" for number in range(1, 7)]

    page.keyboard.press("Enter")
    assert "grep -q Verdict" in page.locator(".task:visible").inner_text()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert (page.locator(".task:visible").count(), page.locator(":focus").get_attribute("id")) == (0, visited[-1])
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "met by command" in page.locator("#contract-health_check").inner_text()


@pytest.mark.parametrize("width", [375, 1280])
def test_markup_and_cjk_are_shown_as_text_within_their_boxes(work, visit, width):
    work.emit(constraints=[{"source": "explicit", "text": MARKUP + CJK}])
    work.new(task("T1", title=MARKUP, hitl=True), task("缓存", title=CJK, agent_role=CJK), task("T3", "T1", "缓存"))
    page = visit(work, viewport={"width": width, "height": 800})
    assert [text.strip() for text in page.locator(".title").all_text_contents()] == [MARKUP, CJK, "Part T3"]
    assert (page.locator("img, main script").count(), page.title()) == (0, "work space · Intent board")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    fits = "nodes => nodes.every(n => n.scrollWidth <= n.clientWidth && n.scrollHeight <= n.clientHeight)"
    assert page.locator(".node").evaluate_all(fits)
    page.locator(".node").nth(1).click()
    assert CJK in page.locator(".task:visible h5").inner_text()


def test_no_task_of_a_wide_graph_hides_another(work, visit):
    *parts, last = fan(12)
    work.new(*parts, task("A", "T1"), task("B", "T1"), task("C", "T12"), task("END", *last["blocked_by"], *"ABC"))
    boxes = [node.bounding_box() for node in visit(work).locator(".node").all()]
    assert len(boxes) == 16
    for a, b in combinations(boxes, 2):
        assert abs(a["x"] - b["x"]) >= a["width"] or abs(a["y"] - b["y"]) >= a["height"]


def test_a_failure_and_the_time_are_on_a_phones_first_screen(busy, visit):
    page = visit(busy, viewport={"width": 375, "height": 700})
    for selector in ("h1 span", "#stuck .command"):
        box = page.locator(selector).first.bounding_box()
        assert box["y"] + box["height"] <= 700
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_search_finds_delivered_files_and_tasks_among_hundreds_of_contracts(busy, visit):
    text = busy.read(".intent/close_account.intent.yaml")
    busy.write({f".intent/c_{n}.intent.yaml": text.replace("close_account", f"c_{n}") for n in range(200)})
    page = visit(busy)

    def found(words):
        page.locator("input").fill(words)
        return page.locator(".item:visible").evaluate_all("items => items.map(item => item.id)")

    assert found("SRC/app.ts") == ["contract-health_check"]
    assert found("deploy flush") == ["", "contract-add_caching"]  # Its approval, and its plan.
    assert found("security fault") == ["decision-add_caching#c3"]
    assert found("zebra") == []
    assert page.locator("output").inner_text().startswith("0 of 4")
    page.locator("nav a").last.click()
    assert page.locator("#contract-health_check").is_visible()


def test_it_is_readable_without_its_script(busy, visit):
    page = visit(busy, java_script_enabled=False)
    assert page.locator("input").is_hidden()
    assert page.locator("#waiting .command").first.is_visible()
    assert "fail the write" in page.locator("#decisions").inner_text()
