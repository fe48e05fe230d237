"""One pass through every released command. Run with a release's launcher, it records what that release did:

PYTHONPATH=scripts python tests/journey.py PATH/TO/RELEASE/scripts/intent.py > tests/releases/COMMIT.json
"""

import json
import sys
import tempfile
from pathlib import Path

from drafts import FILES, ask, draft, explicit, inferred, probed
from planning import dag, task
from support import Folder

START = FILES | {
    "package.json": '{"dependencies": {"express": "5"}}',
    ".claude/agents/cache-expert.md": "---\nname: cache-expert\ndescription: Adds Redis caching to an API.\n---\n",
    ".intent/config.yaml": "contract: {ask_budget: 3}\nagent_detector: {banner: on_change}\n",
    ".intent/agent-triggers.yaml": "agents: {cache-expert: {keywords: [caching], file_patterns: ['src/**']}}\n",
}
CACHING = draft(
    constraints=[probed(closes="expiry"), inferred(), explicit("reads are cached", check="grep -q cached src/T1.py")],
    unknown=[ask()],
    scope={"allow": ["src/"]},
)
VERDICTS = "results:\n" + "".join(
    f"- {{constraint: {id}, verdict: met, pointer: 'src/T1.py:1', quote: cached}}\n" for id in ("c1", "c2", "c4")
)


def key_paths(value, above=""):
    """Such as `results[].verdict`."""
    if isinstance(value, list):
        return {path for item in value for path in key_paths(item, f"{above}[]")}
    if not isinstance(value, dict):
        return set()
    return {path for key, item in value.items() for path in (f"{above}.{key}", *key_paths(item, f"{above}.{key}"))}


def travel(work, launcher=None):
    """The exit code and the JSON keys of each command."""
    seen = {}

    def run(*args, stdin=""):
        text = stdin if isinstance(stdin, str) else json.dumps(stdin)
        outcome = work.run(*args, "--json", stdin=text, launcher=launcher)
        seen[f"{len(seen) + 1} {' '.join(args)}"] = [outcome.code, *sorted(key_paths(outcome.json))]

    work.commit("start", START)
    run("probe", "add caching to the users in src/cache.ts", "--limit", "5", "--budget", "2000")
    run("route", "add Redis caching to src/users.ts")
    run("project", "status")
    run("agents", "list")
    run("emit", "-", stdin=draft(constraints=[probed("src/missing.ts:1")]))
    run("emit", "-", stdin=CACHING)
    run("answer", "add_caching", "A")
    run("verify", "add_caching", "--before")
    run("verify", "add_caching", "--dry-run")
    run("plan", "new", "add_caching", "-", stdin=dag(task("T1")))
    run("plan", "start", "add_caching", "T1")
    run("plan", "brief", "add_caching", "T1")
    work.write({"src/T1.py": "cached = True\n"})
    run("plan", "done", "add_caching", "T1", "--summary", "built")
    run("plan", "show", "add_caching", "--mermaid")
    run("verify", "add_caching", "-", stdin=VERDICTS)
    run("check", "--base", "HEAD", "--run")
    work.commit("cache")
    run("emit", "-", stdin=draft(intent="purge", request="purge old rows", unknown=[ask("rows"), ask("logs")]))
    run("answer", "purge", "--delegate")
    run("close", "purge", "--why", "not now")
    run("emit", "-", "--redo", stdin=draft(intent="purge", request="purge old rows", unknown=[ask("when")]))
    run("emit", "-", "--unattended", stdin=draft(intent="export", request="add an export", unknown=[ask("format")]))
    run("list", "--all")
    run("show", "add_caching")
    for version in ("0.1", "0.2"):
        run("show", "add_caching", "--spec-version", version)
    run("validate", ".intent/purge.intent.yaml")
    run("board")
    return seen


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        work = Folder(Path(scratch))
        commands = travel(work, sys.argv[1])
        names = work.git("ls-files", "--cached", "--others", "--exclude-standard").splitlines()
        files = {name: work.read(name).splitlines() for name in names if name not in START}
    print(
        json.dumps(
            {"commands": {name: " ".join(map(str, keys)) for name, keys in commands.items()}, "files": files}, indent=1
        )
    )
