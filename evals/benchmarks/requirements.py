"""How many of the requirements that authors marked does `intent requirements` find, and how much else does it list?

python evals/benchmarks/requirements.py FOLDER, where FOLDER/<name> is a clone of each repository below.
"""

import argparse
import re
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from intent_router.text.requirements import requirements

TARGET = 0.97


def spec_kit(lines: list[str]) -> Iterator[range]:
    """Labelled requirements and success criteria, and numbered Given/When/Then scenarios."""
    for number, line in enumerate(lines, 1):
        if re.match(r"\s*(- |#+ )?\**(N?FR|SC)-\w+\**\s*[:(*]|\d+\. \**Given", line):
            yield range(number, number + 1)


def kiro(lines: list[str]) -> Iterator[range]:
    """The numbered items under each heading of acceptance criteria."""
    heading = ""
    for number, line in enumerate(lines, 1):
        if line.startswith("#"):
            heading = line
        elif re.search("Acceptance Criteria|受け?入れ?(基準|条件)", heading) and re.match(r"\d+\. ", line):
            yield range(number, number + 1)


def openspec(lines: list[str]) -> Iterator[range]:
    """Each `Requirement:` and `Scenario:`, down to the next heading."""
    headings = [number for number, line in enumerate(lines, 1) if line.startswith("#")]
    for start, end in zip(headings, [*headings[1:], len(lines) + 1], strict=False):
        if re.match(r"#+ (Requirement|Scenario):", lines[start - 1]):
            yield range(start, end)


REPOSITORIES = {
    "mcpproxy-go": ("specs/**/spec.md", spec_kit),
    "growi": (".kiro/specs/**/requirements.md", kiro),
    "OpenSpec": ("openspec/**/spec.md", openspec),
}


def matching(pattern: str) -> Callable[[str], list[int]]:
    return lambda text: [number for number, line in enumerate(text.split("\n"), 1) if re.search(pattern, line)]


METHODS = {
    "intent requirements": lambda text: [requirement.line for requirement in requirements(text)],
    "lines with must or shall": matching(r"(?i)\b(must|shall)\b"),
    "every list item": matching(r"^\s*([-*]|\d+\.) "),
}


def is_held_out(path: str) -> bool:
    return zlib.crc32(path.encode()) % 2 == 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=("tuning", "held-out"), default="held-out")
    args = parser.parse_args()
    print("| repository | files | marked | method | found | listed | listed, but not marked |\n" + "|---" * 7 + "|")
    missed_target = False
    for name, (pattern, marks) in REPOSITORIES.items():
        paths = [
            path
            for path in sorted((args.folder / name).glob(pattern))
            if is_held_out(path.relative_to(args.folder / name).as_posix()) == (args.part == "held-out")
        ]
        if not paths:
            sys.exit(f"{args.folder / name} has no {pattern}")
        for method, find in METHODS.items():
            sums = Counter[str]()
            for path in paths:
                text = path.read_text("utf-8")
                marked, listed = list(marks(text.split("\n"))), find(text)
                sums.update(
                    marked=len(marked),
                    found=sum(any(line in span for line in listed) for span in marked),
                    listed=len(listed),
                    other=sum(not any(line in span for span in marked) for line in listed),
                )
            found, other = sums["found"] / sums["marked"], sums["other"] / sums["listed"]
            missed_target |= method == "intent requirements" and found < TARGET
            cells = (name, len(paths), sums["marked"], method, f"{found:.1%}", sums["listed"], f"{other:.1%}")
            print(f"| {' | '.join(map(str, cells))} |")
    return int(missed_target)


if __name__ == "__main__":
    sys.exit(main())
