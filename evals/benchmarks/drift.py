"""Pin lines in an old commit, follow them in a later one, and compare with git's own line tracking.

python evals/benchmarks/drift.py REPOSITORY[@REVISION]...
"""

import argparse
import random
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from intent_router.contract.drift.pins import make_pin
from intent_router.contract.drift.tracker import Drift, Tracker
from intent_router.errors import IntentError
from intent_router.workspace.files import list_files, read_text, split_lines
from intent_router.workspace.git import git
from intent_router.workspace.pointers import Place

FOUND_TARGET = 0.99
WRONG_TARGET = 0.005
# Four times the pointers may take up to this many times as long.
GROWTH_TARGET = 6

_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@", re.MULTILINE)


class Case(NamedTuple):
    place: Place
    pin: str
    line: str
    expected: Place | None
    """Where git says that the line is now; None if it was edited or deleted."""


class History:
    """Git's account of the lines between two commits, with renames followed and spacing ignored."""

    def __init__(self, root: Path, old: str, new: str) -> None:
        self._root, self._old, self._new = root, old, new
        self._hunks: dict[str, list[tuple[str, str, str]]] = {}
        self.touched: dict[str, str | None] = {}
        fields = iter(git(root, "diff", "--name-status", "-z", "-M", "-l0", old, new).split("\0")[:-1])
        for status in fields:
            path = next(fields)
            self.touched[path] = next(fields) if status[0] == "R" else None if status == "D" else path

    def follow(self, path: str, number: int) -> Place | None:
        now = self.touched[path]
        if now is None:
            return None
        if path not in self._hunks:
            blobs = f"{self._old}:{path}", f"{self._new}:{now}"
            self._hunks[path] = _HUNK.findall(git(self._root, "diff", "-U0", "-b", "--histogram", *blobs))
        shift = 0
        for start, removed, added in ((int(a), int(b or 1), int(c or 1)) for a, b, c in self._hunks[path]):
            if start <= number < start + removed:
                return None
            if start < number:
                shift += added - removed
        return Place(now, number + shift)

    def was_moved(self, old: Place, new: Place) -> bool:
        """A diff shows a reordered line as deleted. Blame can often tell that it was moved."""
        options = "--porcelain", "-w", "-M", "-C", f"-L{new.first},{new.first}"
        origin = git(self._root, "blame", *options, f"{self._old}..{self._new}", "--", new.path).split("\n")
        return "boundary" in origin and f"filename {old.path}" in origin and origin[0].split()[1] == str(old.first)


def sample(root: Path, history: History, count: int, seed: int) -> list[Case]:
    """Lines that are not blank, from files that changed: a pointer into any other file is trivially fresh."""
    files = {path: split_lines(read_text(root, path) or "") for path in list_files(root) if path in history.touched}
    lines = [(path, number) for path in files for number, line in enumerate(files[path], 1) if line.strip()]
    return [
        Case(Place(path, n), make_pin(files[path], n, n), files[path][n - 1], history.follow(path, n))
        for path, n in sorted(random.Random(seed).sample(lines, min(count, len(lines))))
    ]


def by_number(root: Path, case: Case) -> Drift:
    """The baseline of a bare `path:line`."""
    return Drift("fresh" if (root / case.place.path).exists() else "gone")


def by_nearest_text(root: Path, case: Case) -> Drift:
    """The baseline of a stored quote: the nearest line of the same file that has the same text."""
    lines = split_lines(read_text(root, case.place.path) or "")
    same = [number for number, line in enumerate(lines, 1) if line.split() == case.line.split()]
    if not same:
        return Drift("gone")
    return Drift("moved", Place(case.place.path, min(same, key=lambda n: abs(n - (case.place.first or 0)))))


def outcome(case: Case, drift: Drift) -> str:
    answer = case.place if drift.status == "fresh" else drift.now
    if answer is None:
        return "missed" if case.expected else "flagged"
    return "found" if answer == case.expected else "wrong" if case.expected else "revived"


def report(name: str, cases: Sequence[Case], drifts: Sequence[Drift]) -> bool:
    counts = Counter(map(outcome, cases, drifts))
    surviving, wrong = sum(case.expected is not None for case in cases), counts["wrong"] + counts["revived"]
    found_share, wrong_share = counts["found"] / max(1, surviving), wrong / len(cases)
    print(
        f"  {name:<13} found {counts['found']}/{surviving} ({found_share:.2%}), wrong {wrong}/{len(cases)}"
        f" ({wrong_share:.2%}; the diff calls {counts['revived']} of them deleted)"
    )
    return found_share >= FOUND_TARGET and wrong_share <= WRONG_TARGET


def explain(history: History, cases: Sequence[Case], drifts: Sequence[Drift], each: bool) -> None:
    moves = 0
    for case, drift in zip(cases, drifts, strict=True):
        kind = outcome(case, drift)
        moves += kind in ("wrong", "revived") and history.was_moved(case.place, drift.now or case.place)
        if each and kind not in ("found", "flagged"):
            print(f"    {kind} {case.place}: git {case.expected}, we {drift.now or drift.status}: {case.line[:70]!r}")
    print(f"  `git blame -M -C` agrees with the pins on {moves} of those counted wrong")


def measure(source: str, args: argparse.Namespace) -> bool:
    repository, _, revision = source.partition("@")
    path = Path(repository).resolve()
    new = git(path, "rev-parse", "--verify", f"{revision or 'HEAD'}^{{commit}}").strip()
    old = git(path, "rev-parse", "--verify", f"{new}~{args.commits}").strip()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        git(root, "clone", "--quiet", "--shared", "--no-checkout", str(path), ".")
        git(root, "checkout", "--quiet", old)
        history = History(root, old, new)
        cases = sample(root, history, args.pointers, args.seed)
        git(root, "checkout", "--quiet", "--force", new)
        started, tracker = time.process_time(), Tracker(root)
        drifts = [tracker.follow(case.place, case.pin, None) for case in cases]
        statuses = ", ".join(f"{n} {status}" for status, n in Counter(d.status for d in drifts).most_common())
        print(f"{repository} {old[:9]}..{new[:9]}: {statuses}; {time.process_time() - started:.1f} s of CPU")
        for name, baseline in (("line number", by_number), ("nearest text", by_nearest_text)):
            report(name, cases, [baseline(root, case) for case in cases])
        met = report("pins", cases, drifts)
        explain(history, cases, drifts, each=args.misses)
    return met


def seconds_for(count: int) -> float:
    """CPU time to follow pointers to `count` identical lines, in files that were all renamed and edited."""
    with tempfile.TemporaryDirectory() as folder:
        pins: dict[Place, str] = {}
        for file in range(count // 20):
            lines = [line for n in range(20) for line in (f"def handle_request_{file}_{n}(request):", "    pass")]
            pins |= {Place(f"old_{file}.py", n): make_pin(lines, n, n) for n in range(2, 41, 2)}
            Path(folder, f"new_{file}.py").write_text("\n".join(["import os", *lines]), encoding="utf-8")
        started, tracker = time.process_time(), Tracker(Path(folder))
        moved = sum(tracker.follow(place, pin, None).status == "moved" for place, pin in pins.items())
        print(f"{count} pointers into renamed files: {moved} moved; {time.process_time() - started:.2f} s of CPU")
        return time.process_time() - started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="REPOSITORY[@REVISION]")
    parser.add_argument("--pointers", type=int, default=1000)
    parser.add_argument("--commits", type=int, default=200, help="first-parent commits between pinning and following")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="list each disagreement with git")
    args = parser.parse_args()
    try:
        met = [measure(source, args) for source in args.repositories]
    except IntentError as error:
        parser.exit(2, f"{error.problems[0].message}; each repository needs {args.commits} commits of history\n")
    growth = seconds_for(8000) / seconds_for(2000)
    print(f"four times the pointers take {growth:.1f} times as long")
    passed = all(met) and growth <= GROWTH_TARGET
    print("every target is met" if passed else "a target is missed")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
