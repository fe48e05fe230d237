"""Implementations, configuration, tests, history, decisions and records."""

import time

import pytest

from intent_router.probe import absence
from intent_router.probe.code_lines import is_value

CACHE = {
    "src/cache.ts": "// Shared.\nexport const DEFAULT_TTL = 300;\n\n\nexport function cached(key) {}\n",
    "src/products.ts": 'import { cached } from "./cache";\n\nexport const list = () => cached("products");\n',
    "src/users.ts": "export const listUsers = (limit) => db.users.slice(0, limit);\n",
}
QUEUE = {
    "orders.csv": "\ufeffOrders, March\r\n\r\norder_id;item;card_number\r\nA/17;kettle;41111111\r\nA/18;mug;\r\n",
    "tickets.jsonl": '{"id": "T-501", "order": "A/17", "subject": "Kettle arrived damaged"}\n\n{"id": "T-502"}\n',
    "customers/c 9.json": '{"id": "c 9", "complaint": "T-501"}',
    "policies/refund policy.md": "# Refunds\n\n## Late parcels\n\nWait a week.\n\n"
    "## Damaged items\n\nReplace them,\nor pay back.\n",
}


def cited(findings):
    return {found.evidence: found for found in findings}


@pytest.mark.parametrize(
    "request_text", ["add caching to the user list", "사용자 목록에 캐시 추가", "给用户列表添加缓存"]
)
def test_the_existing_cache_is_found_with_its_users_and_its_default(folder, look, request_text):
    folder.write(CACHE)
    found = cited(look("implementations", request_text))
    assert found["src/cache.ts:5"].note == "used by src/products.ts"
    assert found["src/cache.ts:2"].excerpt == "export const DEFAULT_TTL = 300;"
    assert found["src/products.ts:3"].note.startswith("a use")


def test_a_file_that_is_imported_everywhere_names_a_few_users(folder, look):
    folder.write(CACHE | {f"src/page{number:03}.ts": CACHE["src/products.ts"] for number in range(160)})
    note = look("implementations", "add caching")[0].note
    assert note == "used by src/page000.ts, among others"


def test_what_is_not_there_is_said_and_a_limit_is_not_taken_for_a_limiter(folder, look):
    folder.write(CACHE)
    assert look("implementations", "add rate limiting")[0].evidence == "none:rate-limit,throttl,limiter,slowapi"
    assert "none:blockchain" in cited(look("implementations", "users shouldn't be oddly stored on a blockchain"))


@pytest.mark.parametrize("path", ["README.md", "src/client.js", "docs/rateLimit.png"])
def test_no_absence_is_claimed_where_emit_would_find_the_word(folder, look, path):
    folder.write(CACHE | {path: b"\0" if path.endswith("png") else "// @generated\n// TODO: API_RATE_LIMIT\n"})
    assert not [found for found in look("implementations", "add rate limiting") if found.evidence.startswith("none:")]


def test_deleting_is_not_taken_for_soft_deletion(folder, look):
    folder.write({"src/delete.ts": "export function deleteUser() {}\n"})
    assert look("implementations", "add soft delete")[0].evidence.startswith("none:soft-delet,deleted_at,")
    folder.write({"src/order.ts": "export const live = (order) => !order.deletedAt;\n"})
    assert look("implementations", "add soft delete")[0].evidence == "src/order.ts:1"


def test_an_absence_ends_as_soon_as_the_thing_is_written(folder, look):
    folder.write(CACHE)
    assert look("implementations", "add rate limiting")[0].evidence.startswith("none:")
    folder.write({"src/guard.ts": "export class RateLimiter {}\n"})
    assert look("implementations", "add rate limiting")[0].evidence == "src/guard.ts:1"


def test_an_absence_says_what_went_unread(folder, look):
    folder.write(CACHE | {"notes.txt": "a rate limit\n".encode("utf-16")})
    assert "unchecked: the search could not read notes.txt" in look("implementations", "add rate limiting")[0].excerpt


def test_an_absence_is_proved_once(folder, look, monkeypatch):
    folder.write(CACHE)
    first = look("implementations", "add rate limiting")
    monkeypatch.setattr(absence, "first_hits", lambda *_: pytest.fail("searched again"))
    assert look("implementations", "add rate limiting") == first


@pytest.mark.parametrize("path", ["README.md", "src/client.js", "logo.svg", "vendor/linked.txt"])
def test_a_saved_absence_ends_with_an_edit_to_any_file_that_is_searched(folder, look, path):
    folder.write(CACHE | {"vendor/linked.txt": "nothing\n", path: "// @generated\n"})
    (folder.path / "link.txt").symlink_to("vendor/linked.txt")
    time.sleep(0.03)  # A file that has only just changed is never trusted to be the same.
    assert look("implementations", "add rate limiting")[0].evidence.startswith("none:")
    folder.write({path: "// @generated\n// TODO: API_RATE_LIMIT\n"})
    assert not [found for found in look("implementations", "add rate limiting") if found.evidence.startswith("none:")]


def test_a_request_about_an_amount_finds_the_number(folder, look):
    filler = "".join(f"  def story_title_{name}\n    story.title\n  end\n" for name in "abcdefgh")
    folder.write({"app/story.rb": f"class Story\n{filler}  TITLE_MAX_LENGTH = 150\nend\n"})
    assert (
        cited(look("implementations", "allow longer story titles"))["app/story.rb:26"].excerpt
        == "TITLE_MAX_LENGTH = 150"
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("if len(password) < 6 {", True),
        ("expiresIn: '60d',", True),
        ("limit = 20 if wide else 10", True),
        ('raise Error("gateway timeout (504 status code)")', False),
        ("# MAX_SIZE = 30", False),
        ("total = price * 12", False),
    ],
)
def test_what_counts_as_a_value(line, expected):
    assert is_value(line) is expected


def test_a_stack_trace_leads_to_its_line(folder, look):
    folder.write({"shop/tax.py": "def rate(region):\n    table = load()\n    return table[region]\n"})
    trace = 'Traceback (most recent call last):\n  File "/srv/shop/tax.py", line 3, in rate\nKeyError: 7'
    assert look("implementations", trace)[0].evidence == "shop/tax.py:3"


def test_a_stale_stack_trace_gives_only_lines_that_exist(folder):
    folder.write({"shop/tax.py": "def rate(region):\n    table = load()\n    return table[region]\n"})
    trace = 'Traceback (most recent call last):\n  File "/srv/shop/tax.py", line 300, in rate\nKeyError: 7'
    pointers = [finding["evidence"] for finding in folder.json("probe", trace)["findings"]]
    assert pointers[0] == "shop/tax.py:1"
    assert set(pointers) <= {f"shop/tax.py:{line}" for line in (1, 2, 3)}


def test_settings_templates_and_migrations(folder, look):
    folder.write(
        {
            ".env.example": "PORT=3000\nCACHE_TTL=60\n",
            "config/app.yml": "name: shop\ncache:\n  store: disk\n  size: 10\nport: 1\n",
            "app/views/settings/cache.html": "<p>cache</p>\n",
            "db/migrations/9_users.sql": "CREATE TABLE users (id int);\n",
            "db/migrations/10_orders.sql": "-- orders\nCREATE TABLE orders (id int);\n",
        }
    )
    assert {evidence: found.note for evidence, found in cited(look("config", "cache users")).items()} == {
        ".env.example:2": "",
        "config/app.yml:2": "holds store: disk, size: 10",
        "db/migrations/9_users.sql:1": "migration",
        "db/migrations/10_orders.sql:2": "the latest of 2 migrations",
    }


def test_alembic_s_latest_migration_is_told_by_its_date(folder, look):
    for name, day in (("f99_first", "2023-11-24"), ("1a2_second", "2024-07-31")):
        folder.write({f"alembic/versions/{name}.py": f'"""\nCreate Date: {day} 10:00:00\n"""\nop.add_column("t", c)\n'})
    assert look("config", "add a column")[-1].evidence == "alembic/versions/1a2_second.py:4"


def test_the_data_model_of_a_request_s_noun_is_shown(folder, look):
    folder.write({f"app/delete_user_{name}.py": "def delete_user(): ...\n" for name in "abcdefghijk"})
    folder.write({"app/models.py": "class Item: ...\n\n\nclass User: ...\n"})
    assert "app/models.py:4" in cited(look("implementations", "deleting users should ask first"))


def test_the_test_command_the_covering_test_and_the_ci_step(folder, look):
    folder.write(
        CACHE
        | {
            "Makefile": "build:\n\ttsc\ntest: build\n\tnode --test\n",
            "tests/cache.test.ts": 'import { cached } from "../src/cache";\n\nit("caches a key once", () => {});\n',
            ".github/workflows/ci.yml": "jobs:\n  test:\n    steps:\n      - name: make test\n      - run: make test\n",
        }
    )
    assert [(found.evidence, found.note) for found in look("tests", "add caching")] == [
        ("Makefile:3", "runs the tests: make test"),
        ("tests/cache.test.ts:3", ""),
        (".github/workflows/ci.yml:5", "CI runs this"),
    ]


def test_a_revert_comes_first_with_its_reason(folder, look):
    folder.commit("Start", CACHE)
    tried = folder.commit("Cache users in memory", {"src/users.ts": "const cache = {};\n"})
    undone = folder.commit(
        f'Revert "Cache users in memory"\n\nThis reverts commit {tried}.\n\nIt served stale data.', CACHE
    )
    folder.commit("Cache the user list's cache keys", {"src/keys.ts": "x\n"})
    in_body = folder.commit("Tidy up\n\nThe cache needs no lock.", {"notes.txt": "x\n"})
    folder.commit("Revert the new logo", {"logo.txt": "x\n"})
    findings = look("history", "add caching to users")
    assert undone.startswith(findings[0].evidence.removeprefix("git:"))
    assert "; It served stale data.; changed src/users.ts" in findings[0].note
    assert f"git:{in_body[:7]}" in cited(findings)
    assert "Revert the new logo" not in [found.excerpt for found in findings]


def test_files_that_change_together(folder, look):
    folder.commit("Start", {"README.md": "x\n"})
    for number in range(3):
        folder.commit(f"Step {number}", {"src/invoice.py": f"invoice = {number}\n", "sql/report.sql": f"{number}\n"})
    notes = " ".join(found.note for found in look("history", "round invoices"))
    assert "src/invoice.py changes together with sql/report.sql (3 of 3)" in notes


@pytest.mark.parametrize(
    "path", ["AGENTS.md", "CLAUDE.md", "CONTRIBUTING.md", "CONTRIBUTING", ".claude/memory/notes.md"]
)
def test_a_written_rule_on_the_subject(folder, look, path):
    folder.write(CACHE | {path: "# Rules\n\nUse tabs.\n\nNever cache personal data.\n"})
    assert look("decisions", "add caching")[0][:2] == (f"{path}:5", "Never cache personal data.")


def test_a_status_in_a_table_goes_with_every_quoted_line(folder, look):
    adr = "| Status | Date |\n|---|---|\n| Superseded by 4 | 2021 |\n\n## Decision\n\nUse cookies.\n\nSessions.\n"
    folder.write({"docs/adr/0003-state.md": adr})
    findings = look("decisions", "sessions")
    assert [found.note for found in findings] == ["status: Superseded by 4"] * 2


def test_an_adr_gives_its_decision_and_its_status(folder, look):
    adr = "# 4. Caching\n\n## Status\n\nSuperseded by 7\n\n## Decision\n\nKeep it in each process.\n"
    folder.write({"docs/adr/0004-caching.md": adr, "docs/adr/0005-fonts.md": "# Fonts\n"})
    findings = look("decisions", "add caching")
    assert findings[0][:3] == ("docs/adr/0004-caching.md:9", "Keep it in each process.", "status: Superseded by 7")
    assert not [found for found in findings if "fonts" in found.evidence]


@pytest.mark.parametrize("request_text", ["handle ticket T-501.", "ticket #501", "t-501 처리해줘"])
def test_a_named_record_brings_its_links_and_its_policy(folder, look, request_text):
    folder.write(QUEUE)
    found = cited(look("records", request_text))
    assert list(found)[:3] == ["record:tickets/T-501", "record:customers/c%209", "record:orders/A%2F17"]
    assert found["record:orders/A%2F17"].excerpt == "item: kettle; card_number: [redacted]"
    assert found["doc:refund%20policy#damaged-items"].excerpt == "Replace them, or pay back."
    assert "record:tickets/T-502" not in found


@pytest.mark.parametrize("newline", ["\n", "\r"])
def test_a_table_s_own_id_is_told_from_the_ones_it_refers_to(folder, look, newline):
    folder.write({"orders.csv": newline.join(["customer_id,order_id", "CUS-2,ORD-7", ""])})
    assert list(cited(look("records", "cancel ORD-7"))) == ["record:orders/ORD-7"]


def test_a_broken_record_file_is_a_failure_and_the_documents_still_answer(folder):
    result = folder.write(QUEUE | {"tickets.jsonl": '{"id": "T-501", "subject": "damaged\n'}).json(
        "probe", "damaged T-501"
    )
    assert [failure["surface"] for failure in result["failed"]] == ["records"]
    assert "doc:refund%20policy#damaged-items" in [found["evidence"] for found in result["findings"]]
