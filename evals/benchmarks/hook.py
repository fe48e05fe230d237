"""Time the warm hook against Python's own start.

python evals/benchmarks/hook.py CATALOGUE.jsonl    prompts, with a whole catalogue installed
python evals/benchmarks/hook.py                    reads and edits, among 2,000 decisions
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

PROJECT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(PROJECT / "scripts"), str(PROJECT / "evals")]

from benchmarks.decisions import write_rules  # noqa: E402
from benchmarks.route_data import empty_home, read_records, write_entries  # noqa: E402
from intent_router.contract.drift.pins import make_pin  # noqa: E402

PROMPT_TARGET, TOOL_TARGET = 2.5, 2.0
DECISIONS = 2000
EMPTY = [sys.executable, "-c", "pass"]
BASELINE = [sys.executable, "-c", "import json, re"]
HOOK = [sys.executable, str(PROJECT / "scripts" / "intent.py"), "hook", "claude-code"]
PROMPTS = {
    "short": "add caching to the user API",
    "files, a refusal": "Fix the null check in src/auth/session.ts and src/api/users.ts, but don't touch the tests",
    "long": "Our checkout page times out when the cart has many items. " * 3
    + "Find the slow query behind the orders endpoint, add an index with a migration, and cover it with a test.",
    "second thought": "Actually, let's write a Dockerfile for the Go service instead",
    "Korean": "파이썬으로 로그인 API 만들어줘",
    "Chinese": "给登录页加上 Google OAuth",
    "thanks": "thanks!",
    "a destructive order": "Now drop the production database",
}


class Run(NamedTuple):
    seconds: float
    cpu: float
    output: bytes


def timed(command: list[str], stdin: str = "") -> Run:
    start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, check=True)
    return Run(time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used, done.stdout)


def hook(root: Path, event: dict[str, Any]) -> Run:
    """In a new conversation each time, so that whatever there is to say is news."""
    return timed(HOOK, json.dumps({"session_id": os.urandom(8).hex(), "cwd": str(root), **event}))


def prompt_events(root: Path, catalogue: Path) -> dict[str, dict[str, Any]]:
    write_entries(root, read_records(catalogue))
    return {name: {"hook_event_name": "UserPromptSubmit", "prompt": prompt} for name, prompt in PROMPTS.items()}


def tool_events(root: Path) -> dict[str, dict[str, Any]]:
    """Half of the decisions govern lines, two in each file of 200, and the others govern a folder each."""
    rules: list[dict[str, object]] = []
    for number in range(DECISIONS // 4):
        path, lines = f"src/part{number}/limits.py", [f"LIMIT_{number}_{n} = {n}" for n in range(1, 201)]
        (root / path).parent.mkdir(parents=True)
        (root / path).write_text("\n".join(lines) + "\n", encoding="utf-8")
        said = f"Limit {number} was agreed with the customer and stays as it is, whatever the load"
        rules += [{"text": said, "lines": [{"at": f"{path}:{n}", "pin": make_pin(lines, n, n)}]} for n in (20, 150)]
        rules += [{"text": said, "applies": [f"{top}/part{number}/**/*.sql"]} for top in ("db", "src")]
    write_rules(root, rules)
    (root / "README.md").write_text("# Limits\n", encoding="utf-8")
    governed = {"file_path": "src/part7/limits.py", "old_string": "LIMIT_7_150 = 150", "new_string": "LIMIT_7_150 = 1"}
    return {
        f"{tool}, {name}": {"hook_event_name": event, "tool_name": tool, "tool_input": arguments}
        for event, tool in (("PostToolUse", "Read"), ("PreToolUse", "Edit"))
        for name, arguments in (("governed", governed), ("not governed", {"file_path": "README.md"}))
    }


def measure(root: Path, events: dict[str, dict[str, Any]], rounds: int) -> float:
    """Gives the worst ratio of CPU times to the baseline."""
    print(f"The first event, with nothing cached: {hook(root, next(iter(events.values()))).cpu:.2f} s")
    answering = {name for name, event in events.items() if hook(root, event).output}
    if not answering:
        sys.exit(
            "The hook answered nothing, so there is nothing to time. Use a Python that has the project's packages."
        )
    print("| event | answered | hook, ms | to `import json, re` | the same in wall time | to `pass` |")
    print("|---" * 6 + "|")
    worst = 0.0
    for name, event in events.items():
        answered = "yes" if name in answering else "no"
        # In turns, so that a busy moment slows them all.
        runs = list(zip(*((timed(EMPTY), timed(BASELINE), hook(root, event)) for _ in range(rounds)), strict=True))
        empty, base, ours = (statistics.median(run.cpu for run in each) for each in runs)
        _, base_wall, wall = (statistics.median(run.seconds for run in each) for each in runs)
        worst = max(worst, ours / base)
        ratios = f"{ours / base:.2f} | {wall / base_wall:.2f} | {ours / empty:.2f}"
        print(f"| {name} | {answered} | {ours * 1000:.0f} | {ratios} |")
    return worst


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("catalogue", type=Path, nargs="?")
    parser.add_argument("--decisions", action="store_true", help="time the prompts among the 2,000 decisions too")
    parser.add_argument("--rounds", type=int, default=30)
    args = parser.parse_args()
    with empty_home(), tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        if args.catalogue:
            if args.decisions:
                tool_events(root)
            return int(measure(root, prompt_events(root, args.catalogue), args.rounds) > PROMPT_TARGET)
        return int(measure(root, tool_events(root), args.rounds) > TOOL_TARGET)


if __name__ == "__main__":
    sys.exit(main())
