"""Check a draft against the workspace, decide its state, and save the contract."""

from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result, document_name, read_document
from intent_router.cli.views.contract import decided
from intent_router.contract.drafting.lifecycle import emit
from intent_router.workspace.config import load_config


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the draft, as YAML or JSON; - reads standard input")
    parser.add_argument("--unattended", action="store_true", help="take each reversible recommendation; never ASK")
    parser.add_argument("--redo", action="store_true", help="archive the saved contract and its plan, and start anew")


def run(args: Namespace) -> Result:
    config = load_config(args.root)
    emitted = emit(
        args.root,
        args.cwd.resolve(),
        read_document(args.file, args.cwd),
        document_name(args.file, "draft"),
        unattended=args.unattended,
        redo=args.redo,
        ask_budget=config.ask_budget if config.ask_budget_set else None,
        questions=config.questions,
    )
    return decided(args.root, emitted)
