"""Tables of cases for scopes, gates and the interface."""

import pytest

from intent_router.contract.model import Scope
from intent_router.plan import scopes
from intent_router.plan.browser import touches_interface
from intent_router.plan.drafting.gates import gates_of
from intent_router.plan.model import Task


def scoped(*scope):
    return Task("T1", type="implement", scope=scope)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("src/a.ts", "./src/a.ts", True),
        ("src", "src/routes/users.ts", True),
        ("src/routes/", "src\\routes\\users.ts", True),
        ("README.md", "readme.md", True),
        (".", "docs/a.md", True),
        ("src/**", "src/a/b.ts", True),
        ("src/*.ts", "src/user*", True),
        ("*.md", "docs/guide.md", True),
        ("**/*.yml", ".github", True),
        ("src/**/*.css", "src/v1.2/", True),
        ("app/[id]/page.tsx", "app/[id]/*.tsx", True),
        ("app/[id]/page.tsx", "app/i/page.tsx", False),
        ("src/auth", "src/authz", False),
        ("src/*.ts", "src/*.css", False),
        ("src/**/*.css", "src/a/b.ts", False),
        ("src/**", "tests/**", False),
        ("README.md", "docs/README.md", False),
    ],
)
def test_overlap(one, other, expected):
    assert scopes.overlap(scoped(one), scoped(other)) == scopes.overlap(scoped(other), scoped(one)) == expected


@pytest.mark.parametrize(
    ("entry", "path", "expected"),
    [
        ("src", "src/a/b.py", True),
        ("src/", "lib/src/b.py", False),
        (".", "a/b.py", True),
        ("*.md", "docs/a.md", True),
        ("app/[id]", "app/[id]/page.tsx", True),
        ("app/[id]", "app/i/page.tsx", False),
        ("#notes", "#notes/a", True),
    ],
)
def test_what_a_scope_holds(entry, path, expected):
    assert scopes.holds([entry], path) == expected


@pytest.mark.parametrize(
    ("entry", "allow", "deny", "inside"),
    [
        ("src/routes", ["src/routes/"], [], True),
        ("src/", ["src/**"], ["src/auth/"], True),
        ("src/*.ts", ["*.ts"], [], True),
        ("src/**/*.ts", ["src/"], [], True),
        ("CHANGELOG.md", ["src/"], [], True),
        ("src/", ["src/routes/"], [], False),
        ("src/**/*.ts", ["src/routes/"], [], False),
        ("**", ["src/"], [], False),
        ("src/auth", [], ["src/auth/"], False),
        ("src/auth/*.ts", ["src/"], ["src/auth/**"], False),
    ],
)
def test_within_the_contract(entry, allow, deny, inside):
    assert scopes.outside(scoped(entry), Scope(tuple(allow), tuple(deny)), ["CHANGELOG.md"]) == [entry] * (not inside)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"title": "Run the database migration"}, True),
        ({"title": "Deploy to staging"}, True),
        ({"title": "Delete the legacy sessions"}, True),
        ({"title": "Back up and drop the old index"}, True),
        ({"title": "Remove the unused modules"}, True),
        ({"title": "删除旧的用户表"}, True),
        ({"title": "운영 서버에 배포"}, True),
        ({"title": "Add the column", "scope": ("db/migrations/",)}, True),
        ({"title": "Finish", "acceptance": "npm run db:migrate && npm test"}, True),
        ({"title": "Finish", "acceptance": "rm -rf src && make"}, True),
        ({"title": "Finish", "acceptance": "git reset --hard HEAD~3"}, True),
        ({"title": "Tidy up", "description": "DROP TABLE users in production"}, True),
        ({"title": "Add a delete button"}, False),
        ({"title": "DELETE /api/users invalidates the entry"}, False),
        ({"title": "Invalidate the cache on update and delete"}, False),
        ({"title": "添加删除按钮"}, False),
        ({"title": "Document the deployment"}, False),
        ({"title": "Find out why the deploy fails", "type": "research"}, False),
        ({"title": "Build", "acceptance": "rm -rf dist && test -f deploy.md"}, False),
    ],
)
def test_destructive_steps(keys, expected):
    assert ("destructive" in gates_of(Task("T1", **{"type": "implement"} | keys))) == expected


@pytest.mark.parametrize("entry", ["src/Login.tsx", "web/components/", "app.css", "src/pages/login.ts", "a/b.vue"])
def test_the_interface(entry):
    assert touches_interface(scoped(entry))


@pytest.mark.parametrize("entry", ["src/routes/users.ts", "src/Login.test.tsx", "pages/api/me.ts", "docs/pages/a.md"])
def test_not_the_interface(entry):
    assert not touches_interface(scoped(entry))
