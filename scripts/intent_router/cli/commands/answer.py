"""Record the user's answer, and decide again."""

from argparse import ArgumentParser, Namespace
from functools import partial

from intent_router.cli.command import Result, words
from intent_router.cli.views.contract import decided
from intent_router.contract.drafting.answers import answer, delegate
from intent_router.contract.drafting.lifecycle import record
from intent_router.errors import BadInput, Problem
from intent_router.workspace.inputs import read_stdin


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("intent", metavar="INTENT")
    parser.add_argument("answer", metavar="ANSWER", nargs="?", type=words, help="an option's id, words, or - for stdin")
    parser.add_argument("--delegate", action="store_true", help='"you decide": take the recommendation, as inferred')
    parser.add_argument("--field", type=words, help="a field or a constraint's id, instead of the pending question")


def run(args: Namespace) -> Result:
    if args.delegate == (args.answer is not None):
        raise BadInput(Problem("usage", "intent answer", "takes either an ANSWER or --delegate", "give one of them"))
    if args.delegate:
        return decided(args.root, record(args.root, args.intent, partial(delegate, field=args.field)))
    text = read_stdin() if args.answer == "-" else args.answer
    return decided(args.root, record(args.root, args.intent, partial(answer, words=text, field=args.field)))
