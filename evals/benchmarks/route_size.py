"""Compare a request's size with the work that really followed it.

python evals/benchmarks/route_size.py CLONE

CLONE is a clone of entireio/cli. Its branch entire/checkpoints/v1 keeps real prompts with the files that each changed.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import correlation, median
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from intent_router.routing.classify.reading import read
from intent_router.routing.classify.task_size import Effort, estimate

BRANCH = "entire/checkpoints/v1"
SIZES = ("quick", "standard", "deep")


class Session(NamedTuple):
    prompt: str
    files: list[str]
    model_calls: int


def sessions(clone: Path) -> Iterator[Session]:
    """Those with one prompt, so that all of the work is that prompt's."""

    def git(*args: str) -> str:
        return subprocess.run(["git", *args], cwd=clone, capture_output=True).stdout.decode(errors="replace")

    for path in git("ls-tree", "-r", "--name-only", BRANCH).splitlines():
        if path.endswith("/prompt.txt"):
            prompt = git("show", f"{BRANCH}:{path}").strip()
            about = json.loads(git("show", f"{BRANCH}:{path.removesuffix('prompt.txt')}metadata.json") or "{}")
            calls = (about.get("token_usage") or {}).get("api_call_count")
            if prompt and "\n\n---\n\n" not in prompt and about.get("files_touched") and calls:
                yield Session(prompt, about["files_touched"], calls)


def rank_correlation(one: Sequence[float], other: Sequence[float]) -> float:
    def ranks(values: Sequence[float]) -> list[float]:
        return [sum(each < value for each in values) + values.count(value) / 2 for value in values]

    return correlation(ranks(one), ranks(other))


def report(title: str, found: Sequence[tuple[Session, Effort]]) -> None:
    print(title)
    for size in (*SIZES, "unsure"):
        group = [session for session, effort in found if ("unsure" if effort.unsure else effort.complexity) == size]
        real = [estimate(read(""), session.files).complexity for session in group]
        counts = ", ".join(f"{real.count(each)} {each}" for each in SIZES)
        calls = median([session.model_calls for session in group] or [0])
        print(f"  {size:<9} {len(group):>3} prompts; by their files {counts}; median {calls} model calls")
    sizes = [SIZES.index(effort.complexity) for _, effort in found]
    print(
        f"  rank correlation with model calls: {rank_correlation(sizes, [each.model_calls for each, _ in found]):.2f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clone", type=Path)
    rows = list({session.prompt: session for session in sessions(parser.parse_args().clone)}.values())
    report("from the request alone", [(row, estimate(read(row.prompt))) for row in rows])
    report("with --files", [(row, estimate(read(row.prompt), row.files)) for row in rows])
    by_length = rank_correlation([len(row.prompt) for row in rows], [row.model_calls for row in rows])
    print(f"the request's length, rank correlation with model calls: {by_length:.2f}")
