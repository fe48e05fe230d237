"""Count how often the hook speaks on everyday prompts. Exits 1 if it does on over 5% of those that want silence.

python evals/benchmarks/route_hook.py DATA SKILLS...

DATA is the folder of prompts.jsonl and catalogue.jsonl. The catalogue's agents are installed, with each SKILLS folder.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.route_data import empty_home, read_records, write_entries

LAUNCHER = Path(__file__).resolve().parents[2] / "scripts" / "intent.py"
TARGET = 0.05


def said(root: Path, session: str, prompt: str) -> str:
    event = {"hook_event_name": "UserPromptSubmit", "session_id": session, "cwd": str(root), "prompt": prompt}
    command = [sys.executable, str(LAUNCHER), "hook", "claude-code"]
    answer = subprocess.run(command, input=json.dumps(event).encode(), capture_output=True, check=True).stdout
    return str(json.loads(answer)["hookSpecificOutput"]["additionalContext"]) if answer else ""


def measure(root: Path, data: Path) -> bool:
    rows, spoken = read_records(data / "prompts.jsonl"), Counter[str]()
    for row in rows:
        if line := said(root, row["conversation"], row["prompt"]):
            spoken[row["expect"]] += 1
            print(f"{row['expect']}: {row['prompt'][:80]!r}\n    {line}")
    totals = Counter(row["expect"] for row in rows)
    print(*(f"{expect}: spoke on {spoken[expect]} of {total}" for expect, total in totals.items()), sep="\n")
    return spoken["silent"] <= TARGET * totals["silent"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("skills", type=Path, nargs="*")
    args = parser.parse_args()
    with empty_home(), tempfile.TemporaryDirectory() as folder:
        write_entries(Path(folder), [r for r in read_records(args.data / "catalogue.jsonl") if r["kind"] == "agent"])
        for skills in args.skills:
            shutil.copytree(skills, Path(folder, ".claude", "skills"), dirs_exist_ok=True)
        is_met = measure(Path(folder), args.data)
    sys.exit(0 if is_met else 1)
