"""Check whole specs against their format and its invariants. Needs no workspace."""

from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result, document_name, read_document
from intent_router.contract.storage.spec import MAX_SPEC_BYTES, parse_spec
from intent_router.errors import IntentError, raise_together


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="IntentSpec 0.1, 0.2 or 0.3; - reads standard input")


def run(args: Namespace) -> Result:
    errors = []
    for file in args.files:
        try:
            parse_spec(read_document(file, args.cwd, MAX_SPEC_BYTES), document_name(file, "spec"))
        except IntentError as error:
            errors.append(error)
    raise_together(errors)
    return Result({"problems": []}, f"Valid: {', '.join(args.files)}")
