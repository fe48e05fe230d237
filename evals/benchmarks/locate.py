"""How often `probe` puts every file that a fix changed at the top, beside plain BM25.

Each request is ranked in a checkout of the commit before its fix, with weights fitted on the other repositories.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from benchmarks.locate_baseline import Baseline
from benchmarks.locate_fit import Example, fit
from benchmarks.locate_sets import LANGUAGES, Case, history_cases, read_cases
from intent_router.probe.indexing.index import open_index
from intent_router.probe.relevance.query import parse_query
from intent_router.probe.relevance.ranking import Candidate, ordered, shortlist
from intent_router.probe.relevance.signals import Evidence
from intent_router.probe.relevance.weights import WEIGHTS
from intent_router.workspace.git import git

TOPS = (1, 3, 5)


class Run(NamedTuple):
    case: Case
    shortlist: list[Candidate]
    baseline: list[str]


def main() -> None:
    args = _arguments()
    cases = read_cases(args.data) if args.data else []
    for source in args.history:
        language, _, rest = source.partition(":")
        repo, _, tip = rest.partition("@")
        cases += itertools.islice(history_cases(args.clones / repo, repo, language, tip or "HEAD"), args.commits)
    repos = list(dict.fromkeys(case.repo for case in cases))
    if missing := [repo for repo in repos if not (args.clones / repo).is_dir()]:
        sys.exit(f"clone {', '.join(missing)} into {args.clones}, each as OWNER/NAME")
    runs = [run for repo in repos for run in _runs(args.clones / repo, [c for c in cases if c.repo == repo])]
    print("\n".join(_table(runs, repos)))
    if args.fit:
        print(json.dumps(_fitted(runs), indent=4))


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder that holds each repository as OWNER/NAME; it is only read")
    parser.add_argument("--data", type=Path, help="JSON lines with id, repo, commit, request and files")
    history = f"draw requests from a history; LANGUAGE is one of {', '.join(LANGUAGES)}"
    parser.add_argument("--history", nargs="+", default=[], metavar="LANGUAGE:OWNER/NAME[@REV]", help=history)
    parser.add_argument("--commits", type=int, default=100, help="how many requests to draw from each history")
    parser.add_argument("--fit", action="store_true", help="also print weights fitted on all the repositories")
    args = parser.parse_args()
    if not args.data and not args.history:
        parser.error("give --data, --history or both")
    return args


def _runs(clone: Path, cases: Sequence[Case]) -> Iterator[Run]:
    baseline = Baseline()
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree").resolve()
        os.environ["INTENT_CACHE_DIR"] = os.path.join(scratch, "cache")
        subprocess.run(["git", "clone", "--quiet", "--shared", "--no-checkout", "--", clone, tree], check=True)
        # In order of time, each checkout changes few files.
        for case in sorted(cases, key=lambda case: int(git(tree, "log", "-1", "--format=%ct", case.commit, "--"))):
            print(case.repo, case.id, file=sys.stderr)
            _check_out(tree, case.commit)
            with open_index(tree) as index:
                files = shortlist(Evidence(index, parse_query(case.request)))
            yield Run(case, files, baseline.rank(tree, LANGUAGES[case.language], case.request)[: max(TOPS)])


def _check_out(tree: Path, commit: str) -> None:
    """Without the files that the clone lacks, as a mirror may its largest."""
    rows = (row.split("\t", 1) for row in git(tree, "ls-tree", "-r", "--long", "-z", commit).split("\0")[:-1])
    patterns = ["/*", *(f"!/{path}" for about, path in rows if about.endswith("BAD"))]
    git(tree, "sparse-checkout", "set", "--no-cone", "--stdin", stdin="\n".join(patterns))
    git(tree, "checkout", "--quiet", "--force", "--detach", commit)


def _fitted(runs: Sequence[Run]) -> dict[str, float]:
    return fit([Example(run.shortlist, run.case.files) for run in runs], list(WEIGHTS))


def _table(runs: Sequence[Run], repos: Sequence[str]) -> Iterator[str]:
    others = {repo: [run for run in runs if run.case.repo != repo] for repo in repos}
    held_out = {repo: _fitted(rest) for repo, rest in others.items() if rest}
    groups = {repo: [run for run in runs if run.case.repo == repo] for repo in repos}
    for language in LANGUAGES:
        if len({run.case.repo for run in runs if run.case.language == language}) > 1:
            groups[f"all {language}"] = [run for run in runs if run.case.language == language]
    yield f"All fixed files in the top {' / '.join(map(str, TOPS))}, in percent.\n"
    yield "| repository | requests | plain BM25 | weights fitted on the others | shipped weights |"
    yield "|---|--:|---|---|---|"
    for name, group in groups.items():
        baseline = _rates(group, [run.baseline for run in group])
        fair = _rates(group, [_paths(run, held_out[run.case.repo]) for run in group]) if held_out else "none"
        yield f"| {name} | {len(group)} | {baseline} | {fair} | {_rates(group, [_paths(r, WEIGHTS) for r in group])} |"


def _paths(run: Run, weights: Mapping[str, float]) -> list[str]:
    return [file.path for file in ordered(run.shortlist, weights)]


def _rates(runs: Sequence[Run], rankings: Sequence[list[str]]) -> str:
    pairs = list(zip(runs, rankings, strict=True))
    hits = (sum(set(run.case.files) <= set(ranking[:top]) for run, ranking in pairs) for top in TOPS)
    return " / ".join(f"{100 * count / len(runs):.1f}" for count in hits)


if __name__ == "__main__":
    main()
