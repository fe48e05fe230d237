"""Evals that show whether the skills help. evals/README.md explains each mode."""

import argparse
import io
import os
import sys
import tempfile
from contextlib import redirect_stderr
from pathlib import Path

from suite import choice, driving, prompts, report, runs, selftest
from suite.cases import select
from suite.errors import bad_input
from suite.report import Graded
from suite.runs import Manifest
from suite.turns import HARNESSES, Harness

_USAGE = """run.py --selftest
       run.py --harness NAME [--smoke] [--out RUN] [OPTIONS]
       run.py prepare --out RUN [--smoke] [OPTIONS]
       run.py grade RUN... [--model NAME] [--report FILE]
       run.py --tickets|--decisions|--delivery --help"""


def main(argv: list[str]) -> int:
    parser = _parser()
    args = parser.parse_intermixed_args(argv)
    if [bool(args.command), args.selftest, bool(args.harness) and args.command != "prepare"].count(True) != 1:
        parser.error("choose one of --selftest, --harness NAME, prepare and grade")
    if args.command == "prepare" and len(args.runs) + bool(args.out) != 1:
        parser.error("prepare needs one folder: --out RUN")
    if args.command == "grade" and not args.runs:
        parser.error("grade needs the folder that prepare wrote")
    if args.wiring and (args.command or args.selftest or args.report):
        parser.error("--wiring goes with --harness alone: it is no result to prepare, grade or report")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INTENT_CACHE_DIR"] = scratch  # Throwaway workspaces have no place in the user's cache.
        if args.selftest:
            return _selftest(args, Path(scratch, "selftest").resolve())
        return {"prepare": _prepare, "grade": _grade, None: _drive}[args.command](args)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="run.py", usage=_USAGE, description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("command", nargs="?", choices=["prepare", "grade"], help="write prompts for any agent; score what it left")
    add("runs", nargs="*", type=_folder, metavar="RUN", help="several are reported side by side")
    add("--selftest", action="store_true", help="test the grader, offline")
    add("--harness", choices=HARNESSES, help="run the cases in this harness, with your login and at your cost")
    add("--smoke", action="store_true", help="only a few cheap cases")
    add("--case", action="append", default=[], metavar="ID", help="only this case; may be repeated")
    add("--wording", type=int, choices=[1, 2], default=1, help="which wording of each request (default: 1)")
    add("--repeat", type=_positive, default=1, metavar="N", help="attempts at each case (default: 1)")
    add("--jobs", type=_positive, default=1, metavar="N", help="attempts at a time (default: 1)")
    add("--time-limit", type=_positive, default=600, metavar="SECONDS", help="for one attempt (default: 600)")
    add("--out", type=_folder, metavar="RUN", help="the run's folder; with --harness, name it again to resume")
    add("--model", metavar="NAME", help="the model for the harness to use, and for the report to name")
    add("--wiring", action="store_true", help="give the harness a scripted model, which tests only the plumbing")
    add("--report", type=Path, metavar="FILE", help="also write the report here, such as evals/reports/cases.md")
    return parser


def _folder(text: str) -> Path:
    return Path(text).resolve()


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _selftest(args: argparse.Namespace, run: Path) -> int:
    cases, broken = select(args.case, smoke=args.smoke), 0
    for case in cases:
        with redirect_stderr(io.StringIO()):  # `verify` announces each command that it runs.
            problems = list(selftest.problems(case, run))
        print(f"{'BROKEN' if problems else 'ok':<7}{case.id}", *problems, sep="\n         ", flush=True)
        broken += bool(problems)
    print(f"The grader tells passing from failing in {len(cases) - broken} of {len(cases)} cases.")
    return 1 if broken else 0


def _prepare(args: argparse.Namespace) -> int:
    run = args.out or args.runs[0]
    folders = runs.numbered(select(args.case, smoke=args.smoke), args.repeat)
    manifest = Manifest(folders, args.wording, model=args.model, choice=not (args.case or args.smoke))
    runs.begin(run, manifest)
    for attempt in manifest.attempts(run):
        skills = driving.set_up(attempt, args.harness or "claude-code")
        (prompt := attempt.folder / "prompt.md").write_text(prompts.prompt_file(attempt, skills), encoding="utf-8")
        print(prompt, attempt.case.id, sep="  ", flush=True)
    for prompt in choice.prepare(run, args.wording) if manifest.choice else ():
        print(prompt, "skill choice", sep="  ")
    print(f'Tell a fresh agent for each only "read and follow FILE". Then: run.py grade {run} --model NAME')
    return 0


def _drive(args: argparse.Namespace) -> int:
    folders = runs.numbered(select(args.case, smoke=args.smoke), args.repeat)
    harness = Harness(args.harness, args.time_limit, args.model)
    harness.require()
    run = args.out or Path(tempfile.mkdtemp(prefix="intent-evals-")).resolve()
    manifest = Manifest(folders, args.wording, args.harness, args.model, args.wiring)
    runs.begin(run, manifest, resume=True)
    waiting = [attempt for attempt in manifest.attempts(run) if not attempt.reply.exists()]
    print(f"{len(waiting)} of {len(folders)} to run. To resume, repeat this with --out {run}", file=sys.stderr)
    for done, graded in enumerate(driving.drive(waiting, harness, args.jobs, wiring=args.wiring), 1):
        print(f"[{done}/{len(waiting)}] {graded.attempt.case.id}: {graded.status}", file=sys.stderr, flush=True)
    return _conclude({run: report.grade_run(run)}, args.report)


def _grade(args: argparse.Namespace) -> int:
    graded = {run: report.grade_run(run, args.model) for run in args.runs}
    if args.report and any(run.manifest.wiring for run in graded.values()):
        raise bad_input("--report", "a wiring run is no result", "leave it out")
    return _conclude(graded, args.report)


def _conclude(graded: dict[Path, Graded], target: Path | None) -> int:
    for folder, run in graded.items():
        (folder / "report.md").write_text(report.markdown([run]), encoding="utf-8")
        print(*run.grades, *report.slips(run), "", report.WIRING if run.manifest.wiring else run.title, sep="\n")
        print(*(f"  {name}: {value}" for name, value in report.figures(run).items()), sep="\n")
        print(f"Report: {folder / 'report.md'}")
    if target:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(report.markdown(list(graded.values())), encoding="utf-8")
    return max(run.exit_code for run in graded.values())
