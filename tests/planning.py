"""A workspace with a routed contract, and short ways to plan in it."""

import json

from support import Folder

CONTRACT = {
    "request": "add an export",
    "intent": "export",
    "objects": ["GET /export"],
    "constraints": [
        {"source": "explicit", "text": "the format is CSV"},
        {"source": "explicit", "text": "only admins may export"},
        {"source": "explicit", "text": "the service is written in Python", "fact": True},
    ],
}


def task(id, *blocked_by, **keys):
    """A task with a scope of its own, which passes once its file is there."""
    usual = {"title": f"Part {id}", "type": "implement", "scope": [f"src/{id}.py"], "agent_role": "developer"}
    return {"id": id, **usual, "blocked_by": list(blocked_by), "acceptance": f"test -f src/{id}.py", **keys}


def dag(*tasks, **keys):
    return json.dumps({"dag": {"project": "export", "tasks": tasks, **keys}})


def fan(width, **keys):
    ids = [f"T{number}" for number in range(1, width + 1)]
    return [*(task(id, **keys) for id in ids), task("END", *ids)]


class Planner(Folder):
    @classmethod
    def routed(cls, path, **contract):
        planner = cls(path)
        planner.commit("start", {"README.md": "# Export\n"})
        planner.emit(**CONTRACT | contract)
        return planner

    def emit(self, *options, **draft):
        outcome = self.run("emit", "-", *options, stdin=json.dumps({"intent": "export", **draft}))
        assert outcome.code == 0, outcome.err

    def attempt(self, action, *args, stdin=""):
        """Any outcome of `plan ACTION export ARGS --json`."""
        outcome = self.run("plan", action, "export", *args, "--json", stdin=stdin)
        assert {"dag", "ready", "tasks"} <= outcome.json.keys()
        return outcome

    def plan(self, action, *args, stdin=""):
        outcome = self.attempt(action, *args, stdin=stdin)
        assert outcome.code == 0, outcome.json["problems"]
        return outcome.json

    def refusal(self, action, *args, stdin=""):
        """The codes of a refusal, which must leave the saved plan as it was."""
        before = self.saved()
        outcome = self.attempt(action, *args, stdin=stdin)
        assert outcome.code == 1, outcome.out
        assert self.saved() == before
        return outcome.codes

    def text(self, action, *args):
        return self.run("plan", action, "export", *args).out

    def new(self, *tasks, **keys):
        return self.plan("new", "-", stdin=dag(*tasks, **keys))

    def deliver(self, id, summary="built"):
        self.plan("start", id)
        self.write({f"src/{id}.py": f"# {id}\n"})
        return self.plan("done", id, "--summary", summary)

    def saved(self):
        path = self.path / ".intent/export.plan.json"
        return path.read_bytes() if path.exists() else None
