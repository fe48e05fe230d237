"""Does the gate's time grow in proportion to the contracts? `python3 evals/benchmarks/gate.py`.

Each contract cites a file of its own. The change adds them all, and moves every cited line.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

LAUNCHER = Path(__file__).resolve().parents[2] / "scripts" / "intent.py"
SIZES = (100, 1000)
SOURCE = "export const limit = 10;\nexport const name = 'part_0';\n"
DRAFT = {
    "request": "raise the limit",
    "intent": "part_0",
    "objects": ["src/part_0.ts"],
    "constraints": [{"source": "probed", "text": "it is 10", "evidence": "src/part_0.ts:1", "quote": "limit = 10"}],
    "scope": {"allow": ["src/part_0.ts"]},
}


def run(root: Path, *command: str, stdin: str = "") -> str:
    return subprocess.run(command, cwd=root, input=stdin, capture_output=True, text=True, check=True).stdout


def children_cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def seconds_for(size: int, root: Path) -> float:
    (root / "src").mkdir()
    for number in range(size):
        (root / f"src/part_{number}.ts").write_text(SOURCE)
    run(root, "git", "init", "--quiet")
    run(root, "git", "add", "--all")
    run(root, "git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com", "commit", "-qm", "Start")
    run(root, sys.executable, str(LAUNCHER), "emit", "-", stdin=json.dumps(DRAFT))
    contract = (root / ".intent/part_0.intent.yaml").read_text()
    for number in range(size):
        (root / f".intent/part_{number}.intent.yaml").write_text(contract.replace("part_0", f"part_{number}"))
        (root / f"src/part_{number}.ts").write_text(f"// one line more\n{SOURCE}")

    started = children_cpu_seconds()
    report = json.loads(run(root, sys.executable, str(LAUNCHER), "check", "--base", "HEAD", "--json"))
    seconds = children_cpu_seconds() - started
    if [entry["status"] for entry in report["evidence"]] != ["moved"] * size:
        sys.exit("the gate did not follow every pointer, so its time means nothing")
    return seconds


def main() -> None:
    times = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            times.append(seconds_for(size, Path(folder)))
        print(f"{size} contracts: {times[-1]:.1f} s of CPU")
    print(f"{SIZES[1] // SIZES[0]} times the contracts take {times[1] / times[0]:.1f} times as long")


if __name__ == "__main__":
    main()
