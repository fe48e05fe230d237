"""The CI gate: is the evidence still true, and does this change keep to its contracts?"""

from argparse import ArgumentParser, Namespace

from intent_router.cli.check_runner import bench_for
from intent_router.cli.command import Result
from intent_router.cli.views import gate
from intent_router.contract.gate.inspection import inspect


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--base", metavar="REV", help="hold the change since REV to the contracts that it touches")
    parser.add_argument("--fix", action="store_true", help="rewrite the moved pointers of unfinished contracts")
    parser.add_argument("--run", action="store_true", help="run the contracts' checks too")
    parser.add_argument("--format", choices=list(gate.FORMATS), default="text", help="github prints annotations")


def run(args: Namespace) -> Result:
    report = inspect(bench_for(args.root), args.base, fix=args.fix, run=args.run)
    text = "\n".join(gate.FORMATS[args.format](report))
    return Result(gate.data(report), text, *((1, "failed") if report.problems else (0, "passed")))
