"""Time the warm hook against `python -c "import json, re"`, with a whole catalogue installed.

python evals/benchmarks/hook.py CATALOGUE.jsonl [--rounds N]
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
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(PROJECT / "scripts"), str(PROJECT / "evals")]

from benchmarks.route_data import empty_home, read_records, write_entries  # noqa: E402

TARGET = 2.0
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
}


class Run(NamedTuple):
    seconds: float
    cpu: float
    output: bytes


def timed(command: list[str], stdin: str = "") -> Run:
    start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, check=True)
    return Run(time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used, done.stdout)


def hook(root: Path, prompt: str) -> Run:
    """In a new conversation each time, so that the route is news and the whole line is made."""
    event = {"hook_event_name": "UserPromptSubmit", "session_id": os.urandom(8).hex(), "cwd": str(root)}
    run = timed(HOOK, json.dumps(event | {"prompt": prompt}))
    if bool(run.output) == (prompt == PROMPTS["thanks"]):
        sys.exit(f"the hook answered {run.output!r} to {prompt!r}")
    return run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogue", type=Path)
    parser.add_argument("--rounds", type=int, default=30)
    args = parser.parse_args()
    records = read_records(args.catalogue)
    ratios = []
    with empty_home(), tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        write_entries(root, records)
        print(f"{len(records)} entries; the first prompt, cold: {hook(root, PROMPTS['short']).seconds:.2f} s")
        print("| prompt | baseline, ms | hook, ms | ratio | ratio of CPU times |\n|---|---|---|---|---|")
        for name, prompt in PROMPTS.items():
            hook(root, prompt)
            # In turns, so that a busy moment slows both.
            base, ours = zip(*((timed(BASELINE), hook(root, prompt)) for _ in range(args.rounds)), strict=True)
            usual_base, usual = (statistics.median(run.seconds for run in runs) for runs in (base, ours))
            cpu_base, cpu = (statistics.median(run.cpu for run in runs) for runs in (base, ours))
            ratios.append(usual / usual_base)
            times = f"{usual_base * 1000:.1f} | {usual * 1000:.1f}"
            print(f"| {name} | {times} | {ratios[-1]:.2f} | {cpu / cpu_base:.2f} |")
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
