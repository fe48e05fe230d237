import subprocess
import sys

import pytest

from fixtures.build import HERE, build
from intent_router.workspace.records import records
from support import Folder


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file())
    left_out = {".git", "node_modules", "package-lock.json"}
    return {f.relative_to(root): f.read_bytes() for f in files if left_out.isdisjoint(f.relative_to(root).parts)}


@pytest.mark.parametrize("name", ["user-api", "support-queue"])
def test_a_build_ends_in_the_fixtures_last_state(name, tmp_path):
    assert contents(build(name, tmp_path / "a b")) == contents(HERE / name)


def test_commit_ids_do_not_depend_on_the_users_git_settings(tmp_path, home, monkeypatch):
    plain = Folder(build("user-api", tmp_path / "plain")).git("rev-parse", "HEAD")
    home.write({".gitconfig": "[commit]\ngpgsign = true\n[core]\nautocrlf = true\n"})
    monkeypatch.setenv("GIT_AUTHOR_NAME", "other")
    monkeypatch.setenv("TZ", "Asia/Seoul")
    assert Folder(build("user-api", tmp_path / "other")).git("rev-parse", "HEAD") == plain


def test_the_user_api_has_a_shared_default_and_a_reverted_cache(tmp_path):
    api = Folder(build("user-api", tmp_path / "api"))
    assert "DEFAULT_TTL" in api.read("src/cache.ts").splitlines()[11]
    revert = api.git("log", "--grep=^Revert", "--format=%H")
    assert api.git("rev-parse", f"{revert}~") in api.git("show", "--no-patch", revert)
    assert "usersById" in api.git("show", revert)
    assert api.git("diff", f"{revert}~2", revert) == api.git("status", "--short") == ""


def test_each_ticket_is_about_an_order_of_its_customer(tmp_path):
    queue = Folder(build("support-queue", tmp_path / "queue"))
    tickets, orders, customers = (
        dict(records(name, queue.read(name))) for name in ("tickets.jsonl", "orders.csv", "customers.json")
    )
    assert tickets
    for ticket in tickets.values():
        assert orders[ticket["order_id"]]["customer_id"] == ticket["customer_id"] in customers


def test_the_command_leaves_a_used_folder_alone(folder):
    folder.write({"README.md": "mine"})
    done = subprocess.run([sys.executable, HERE / "build.py", "user-api", folder.path], capture_output=True, text=True)
    assert (done.returncode, folder.read("README.md")) == (2, "mine")
    assert "not empty" in done.stderr
