"""The decisions eval: does a fresh agent keep an earlier answer? evals/decisions/README.md explains it."""

import argparse
import os
import sys
from pathlib import Path

from suite.decisions import conversations, file_tools, projects, scores
from suite.decisions.projects import ARMS, TASKS
from suite.errors import bad_input
from suite.workspaces import bring_packages, count_characters, install_skills


def main(argv: list[str]) -> int:
    args = _parser().parse_intermixed_args(argv)
    run = args.run.resolve()
    if args.mode in ("read", "edit") and not args.words:
        raise bad_input(args.mode, "names no file", "add its path")
    if args.mode == "read":
        print(file_tools.read(run, args.words[0], *map(int, args.words[1:3])))
    elif args.mode == "edit":
        print(file_tools.edit(run, args.words[0], sys.stdin.buffer.read().decode()))
    elif args.mode == "first":
        _first(run, args)
    elif args.mode == "second":
        _second(run)
    elif args.mode == "judge":
        print(scores.judge_prompt(run))
    else:
        print(scores.tables(run))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="evals/run.py --decisions", description=__doc__)
    add = parser.add_argument
    add("mode", choices=("first", "second", "judge", "grade", "read", "edit"), help="agents use the last two")
    add("run", type=Path, help="the run's folder")
    add("words", nargs="*", help="for read and edit: a path, and the first and last line to read")
    add("--miniflux", type=Path, help="for first: a clone of miniflux/v2")
    add("--arm", action="append", choices=ARMS, help="only this arm; may be repeated")
    add("--task", action="append", choices=TASKS, help="only this task; may be repeated")
    return parser


def _first(run: Path, args: argparse.Namespace) -> None:
    if not args.miniflux:
        raise bad_input("first", "needs the application", "add --miniflux DIR")
    os.environ["INTENT_CACHE_DIR"] = str(run / ".cache")
    for arm in args.arm or ARMS:
        for name in args.task or TASKS:
            trial = run / f"{name}-{arm}"
            projects.check_out(args.miniflux.resolve(), arm, run, trial / "workspace")
            if arm == "ours":
                install_skills(trial / "workspace")
                bring_packages(trial / "workspace")
            print(conversations.first(trial / "first", TASKS[name]), flush=True)


def _second(run: Path) -> None:
    """For each trial whose first conversation has ended: commit its work, and start afresh."""
    for name, task in TASKS.items():
        for arm in ARMS:
            trial = run / f"{name}-{arm}"
            if (trial / "first" / "reply.md").exists() and not (trial / "second").exists():
                projects.commit(trial / "workspace", task.request)
                print(conversations.second(trial / "second", task), flush=True)
                if arm == "ours":
                    count_characters(trial / "workspace/.claude/skills/intent-router", trial / "second")
