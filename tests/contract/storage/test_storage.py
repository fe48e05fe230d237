"""Saved files under damage, rivals and a poor environment."""

import json
import os
import signal
import subprocess
import sys

import pytest

from drafts import FILES, SAVED, amendment, ask, draft, emit, explicit, probed, refusal, refused, saved
from support import PROJECT


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda text: text.replace("objects:", "<<<<<<< HEAD\n=======\n>>>>>>> other\nobjects:"), "merge_conflict"),
        (lambda text: text.replace("'0.3'", "'0.4'") + "later: true\n", "newer_version"),
    ],
)
def test_an_unreadable_contract_is_named_kept_and_hides_no_other(folder, damage, code):
    emit(folder, draft(unknown=[ask()]))
    emit(folder, draft(intent="other"))
    folder.write({SAVED: damage(folder.read(SAVED))})
    listing = folder.json("list")
    assert [row["intent"] for row in listing["contracts"]] == ["other"]
    assert (listing["problems"][0]["code"], listing["problems"][0]["where"].partition(":")[0]) == (code, SAVED)
    assert SAVED in folder.run("list").out
    assert SAVED in folder.run("probe", "add caching").out
    for args in (["show", "add_caching"], ["answer", "add_caching", "A"], ["emit", "-"], ["emit", "-", "--redo"]):
        assert refused(folder, *args, stdin=draft(), code=2)[0]["code"] == code


def test_a_copied_contract_is_not_written_over_its_original(folder):
    emit(folder, draft(unknown=[ask()]))
    folder.write({".intent/copy.intent.yaml": folder.read(SAVED)})
    assert refused(folder, "answer", "copy", "A")[0]["code"] == "wrong_name"


def test_twenty_writers_lose_nothing(folder):
    documents = [draft(constraints=[explicit(f"rule {n}")]) for n in range(20)]
    assert folder.run_at_once([(("emit", "-"), json.dumps(document)) for document in documents]) == [0] * 20
    constraints = saved(folder)["constraints"]
    assert {constraint["text"] for constraint in constraints} == {f"rule {n}" for n in range(20)}
    assert [constraint["id"] for constraint in constraints] == [f"c{n}" for n in range(1, 21)]


def run_patched(folder, patch, document):
    """The real command, after a line of set-up in its own process."""
    script = f"import os, sys; sys.path.insert(0, {str(PROJECT / 'scripts')!r}); {patch}\n"
    script += "from intent_router.launch import main; sys.exit(main())"
    command = [sys.executable, "-c", script, "emit", "-"]
    return subprocess.run(command, cwd=folder.path, input=json.dumps(document), capture_output=True, text=True)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_kill_in_mid_write_leaves_the_old_file_and_no_lock(folder):
    emit(folder, draft())
    before = folder.read(SAVED)
    killed = run_patched(folder, "os.fsync = lambda _: os.kill(os.getpid(), 9)", amendment(objects=["new"]))
    assert (killed.returncode, folder.read(SAVED)) == (-signal.SIGKILL, before)
    assert list(folder.path.glob(".intent/.*.tmp"))
    assert emit(folder, amendment(objects=["new"]))["objects"] == ["new"]
    assert not list(folder.path.glob(".intent/.*.tmp"))


@pytest.mark.skipif(os.name == "nt", reason="needs resource limits")
def test_a_disk_that_takes_no_write_is_the_environments_failure(folder):
    # Permissions don't stop root, as which CI may run; a limit on file size stops anyone.
    emit(folder, draft())
    before = folder.read(SAVED)
    done = run_patched(
        folder,
        "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (50, 50)); sys.dont_write_bytecode = True",
        amendment(objects=["new"]),
    )
    assert (done.returncode, folder.read(SAVED)) == (3, before)
    assert "can't write" in done.stderr


def test_a_link_or_a_file_in_place_of_the_folder(folder, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (folder.path / ".intent").symlink_to(tmp_path / "elsewhere")
    assert refusal(folder, draft(), code=3)["code"] == "outside_workspace"
    assert list((tmp_path / "elsewhere").iterdir()) == []
    (folder.path / ".intent").unlink()
    folder.write({".intent": "a file"})
    assert refusal(folder, draft(), code=3)["code"] == "unwritable"


def test_without_git_a_commit_is_unchecked_and_the_rest_works(project):
    document = draft(constraints=[probed(), probed("git:#7", None, "history"), probed("none:memcached", None, "none")])
    contract = project.json("emit", "-", stdin=json.dumps(document), env={"PATH": ""})
    assert [constraint.get("unchecked") for constraint in contract["constraints"]] == [None, True, None]
    assert contract["decision"]["state"] == "ROUTE"


def test_a_repository_with_no_commits(folder):
    folder.write(FILES).git("init", "--quiet")
    assert refusal(folder, draft(constraints=[probed("git:abcdef1", None)]))["code"] == "no_such_commit"
    assert emit(folder, draft(constraints=[probed()]))["decision"]["state"] == "ROUTE"
