"""Answer a harness's event, read from standard input. Always exits 0."""

import sys
from argparse import ArgumentParser, Namespace
from typing import NoReturn

from intent_router.hook import entry
from intent_router.hook.reply import STOP_FLAG
from intent_router.workspace.harnesses import HARNESSES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("harness", metavar="HARNESS", nargs="?", default="", help=", ".join(HARNESSES))
    parser.add_argument(STOP_FLAG, action="store_true", help="on a stop event, remind once of an unverified contract")


def run(args: Namespace) -> NoReturn:
    # `intent hook ...` goes straight to the entry; only `intent -C DIR hook ...` comes by here.
    sys.exit(entry.main([args.harness] + [STOP_FLAG] * args.stop_reminder, str(args.cwd)))
