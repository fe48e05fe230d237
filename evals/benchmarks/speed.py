"""Time and memory of the whole `probe` process, as ratios to a `git grep` of the same words in the same run. Linux."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

LAUNCHER = Path(__file__).resolve().parents[2] / "scripts" / "intent.py"
WORDS = ("matrix", "inverse", "sparse", "symbolic")
PATTERNS = [argument for word in WORDS for argument in ("-e", word)]
GREP = ["git", "grep", "--threads=1", "-I", "-i", "-c", *PATTERNS]
RIPGREP = ["rg", "-i", "-c", *PATTERNS, "."]
PROBE = [sys.executable, str(LAUNCHER), "probe"]
# Each asks about something else, so that no run is helped by the one before it.
OTHER_REQUESTS = ("add caching to the solver", "latex printing of integrals", "faster polynomial factoring")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path, help="a repository, such as sympy/sympy; it is only read")
    parser.add_argument("--rounds", type=int, default=5, help="each figure is the median of this many")
    parser.add_argument("--times", type=int, default=10, help="how many copies make the large tree; 0 for none")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tree, cache = Path(scratch, "tree"), Path(scratch, "cache")
        os.environ.update(INTENT_CACHE_DIR=str(cache), LC_ALL="C.UTF-8")
        subprocess.run(["git", "clone", "--quiet", "--shared", "--", args.clone, tree], check=True)
        print("\n".join(_table(tree, cache, args.rounds)), flush=True)
        if args.times:
            print("\n".join(_table(_multiplied(tree, args.times), cache, 1)))


def _table(tree: Path, cache: Path, rounds: int) -> Iterator[str]:
    files = subprocess.check_output(["git", "ls-files", "-z"], cwd=tree, text=True).split("\0")[:-1]
    edited = tree / max((path for path in files if WORDS[0] in path), key=lambda path: (tree / path).stat().st_size)
    request = " ".join(WORDS)

    def forget() -> None:
        shutil.rmtree(cache / "index", ignore_errors=True)

    def edit() -> None:
        edited.write_bytes(edited.read_bytes() + b"\n")

    steps: dict[str, tuple[Sequence[str], Callable[[], None] | None]] = {
        "git grep": (GREP, None),
        **({"ripgrep": (RIPGREP, None)} if shutil.which("rg") else {}),
        "probe, cold": ([*PROBE, request], forget),
        "probe, warm": ([*PROBE, request], None),
        "probe, one file changed": ([*PROBE, request], edit),
        **{f"probe, warm: {other}": ([*PROBE, other], None) for other in OTHER_REQUESTS},
    }
    megabytes = _peak_megabytes([*PROBE, request], tree, forget)
    costs: dict[str, list[Cost]] = {name: [] for name in steps}
    # Round by round, so that a busy spell on the machine falls on every command alike.
    for _ in range(rounds):
        for name, (command, prepare) in steps.items():
            if prepare:
                prepare()
            costs[name].append(_cost(command, tree))
    medians = {name: Cost(*map(statistics.median, zip(*found, strict=True))) for name, found in costs.items()}
    grep = medians["git grep"]
    yield f"\n{len(files):,} files. A cold probe and its workers peak at {megabytes:.0f} MB together.\n"
    yield "| command | seconds | times git grep | CPU seconds | times git grep |"
    yield "|---|--:|--:|--:|--:|"
    for name, (wall, cpu) in medians.items():
        yield f"| {name} | {wall:.2f} | {wall / grep.seconds:.2f} | {cpu:.2f} | {cpu / grep.cpu_seconds:.2f} |"


def _cost(command: Sequence[str], tree: Path) -> Cost:
    started, before = time.perf_counter(), os.times()
    subprocess.run(command, cwd=tree, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(time.perf_counter() - started, cpu)


def _peak_megabytes(command: Sequence[str], tree: Path, prepare: Callable[[], None]) -> float:
    """In a run of its own, since the sampling takes time."""
    prepare()
    peak = 0
    with subprocess.Popen(command, cwd=tree, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, _kilobytes(str(process.pid)))
            time.sleep(0.05)
    return peak / 1024


def _kilobytes(pid: str) -> int:
    """The resident size of a process and all below it."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return pages * os.sysconf("SC_PAGE_SIZE") // 1024 + sum(map(_kilobytes, children))
    return 0


def _multiplied(tree: Path, times: int) -> Path:
    """The same repository and history, with further copies of its files."""
    original = tree.with_name("original")
    shutil.copytree(tree, original, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    for copy in range(1, times):
        shutil.copytree(original, tree / f"copy{copy}", symlinks=True)
    subprocess.run(["git", "add", "--all", "--force"], cwd=tree, check=True, stderr=subprocess.DEVNULL)
    return tree


if __name__ == "__main__":
    main()
