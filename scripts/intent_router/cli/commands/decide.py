"""Record a lasting rule of the user's. Later agents are told of it, and the gate runs its check."""

from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result, read_request, words
from intent_router.cli.views import decisions as view
from intent_router.cli.views.escaping import line
from intent_router.contract.drafting.draft import check_problems
from intent_router.decisions.gate import unmatched
from intent_router.decisions.index import open_index
from intent_router.decisions.lookup import standing_id
from intent_router.decisions.rules import save_rule
from intent_router.errors import refuse


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="the rule, in the user's words; - reads standard input")
    parser.add_argument("--because", metavar="WHY", type=words, default="", help="the user's reason")
    parser.add_argument(
        "--applies",
        metavar="PATTERN",
        type=words,
        action="append",
        default=[],
        help="paths as in .gitignore, or PATH:FIRST-LAST; repeat it for more (default: the whole project)",
    )
    parser.add_argument("--check", metavar="COMMAND", type=words, default="", help="fails when the rule is broken")
    parser.add_argument("--replaces", metavar="ID", action="append", default=[], help="a decision that stops applying")


def run(args: Namespace) -> Result:
    text, check = read_request(args.text), args.check.strip()
    refuse(check_problems(check, "--check"))
    replaces = [standing_id(args.root, id) for id in args.replaces]
    rule = save_rule(args.root, text, args.because.strip(), args.applies, check, replaces)
    saved = next(decision for decision in open_index(args.root).everything() if decision.id == rule.id)
    warnings = list(unmatched(args.root, [saved]))
    lines = [*view.as_text(saved, None), *(line(f"warning: {warning.message}") for warning in warnings)]
    if saved.replaced_by:
        lines.append(f"This rule was replaced before. To bring it back, add `--replaces {saved.replaced_by}`.")
    else:
        lines.append(f"Next: commit {saved.source}.")
    return Result(view.as_json(saved) | {"warnings": [warning._asdict() for warning in warnings]}, "\n".join(lines))
