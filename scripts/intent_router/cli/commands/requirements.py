"""List what a ticket demands."""

from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result, read_document
from intent_router.cli.views.escaping import line
from intent_router.text.requirements import requirements
from intent_router.workspace.secrets import without_secrets


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="an issue, a plan or a spec; - reads standard input")


def run(args: Namespace) -> Result:
    found = requirements(without_secrets(read_document(args.file, args.cwd))[0])
    lines = [f"{requirement.id} (line {requirement.line}): {line(requirement.text)}" for requirement in found]
    if found:
        lines.append("Next: name the file in a draft's `ticket`, and each of these becomes a constraint.")
    else:
        lines.append("No list of requirements was found. Write what it demands as `explicit` constraints.")
    return Result({"requirements": [requirement._asdict() for requirement in found]}, "\n".join(lines))
