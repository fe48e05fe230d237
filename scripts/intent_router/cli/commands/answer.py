"""Record the user's reply, and decide again."""

from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result, words
from intent_router.cli.views.contract import decided
from intent_router.contract.drafting.answers import Reply, accept, answer, delegate, is_constraint_id, without_secret
from intent_router.contract.drafting.lifecycle import Emitted, record
from intent_router.contract.model import Contract
from intent_router.decisions.lookup import standing_id
from intent_router.errors import BadInput, Problem
from intent_router.workspace.config import load_config
from intent_router.workspace.inputs import read_stdin


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("intent", metavar="INTENT")
    add("answer", metavar="ANSWER", nargs="?", type=words, help="an option's id, words, or - for stdin")
    add("--field", type=words, action="append", default=[], help="a field, a question's number or a constraint's id")
    add("--reply", type=words, action="append", default=[], metavar="FIELD=ANSWER", help="one of several answers")
    add("--delegate", action="store_true", help='"you decide": take the recommendation, as inferred')
    add("--accept", action="store_true", help='"the rest is fine": the same, for each reversible question shown')
    add("--because", type=words, metavar="TEXT", help="the user's reason")
    add("--replaces", metavar="ID", help="the requirement or earlier decision that the answer takes the place of")


def run(args: Namespace) -> Result:
    if args.replaces and not is_constraint_id(args.replaces):
        args.replaces = standing_id(args.root, args.replaces)
    replies = _replies(args)
    before: list[Contract] = []
    hidden: list[str] = []

    def respond(contract: Contract) -> Contract:
        before.append(contract)
        for reply in replies:
            safe, told = without_secret(contract, reply)
            hidden.extend(told)
            contract = answer(contract, *safe)
        for field in (args.field or [None]) if args.delegate else ():
            contract = delegate(contract, field)
        return accept(contract, args.field if args.answer is None else ()) if args.accept else contract

    contract = record(args.root, args.intent, respond, load_config(args.root).questions)
    return decided(args.root, Emitted(contract, [], before[0], hidden))


def _replies(args: Namespace) -> list[Reply]:
    def usage(message: str, fix: str) -> BadInput:
        return BadInput(Problem("usage", "intent answer", message, fix))

    replies = []
    for pair in args.reply:
        field, equals, text = pair.partition("=")
        if not equals or not field.strip():
            raise usage(f"--reply {pair} names no field", "write it as FIELD=ANSWER")
        replies.append(Reply(text, field.strip()))
    if args.answer is not None:
        if args.delegate or len(args.field) > 1:
            raise usage("takes an ANSWER for one field, and not with --delegate", "use --reply FIELD=ANSWER for each")
        replies.append(Reply(read_stdin() if args.answer == "-" else args.answer, next(iter(args.field), None)))
    if not (replies or args.delegate or args.accept):
        raise usage("takes an ANSWER, --reply, --delegate or --accept", "give one of them")
    if (args.because or args.replaces) and len(replies) != 1:
        raise usage("--because and --replaces go with one answer", "send several under a draft's `answers`")
    return [reply._replace(because=args.because, replaces=args.replaces) for reply in replies]
