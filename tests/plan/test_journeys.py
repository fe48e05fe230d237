"""Whole pieces of work on the user API, through the real command. They need no Node."""

import json
import os
import re
import shlex

import pytest

from fixtures.build import build
from planning import dag, task
from support import PROJECT, Folder

USERS = "src/routes/users.ts"
CONTRACT = """
request: 'add caching to the user API'
intent: add_caching
objects: ['GET /api/users/:id']
constraints:
  - source: probed
    text: 'use the shared cache helper'
    evidence: src/cache.ts:34
    quote: 'export async function cached'
    check: 'grep -q "cached(" src/routes/users.ts'
  - source: inferred
    text: 'an update invalidates the entry'
    evidence: user:request
  - source: inferred
    text: 'entries expire after the shared default'
    evidence: user:request
    closes: expiry
scope:
  allow: [src/, tests/, README.md]
"""


@pytest.fixture
def api(folder):
    api = Folder(build("user-api", folder.path))
    assert api.json("emit", "-", stdin=CONTRACT)["decision"]["state"] == "ROUTE"
    return api


def edit(api, old, new):
    assert old in api.read(USERS)
    api.write({USERS: api.read(USERS).replace(old, new, 1)})


def cache_reads(api):
    edit(api, "import { db }", 'import { cached, DEFAULT_TTL, invalidate } from "../cache.js";\nimport { db }')
    lookup = "db.findUser(req.params.id)"
    edit(api, lookup, f"cached(`user:${{req.params.id}}`, {{ ttl: DEFAULT_TTL }}, () => {lookup})")


def invalidate_writes(api):
    edit(api, "db.saveUser(renamed);", "db.saveUser(renamed);\n  await invalidate(`user:${user.id}`);")
    edit(api, "ttl: DEFAULT_TTL", "ttl: 60")


def test_a_feature_goes_from_request_to_verified_contract(api):
    def plan(action, *args, **options):
        return api.json("plan", action, "add_caching", *args, **options)

    reads = task("T1", scope=[USERS], acceptance=f'grep -q "cached(" {USERS}', covers=["c1"])
    tests = task(
        "T2", type="test", scope=["tests/"], acceptance="grep invalidates tests/caching.test.ts 2>&1 | tail -3"
    )
    writes = task("T3", "T1", "T2", scope=[USERS], acceptance=f'grep -q "invalidate(" {USERS}', covers=["c2", "c3"])
    made = plan("new", "-", stdin=dag(reads, tests, writes))
    assert (made["ready"], made["level"], made["uncovered"]) == (["T1", "T2"], 2, [])

    # Two tasks side by side, one of which fails at first.
    plan("start", "T1")
    assert [state["status"] for state in plan("start", "T2")["tasks"].values()] == ["running", "running", "pending"]
    cache_reads(api)
    plan("done", "T1", "--summary", "the key is user:ID")
    failed = api.run("plan", "done", "add_caching", "T2", "--summary", "all written")
    assert (failed.code, "No such file" in failed.out, failed.err.startswith("$ grep")) == (1, True, True)
    plan("retry", "T2")
    plan("start", "T2")
    api.write({"tests/caching.test.ts": 'test("a write invalidates the entry");\n'})
    assert plan("done", "T2", "--summary", "written")["needs_approval"] == ["T3"]

    # At the gate, the user changes their mind.
    assert api.run("plan", "start", "add_caching", "T3").code == 1
    api.json("answer", "add_caching", "entries expire after 60 seconds", "--field", "c3")
    assert "contract changed" in api.run("probe", "continue").out
    shorter = writes | {"acceptance": f'grep -q "ttl: 60" {USERS}', "blocked_by": []}
    assert plan("replace", "-", stdin=dag(shorter))["contract_changes"] == []
    plan("approve", "T3")
    plan("start", "T3")
    brief = plan("brief", "T3")["brief"]
    assert "60 seconds" in brief
    assert "the key is user:ID" in brief
    invalidate_writes(api)
    assert "intent verify add_caching" in plan("done", "T3", "--summary", "writes invalidate")["next"]

    seen = {"c2": (30, "await invalidate("), "c3": (19, "ttl: 60")}
    results = [{"constraint": c, "verdict": "met", "pointer": f"{USERS}:{n}", "quote": q} for c, (n, q) in seen.items()]
    assert api.json("verify", "add_caching", "-", stdin=json.dumps({"results": results}))["status"] == "verified"


@pytest.mark.skipif(os.name == "nt", reason="the page's commands are for a POSIX shell")
def test_every_command_on_the_skills_page_runs(api, home):
    page = (PROJECT / "references/planning.md").read_text("utf-8")
    blocks = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    resume, draft, claim, report, again, approve, replace, append, cancel, show = blocks
    api.write(dict(re.findall(r"```yaml (\S+)\n(.*?)```", page, re.DOTALL)))
    # `npm` stands in for the project's own tools, which are not what is tested here.
    (home.write({"bin/npm": "#!/bin/sh\n"}).path / "bin/npm").chmod(0o755)
    env = {"PATH": f"{home.path / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    def run(block, expected=0):
        outcomes = [api.run(*shlex.split(line)[1:], env=env) for line in block.splitlines()]
        assert [outcome.code for outcome in outcomes] == [0] * (len(outcomes) - 1) + [expected], outcomes
        return "".join(outcome.out for outcome in outcomes)

    run(draft)
    assert run(claim).count("[intent brief]") == 2
    cache_reads(api)
    assert "T1 is done" in run(report, expected=1)
    api.write({"tests/caching.test.ts": "// a write invalidates the entry\n"})
    assert "needs approval: T3" in run(again)
    assert "ready: T3" in run(approve)
    assert "<- T1, T2" in run(replace + append)
    run(cancel)
    assert "T4 Describe the expiry in the README [cancelled]" in run(show)
    assert "plan approve add_caching T3" in run(resume)
