"""The delivery eval's modes: drive a harness, `prepare`, `grade` and `--selftest`."""

import argparse
import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from suite.delivery import report, selftest
from suite.delivery.projects import Sources
from suite.delivery.scores import score
from suite.delivery.tasks import ARMS, load_task, task_names
from suite.delivery.trials import Trial, drive, prepare
from suite.errors import HarnessFailed, bad_input
from suite.turns import HARNESSES, Harness

MANIFEST = "delivery.json"


class Run(NamedTuple):
    tasks: list[str]
    repeat: int
    harness: str | None
    model: str | None

    def trials(self, folder: Path) -> list[Trial]:
        repeats = range(1, self.repeat + 1)
        return [Trial(task, arm, n, folder) for task in map(load_task, self.tasks) for n in repeats for arm in ARMS]


def owns(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def main(argv: list[str]) -> int:
    parser = _parser()
    args = parser.parse_intermixed_args(argv)
    if [bool(args.mode), bool(args.harness), args.selftest].count(True) != 1:
        parser.error("choose one of prepare, grade, --harness and --selftest")
    if args.mode and not (args.folder or args.out):
        parser.error(f"{args.mode} needs the run's folder")
    if min(args.repeat, args.jobs, args.time_limit) <= 0:
        parser.error("--repeat, --jobs and --time-limit must be above 0")
    run = Run(
        [load_task(name).name for name in dict.fromkeys(args.case or task_names())],
        args.repeat,
        args.harness,
        args.model,
    )
    if args.selftest:
        return _selftest(run, args.clones)
    if args.harness:
        Harness(args.harness, args.time_limit).require()
    folder = (args.folder or args.out or Path(tempfile.mkdtemp(prefix="delivery-"))).resolve()
    if args.mode == "grade":
        return _grade(folder, args)
    sources = Sources((args.clones or folder / "sources").resolve())
    _start(run, folder, sources)
    if args.harness:
        return _drive(run.trials(folder), sources, args) or _grade(folder, args)
    for trial in run.trials(folder):
        print(prepare(trial, sources), flush=True)
    print(f"Tell a fresh agent to read and follow each prompt. Then run `evals/run.py grade --delivery {folder}`.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="evals/run.py --delivery", description="Compare what three arms deliver.")
    parser.add_argument("mode", nargs="?", choices=("prepare", "grade"))
    parser.add_argument("folder", nargs="?", type=Path, help="the run's folder")
    parser.add_argument("--harness", choices=HARNESSES, help="run the trials with this harness, then grade them")
    parser.add_argument("--selftest", action="store_true", help="try the hidden tests on known solutions")
    parser.add_argument("--out", type=Path, help="the run's folder; name it again to resume")
    parser.add_argument("--case", action="append", metavar="TASK", help="only this task; may be repeated")
    parser.add_argument("--repeat", type=int, default=1, help="trials per task and arm")
    parser.add_argument("--jobs", type=int, default=1, help="trials at once")
    parser.add_argument("--time-limit", type=float, default=900, metavar="SECONDS", help="for each turn")
    parser.add_argument("--model", help="passed to the harness, and named in the report")
    parser.add_argument("--clones", type=Path, help="a folder of clones, by project name; missing ones are added")
    parser.add_argument("--report", type=Path, help="also write the report to this file")
    return parser


def _read(folder: Path) -> Run:
    try:
        return Run(**json.loads((folder / MANIFEST).read_text(encoding="utf-8-sig")))
    except (OSError, ValueError, TypeError) as error:
        raise bad_input(folder, f"has no readable {MANIFEST}", "name a folder from `prepare --delivery`") from error


def _start(run: Run, folder: Path, sources: Sources) -> None:
    resumed = run.harness and owns(folder) and _read(folder) == run
    if not resumed and folder.exists() and (folder.is_file() or set(folder.iterdir()) - {sources.folder}):
        raise bad_input(folder, "is in use", "name a new folder, or resume a harness's run with the same options")
    for name in run.tasks:
        sources.fetch(load_task(name).project)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).write_text(json.dumps(run._asdict()), encoding="utf-8")


def _drive(trials: list[Trial], sources: Sources, args: argparse.Namespace) -> int:
    def attempt(trial: Trial) -> bool:
        try:
            drive(trial, sources, Harness(args.harness, args.time_limit, args.model))
        except HarnessFailed as error:
            print(f"{trial.folder.name}: error: {error}", file=sys.stderr)
            return False
        print(f"{trial.folder.name}: done", file=sys.stderr)
        return True

    with ThreadPoolExecutor(args.jobs) as pool:
        broken = list(pool.map(attempt, [trial for trial in trials if not trial.closing.exists()])).count(False)
    if broken:
        print(f"{broken} broke off. To resume, run this again with `--out {trials[0].run}`.", file=sys.stderr)
    return HarnessFailed.exit_code if broken else 0


def _grade(folder: Path, args: argparse.Namespace) -> int:
    run = _read(folder)
    trials = [trial for trial in run.trials(folder) if not args.case or trial.task.name in args.case]
    with ThreadPoolExecutor(args.jobs) as pool:
        scores = list(pool.map(lambda trial: score(trial, driven=bool(run.harness)), trials))
    not_run = [trial.folder.name for trial, result in zip(trials, scores, strict=True) if not result]
    how = f"with {run.harness}" if run.harness else "through `prepare` and `grade`, with a fresh agent per task and arm"
    text = report.render(list(filter(None, scores)), not_run, args.model or run.model or "not stated", how)
    print(text, end="")
    for file in filter(None, (folder / "delivery.md", args.report)):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    return 0


def _selftest(run: Run, clones: Path | None) -> int:
    all_sound = True
    with tempfile.TemporaryDirectory() as scratch:
        for name in run.tasks:
            sound, text = selftest.check(load_task(name), Sources((clones or Path(scratch)).resolve()))
            print(text, flush=True)
            all_sound &= sound
    return 0 if all_sound else 1
