"""Retire a contract that won't be done."""

from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result, words
from intent_router.cli.views.escaping import line
from intent_router.contract.drafting.lifecycle import close
from intent_router.contract.storage.codec import to_data
from intent_router.errors import BadInput, Problem
from intent_router.workspace.secrets import without_secrets


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("intent", metavar="INTENT")
    parser.add_argument("--why", required=True, metavar="TEXT", type=words, help="the reason, for the trace")


def run(args: Namespace) -> Result:
    if not args.why.strip():
        raise BadInput(Problem("usage", "--why", "is empty", "say why it won't be done"))
    why, hidden = without_secrets(args.why.strip(), "the reason")
    contract = close(args.root, args.intent, why)
    lines = [f"{contract.intent} is superseded; `intent list --all` still shows it.", *map(line, hidden)]
    return Result(to_data(contract) | ({"hidden": hidden} if hidden else {}), "\n".join(lines))
