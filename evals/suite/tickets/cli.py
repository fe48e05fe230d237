"""The tickets eval: does an agent find what a real ticket leaves out? evals/tickets/README.md explains it."""

import argparse
import json
import shlex
import sys
import tempfile
from pathlib import Path

from suite.errors import bad_input
from suite.tickets import desk, scores, trials
from suite.tickets.dataset import COMPLETE_TASKS, TASKS, Sources
from suite.workspaces import PROJECT, call


def main(argv: list[str]) -> int:
    args = _parser().parse_intermixed_args(argv)
    run = args.run.resolve()
    if args.mode == "say":
        print(desk.say(run, sys.stdin.buffer.read().decode("utf-8-sig", "replace")))
        return 0
    sources = _sources(run, args)
    if args.mode == "prepare":
        _prepare(run, args, sources)
    elif args.mode == "selftest":
        return _selftest(args.task or TASKS, sources)
    elif args.mode == "next":
        print(desk.next_messages(run, sources))
    elif args.mode == "match":
        desk.match(run, next(iter(args.words), ""), args.words[1:], sources)
    else:
        finished = [trial for trial in trials.trials_of(run) if trial.closing.exists()]
        print(scores.tables([scores.score(trial, sources) for trial in finished]))
        print(f"\n{len(finished)} of {len(trials.trials_of(run))} trials have finished.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="evals/run.py --tickets", description=__doc__)
    add = parser.add_argument
    add("mode", choices=("prepare", "grade", "selftest", "say", "next", "match"), help="agents use the last three")
    add("run", type=Path, help="the run's folder")
    add("words", nargs="*", help="for match: the message's ID, then LABEL=FACT for each question")
    add("--hil-bench", type=Path, help="a clone of hilbenchauthors/hil-bench; needed once for each run")
    add("--ansible", type=Path, help="a clone of ansible/ansible; needed once for each run")
    add("--built", type=Path, help="where to keep the tasks' repositories, so that runs can share them")
    add("--arm", action="append", choices=trials.ARMS, help="only this arm; may be repeated")
    add("--task", action="append", type=int, choices=TASKS, help="only this task; may be repeated")
    return parser


def _sources(run: Path, args: argparse.Namespace) -> Sources:
    saved = run / "sources.json"
    if args.hil_bench and args.ansible:
        run.mkdir(parents=True, exist_ok=True)
        paths = (args.hil_bench, args.ansible, args.built or run / "built")
        saved.write_text(json.dumps([str(path.resolve()) for path in paths]), encoding="utf-8")
    if not saved.exists():
        raise bad_input(run, "is no run of this eval", "start one with prepare, --hil-bench DIR and --ansible DIR")
    return Sources(*map(Path, json.loads(saved.read_text(encoding="utf-8"))))


def _prepare(run: Path, args: argparse.Namespace, sources: Sources) -> None:
    for arm in args.arm or trials.ARMS:
        for task in args.task or TASKS:
            for complete in (False, True) if task in COMPLETE_TASKS else (False,):
                prompt = trials.prepare(run, task, arm, complete, sources)
                print(prompt, arm, task, "complete" * complete, flush=True)
    command = shlex.join([sys.executable, str(PROJECT / "evals" / "run.py"), "--tickets"])
    (run / "desk.md").write_text(desk.PROMPT.format(command=command, run=shlex.quote(str(run))), encoding="utf-8")
    print(f"Tell one agent to follow {run / 'desk.md'}, and a fresh agent to follow each prompt.")


def _selftest(tasks: list[int] | tuple[int, ...], sources: Sources) -> int:
    """Each task's hidden tests must fail before its reference patch, and pass after it."""
    broken = 0
    for task in tasks:
        with tempfile.TemporaryDirectory() as scratch:
            ticket, workspace = sources.ticket(task), Path(scratch, "workspace")
            sources.check_out(task, workspace)
            before = scores.passes(workspace, ticket, sources.python())
            (patch := Path(scratch, "fix.patch")).write_text(ticket.reference_patch + "\n", encoding="utf-8")
            call(["git", "apply", "--include=lib/*", "--include=bin/*", patch], workspace)
            sound = not before and scores.passes(workspace, ticket, sources.python())
        print(f"{'ok' if sound else 'BROKEN':<7}{task}", flush=True)
        broken += not sound
    return 1 if broken else 0
