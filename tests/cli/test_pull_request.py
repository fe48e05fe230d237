"""`show --pr`: a description that a reviewer can read without knowing this tool."""

import re

import pytest

from drafts import FILES, amendment, ask, draft, emit, explicit, inferred

TICKET = """Cache users
- [ ] `GET /users` is cached
- [ ] Entries expire soon
- [ ] It survives a Redis outage
- [ ] Add a <b>dashboard</b>
"""
VERDICTS = """results:
- {constraint: [c2, c5, c6], verdict: met, pointer: 'src/users.ts:3', quote: cached}
- {constraint: c3, verdict: not_checkable, note: needs a Redis that fails}
"""
OUR_WORDS = r"\b(ROUTE|ASK|HALT|unknowns?|contract|constraint|intent|probed|inferred|explicit|verdict|c\d+)\b"


@pytest.fixture
def shop(folder):
    folder.commit("start", FILES)
    return folder


def described(shop):
    text = shop.json("show", "add_caching", "--pr")["description"]
    assert not re.search(OUR_WORDS, text)
    return text


def test_finished_work(shop):
    old = shop.json("decide", "entries never expire")["id"]
    questions = [ask("expiry", about="expire soon")]
    emit(
        shop, draft(request="Cache users", ticket=TICKET, ticket_ref="#12", constraints=[inferred()], unknown=questions)
    )
    shop.json("answer", "add_caching", "after 60 s", "--because", "prices change", "--replaces", old)
    check = {"id": "c1", "check": "grep -q cached src/users.ts"}
    emit(shop, amendment(constraints=[check], set_aside=[{"id": "c4", "reason": "its own ticket"}]))
    shop.json("verify", "add_caching", "--before")
    shop.write({"src/users.ts": FILES["src/users.ts"] + "cached(users, 60);\n"})
    shop.json("verify", "add_caching", "-", stdin=VERDICTS)
    by_reading = "— see `src/users.ts:3`; checked by reading only"
    assert described(shop).split("\n\n") == [
        "Cache users",
        "Closes #12",
        "## Requirements",
        "- [x] `GET /users` is cached — `grep -q cached src/users.ts` passes, and did not before\n"
        f"- [x] Entries expire soon {by_reading}\n"
        "- [ ] It survives a Redis outage",
        "## Decided by the author",
        f"- [x] What of expiry? **after 60 s** (reason: prices change) {by_reading}",
        "## Assumed",
        f"- [x] keys hold the id {by_reading}",
        "## Not verified",
        "- Not checked: It survives a Redis outage (needs a Redis that fails)",
        "## Left out or changed on the way",
        "- Left out: Add a &lt;b&gt;dashboard&lt;/b&gt; (its own ticket)",
        "## Earlier decisions replaced",
        "- entries never expire → after 60 s",
        "## Files",
        "- `src/users.ts`",
    ]

    shop.write({"src/users.ts": "rewritten\n"})
    assert "Edited after the checks ran: `src/users.ts`" in described(shop)


def test_unfinished_work_closes_no_ticket(shop):
    emit(shop, draft(ticket=TICKET, ticket_ref="12", unknown=[ask("expiry", about="expire soon")]))
    text = described(shop)
    assert all(part in text for part in ("Part of #12", "Still to decide: What of expiry?", "None of this has been"))
    assert "[x]" not in text


def test_a_failure_and_a_loosening_are_shown(shop):
    emit(shop, draft(constraints=[explicit("reads are cached", check="grep -q cached src/users.ts"), explicit("fast")]))
    emit(shop, amendment(constraints=[{"id": "c2", "text": "fast enough"}]))
    shop.write({"src/new.ts": "x\n"})
    shop.run("verify", "add_caching")
    text = described(shop)
    for part in (
        "last check of this work failed",
        "Not met: reads are cached",
        "Not checked: fast enough",
        "was: fast",
    ):
        assert part in text
