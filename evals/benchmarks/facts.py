"""How often does the default output of `probe` point to the fact that a senior engineer would look up?

python evals/benchmarks/facts.py FOLDER, where FOLDER/<name> is a clone of each repository in facts.yaml.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import yaml

HERE = Path(__file__).resolve().parent
LAUNCHER = HERE.parents[1] / "scripts" / "intent.py"


class Outcome(NamedTuple):
    """`line`: a pointer falls within the fact's lines. `file`: the fact's file is among the files or the pointers."""

    repository: str
    held_out: bool
    request: str
    line: bool
    file: bool
    size: int


def pointers(output: str, as_json: bool) -> list[str]:
    """The pointer that starts each entry. A path that is only named in a note does not count."""
    if not as_json:
        return re.findall(r"(?m)^  (\S+)", output)
    data = json.loads(output)
    return [file["path"] for file in data["files"]] + [finding["evidence"] for finding in data["findings"]]


def judge(tokens: list[str], places: list[str]) -> tuple[bool, bool]:
    line = file = False
    for place in places:
        path, _, span = place.partition(":")
        first, _, last = span.partition("-")
        cited = [token.partition(":")[2] for token in tokens if token.partition(":")[0] == path]
        file |= bool(cited)
        line |= any(int(first) <= int(number) <= int(last or first) for number in cited if number)
    return line, file


def measure(entry: dict[str, Any], clone: Path, as_json: bool, cache: str) -> list[Outcome]:
    head = subprocess.run(["git", "-C", clone, "rev-parse", "HEAD"], capture_output=True, text=True).stdout.strip()
    if head != entry["commit"]:
        sys.exit(f"{clone} must be a clone of {entry['repository']} at {entry['commit']}")
    outcomes = []
    for case in entry["requests"]:
        command = [sys.executable, str(LAUNCHER), "-C", str(clone), "probe", case["request"], *["--json"] * as_json]
        output = subprocess.check_output(command, encoding="utf-8", env={**os.environ, "INTENT_CACHE_DIR": cache})
        line, file = judge(pointers(output, as_json), case["at"])
        held_out = entry.get("held_out", False)
        outcomes.append(Outcome(entry["repository"], held_out, case["request"], line, file, len(output)))
    return outcomes


def row(label: str, outcomes: list[Outcome]) -> str:
    lines, files = sum(o.line for o in outcomes), sum(o.file for o in outcomes)
    return f"| {label} | {len(outcomes)} | {files} | {lines} | {statistics.median(o.size for o in outcomes):,.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--json", action="store_true", help="judge the JSON output instead of the text")
    parser.add_argument("--tuning", action="store_true", help="skip the held-out repositories, and list the misses")
    args = parser.parse_args()
    entries = yaml.safe_load((HERE / "facts.yaml").read_text(encoding="utf-8"))
    outcomes: list[Outcome] = []
    print("| repository | requests | its file | its lines | median characters |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as cache:
        for entry in (entry for entry in entries if not (args.tuning and entry.get("held_out"))):
            found = measure(entry, args.folder / entry["repository"].partition("/")[2], args.json, cache)
            print(row(f"{entry['repository']} ({entry['ecosystem']})", found))
            outcomes += found
    for label, held_out in (("tuned on", False), ("held out", True)):
        if part := [outcome for outcome in outcomes if outcome.held_out == held_out]:
            print(row(label, part))
    print(row("all", outcomes))
    for outcome in outcomes if args.tuning else ():
        if not outcome.line:
            print(f"missed the {'lines' if outcome.file else 'file'}: {outcome.repository}: {outcome.request}")


if __name__ == "__main__":
    main()
