"""The CI gate: is the evidence still true, and does this change keep to its contracts?"""

from argparse import ArgumentParser, Namespace

from intent_router.cli.check_runner import runner_for
from intent_router.cli.command import Result
from intent_router.cli.views import gate
from intent_router.contract.gate.change import change_since, staged_change
from intent_router.contract.gate.inspection import inspect
from intent_router.contract.storage.store import PLAN_SUFFIX
from intent_router.decisions.gate import hold
from intent_router.errors import IntentError
from intent_router.plan import plan_files


def configure(parser: ArgumentParser) -> None:
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--base", metavar="REV", help="hold the change since REV to the contracts that it touches")
    change.add_argument("--staged", action="store_true", help="the same for the staged changes, in a pre-commit hook")
    parser.add_argument("--fix", action="store_true", help="rewrite the moved pointers of unfinished contracts")
    parser.add_argument("--run", action="store_true", help="run the contracts' and decisions' checks too")
    parser.add_argument("--format", choices=list(gate.FORMATS), default="text", help="github prints annotations")


def run(args: Namespace) -> Result:
    change = change_since(args.root, args.base) if args.base else staged_change(args.root) if args.staged else None
    runner = runner_for(args.root)
    report = inspect(runner, change, fix=args.fix, run=args.run)
    hold(runner, change, report)
    changed = (path for path in (change.bookkeeping if change else ()) if path.endswith(PLAN_SUFFIX))
    intents = {*report.evidence, *(path.partition("/")[2].removesuffix(PLAN_SUFFIX) for path in changed)}
    for intent in sorted(intents):
        try:
            if "/" not in intent and plan_files.exists(args.root, intent):
                plan_files.load(args.root, intent)
        except IntentError as error:
            report.problems += error.problems
    text = "\n".join(gate.FORMATS[args.format](report))
    return Result(gate.data(report), text, *((1, "failed") if report.problems else (0, "passed")))
