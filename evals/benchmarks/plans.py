"""How the time of `plan` and `board` grows with the number of tasks: `python evals/benchmarks/plans.py`.

It counts the processor time of real commands, start-up included, so a busy machine changes little.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

LAUNCHER = Path(__file__).resolve().parents[2] / "scripts" / "intent.py"
SIZES = (100, 1000, 2000)
CONTRACT = '{"request": "build it", "intent": "big", "objects": ["src/"]}'
# The tasks that task `n` of `size` waits for.
SHAPES: dict[str, Callable[[int, int], range]] = {
    "chain": lambda n, size: range(max(n - 1, 0), n),
    "fan-out": lambda n, size: range(n if n == size - 1 else 0),
}
COMMANDS = ("plan new big -", "plan next big", "plan start big T0", "board")


def graph(shape: str, size: int) -> str:
    usual = {"title": "A part", "type": "implement", "acceptance": "make test", "agent_role": "developer"}
    tasks = [
        {"id": f"T{n}", "scope": [f"src/{n}.py"], "blocked_by": [f"T{m}" for m in SHAPES[shape](n, size)], **usual}
        for n in range(size)
    ]
    return json.dumps({"dag": {"tasks": tasks}})


def seconds(folder: Path, command: str, stdin: str) -> float:
    before = os.times()
    env = {**os.environ, "INTENT_CACHE_DIR": str(folder.parent / "cache")}
    argv = [sys.executable, str(LAUNCHER), *command.split()]
    subprocess.run(argv, cwd=folder, env=env, input=stdin.encode(), stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    print("shape", "tasks", *COMMANDS, sep="\t")
    with tempfile.TemporaryDirectory() as scratch:
        for shape in SHAPES:
            for size in SIZES:
                folder = Path(scratch, f"{shape}-{size}")
                (folder / ".intent").mkdir(parents=True)
                seconds(folder, "emit -", CONTRACT)
                draft = graph(shape, size)
                print(shape, size, *(f"{seconds(folder, command, draft):.2f}" for command in COMMANDS), sep="\t")


if __name__ == "__main__":
    main()
