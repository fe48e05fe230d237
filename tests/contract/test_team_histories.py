"""Random team histories, against a plain record of who changed what: no false pass, and no false blame."""

import random

import pytest

from drafts import draft, emit, explicit, saved
from support import Folder

SHARED_FILE = "src/shared.txt"
LINES = 40


class Team:
    """Our clone, working on `add_caching` within src/, and a teammate's clone that pushes to main and develop."""

    def __init__(self, path, seed):
        self.random, self.number, self.steps = random.Random(seed), 0, []
        self.theirs = Folder(path / "theirs")
        self.theirs.commit("Start", {SHARED_FILE: "".join(f"line {n}\n" for n in range(LINES)), "docs/a.md": "a\n"})
        self.theirs.git("branch", "develop")
        self.theirs.git("clone", "--quiet", ".", str(path / "ours"))
        self.ours = Folder(path / "ours")
        self.upstream = self.random.choice(["main", "develop"])
        self.theirs.git("switch", "--quiet", self.upstream)
        self.ours.git("switch", "--quiet", self.upstream)
        self.on_upstream = self.random.random() < 0.2
        if not self.on_upstream:
            self.ours.git("switch", "--quiet", "--create", "feature")
            if self.random.random() < 0.5:
                self.ours.commit("Earlier work", {self.new("docs"): "earlier\n", self.new("src"): "earlier\n"})
        self.work, self.second_contract = set(), False
        # The check fails before the work and passes ever after, so that only the files decide.
        emit(self.ours, draft(constraints=[explicit(check="test -f ../begun")], scope={"allow": ["src/"]}))
        self.ours.json("verify", "add_caching", "--before")
        (path / "begun").touch()

    def new(self, folder):
        self.number += 1
        return f"{folder}/{self.number}.txt"

    def edit_shared_file(self, folder, line):
        self.number += 1
        lines = folder.read(SHARED_FILE).splitlines(keepends=True)
        folder.write({SHARED_FILE: "".join([*lines[:line], f"edit {self.number}\n", *lines[line + 1 :]])})

    def commit(self):
        if self.ours.git("status", "--porcelain"):
            self.number += 1
            self.ours.commit(f"Our step {self.number}")

    def edit(self):
        if self.random.random() < 0.3:
            self.edit_shared_file(self.ours, 0)
            self.work.add(SHARED_FILE)
        else:
            path = self.new("src" if self.random.random() < 0.7 else "docs")
            self.ours.write({path: path})
            self.work.add(path)

    def undo(self):
        for path in sorted(self.work - {SHARED_FILE})[:1]:
            (self.ours.path / path).unlink()
            self.work.remove(path)

    def work_on_a_second_contract(self):
        if not self.second_contract:
            emit(self.ours, draft(intent="lib", objects=["lib"], scope={"allow": ["lib/"]}))
        self.second_contract = True
        self.ours.write({self.new("lib"): "theirs"})

    def teammate_commits(self, may_edit_shared_file=True):
        if may_edit_shared_file and self.random.random() < 0.4:
            self.edit_shared_file(self.theirs, LINES - 1)
        path = self.new(self.random.choice(["src", "docs"]))
        self.theirs.write({path: path}).git("add", "--all")
        author = self.random.choice(["test <test@example.com>", "mate <mate@example.com>"])
        self.theirs.git("commit", "--quiet", f"--author={author}", "--message", f"Their {path}")
        self.commit()
        self.ours.git("fetch", "--quiet")

    def merge(self):
        self.teammate_commits()
        self.ours.git("merge", "--quiet", "--no-edit", f"origin/{self.upstream}")

    def rebase(self):
        self.teammate_commits()
        self.ours.git("rebase", "--quiet", f"origin/{self.upstream}")

    def cherry_pick_theirs(self):
        self.teammate_commits(may_edit_shared_file=False)
        self.ours.git("cherry-pick", f"origin/{self.upstream}")

    def squash(self):
        self.commit()
        self.ours.git("reset", "--quiet", "--soft", self.ours.git("merge-base", "HEAD", f"origin/{self.upstream}"))
        self.commit()

    def branch_off(self):
        self.ours.git("switch", "--quiet", "--create", self.new("topic"))
        self.on_upstream = False

    def cherry_pick_ours_onto_a_new_branch(self):
        self.teammate_commits()
        upstream = f"origin/{self.upstream}"
        ours = self.ours.git(
            "rev-list", "--reverse", "--no-merges", "--cherry-pick", "--right-only", f"{upstream}...HEAD"
        )
        if ours:
            self.ours.git("switch", "--quiet", "--no-track", "--create", self.new("topic"), upstream)
            self.ours.git("cherry-pick", "--keep-redundant-commits", *ours.split())
            self.on_upstream = False

    def get_merged(self):
        self.commit()
        self.theirs.git("pull", "--quiet", "--no-rebase", "--no-edit", str(self.ours.path), "HEAD")
        self.merge()

    def play(self):
        moves = [self.edit] * 4 + [self.commit, self.merge, self.rebase] * 2
        moves += [self.undo, self.work_on_a_second_contract, self.cherry_pick_theirs, self.squash, self.branch_off]
        moves += [self.cherry_pick_ours_onto_a_new_branch, self.get_merged]
        for move in self.random.choices(moves, k=self.random.randint(2, 8)):
            self.steps.append(move.__name__)
            move()


def judged(team):
    """Plays a history and holds `verify` to the record. Returns whether it could tell whose each file was."""
    team.play()
    outcome = team.ours.run("verify", "add_caching", "--json")
    problems = {problem["code"]: set(problem["where"].split(", ")) for problem in outcome.json["problems"]}
    outside = {path for path in team.work if not path.startswith("src/")}
    delivered = set(saved(team.ours)["verification"].get("delivered", ()))
    assert delivered <= team.work, team.steps
    assert problems.get("out_of_scope", set()) <= outside, team.steps
    if "unknown_owner" in problems:
        return False
    assert problems.get("out_of_scope", set()) == outside, team.steps
    assert (outcome.code == 0) == (bool(team.work) and not outside), team.steps
    return True


@pytest.mark.parametrize("seeds", [range(8), range(8, 16)])
def test_no_false_pass_and_no_false_blame(tmp_path, seeds):
    told = [judged(Team(tmp_path / str(seed), seed)) for seed in seeds]
    assert sum(told) >= len(told) - 2  # Asking for --base is honest, but must stay the exception.
