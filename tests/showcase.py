"""The user API in the middle of a day's work, and its board in a browser.

`.ci/browser --screenshot` runs this file, which writes docs/board.png.
"""

import json
import shutil
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from playwright.sync_api import sync_playwright

from fixtures.build import build
from planning import Planner, dag, task
from support import PROJECT

PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}
USERS = "src/routes/users.ts"
CONTRACTS = (
    """
request: 'add caching to the user API'
intent: add_caching
objects: ['GET /api/users/:id']
constraints:
  - {source: probed, text: 'use the shared cache and its expiry', evidence: 'src/cache.ts:12', quote: DEFAULT_TTL}
  - {source: probed, text: 'no cache in process memory: it served stale users', evidence: 'git:#8'}
unknown:
  - field: failure
    kind: ask
    question:
      text: 'If invalidation fails?'
      why_human: 'correctness against availability'
      recommended: A
      options: [{id: A, text: 'fail the write'}, {id: B, text: 'serve stale data'}]
scope: {allow: [src/, tests/, docs/, README.md]}
""",
    """
request: 'let users close their account'
intent: close_account
objects: ['DELETE /api/users/:id']
unknown:
  - field: retention
    kind: ask
    irreversible: true
    question:
      text: 'When an account is closed, is its data erased at once?'
      why_human: 'Erased data cannot be brought back, and no decision here covers it.'
      recommended: A
      options: [{id: A, text: 'Keep it for 30 days, then erase it'}, {id: B, text: 'Erase it at once'}]
""",
)
HEALTH = """
request: 'add a health check for the load balancer'
intent: health_check
objects: ['GET /health']
constraints:
  - {source: explicit, text: 'it needs no token', check: 'grep -q /health src/app.ts'}
"""


def step(id, title, role, path, word, *after, **keys):
    return task(id, *after, title=title, agent_role=role, scope=[path], acceptance=f"grep -q {word} {path}", **keys)


TASKS = (
    step("T1", "Add a cache key for each user", "backend-developer", "src/cache.ts", "userKey", covers=["c1", "c2"]),
    step("T2", "Test cached reads and invalidation", "tester", "tests/users.test.ts", "cached", type="test"),
    step("T3", "Serve users from the cache", "backend-developer", USERS, "cached", "T1", estimated_complexity="large"),
    step("T4", "Flush old keys on the next deploy", "devops-engineer", "src/server.ts", "flushKeys", "T1"),
    step("T5", "Invalidate on each write", "backend-developer", USERS, "invalidate", "T2", "T3", "T4", covers=["c3"]),
    step("T6", "Review against the contract", "reviewer", "docs/review.md", "Verdict", "T5", type="review"),
)


def busy_workspace(path):
    work = Planner(build("user-api", path))

    def intent(*args, stdin="", code=0):
        outcome = work.run(*args, stdin=stdin)
        assert outcome.code == code, outcome.out + outcome.err

    def add(path, text):
        work.write({path: work.read(path) + text})

    intent("emit", "-", stdin=HEALTH)
    add("src/app.ts", 'app.get("/health", (_req, res) => res.end());\n')
    intent("verify", "health_check")
    for draft in CONTRACTS:
        intent("emit", "-", stdin=draft)
    intent("answer", "add_caching", "A", "--because", "a stale role is a security fault")
    intent("plan", "new", "add_caching", "-", stdin=dag(*TASKS))
    intent("plan", "start", "add_caching", "T1")
    intent("plan", "start", "add_caching", "T2")
    add("src/cache.ts", "export const userKey = (id: string) => `user:${id}`;\n")
    intent("plan", "done", "add_caching", "T1", "--summary", "userKey(id) gives user:ID")
    intent("plan", "done", "add_caching", "T2", code=1)
    intent("plan", "start", "add_caching", "T3")
    return work


def board_of(work):
    return Path(json.loads(work.run("board", "--json").out)["out"]).as_uri()


@contextmanager
def browsers(name):
    """Gives a function that opens a page in that browser, light or dark."""
    program = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    assert program, f"{name} is not on the PATH; .ci/browser installs it"
    with sync_playwright() as playwright:

        @cache
        def launch(scheme=None, scripts=True):
            if name == "chromium":
                return playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
            # A stock Firefox takes these from its preferences, and can't be told them for each page.
            preferences = {
                "layout.css.prefers-color-scheme.content-override": int(scheme == "light"),
                "javascript.enabled": scripts,
            }
            return playwright.firefox.launch(
                channel="moz-firefox", executable_path=program, firefox_user_prefs=preferences
            )

        def new_page(color_scheme="light", **options):
            if name == "chromium":
                return launch().new_page(color_scheme=color_scheme, offline=True, **options)
            unset = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")
            scripts = options.pop("java_script_enabled", True)
            return launch(color_scheme, scripts).new_page(**unset, **options)

        yield new_page


def screenshot(target, scheme="light"):
    with tempfile.TemporaryDirectory() as scratch, browsers("chromium") as new_page:
        work = busy_workspace(Path(scratch, "user-api"))
        work.run("board", "--out", Path(scratch, "board.html"))
        view = {"viewport": {"width": 1200, "height": 900}, "device_scale_factor": 1.5}
        page = new_page(scheme, **view)
        page.goto(Path(scratch, "board.html").as_uri())
        page.locator("#contract-close_account > summary").click()
        page.screenshot(path=target, full_page=True)


if __name__ == "__main__":
    screenshot(*sys.argv[1:] or [PROJECT / "docs/board.png"])
