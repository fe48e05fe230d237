"""Look a request up in the workspace: files, dependencies, routes, settings, tests, history, decisions and rules."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from intent_router.cli.command import Result, positive, read_request
from intent_router.cli.views.plan_resume import resumed
from intent_router.probe.budget import CHARACTERS_PER_TOKEN, DEFAULT_TOKENS
from intent_router.probe.surfaces import SURFACES

# How many times its usual number of findings a surface looks for, when it is asked for by name.
DIG_DEPTH = 5
# Room for each file that `--limit` adds to the usual ones, unless `--budget` says otherwise.
FILE_TOKENS = 75
MIN_TOKENS = 50
# In characters: what a first fitting may have left unused, which a second would fill.
SLACK = 400


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("request", metavar="REQUEST", help="the user's words, or - to read them")
    parser.add_argument("--limit", type=positive, metavar="N", help="list this many files (default: 5)")
    parser.add_argument("--budget", type=_tokens, metavar="TOKENS", help="give a fuller answer, up to this size")
    parser.add_argument(
        "--surface", type=_surface, action="append", metavar="NAME", help=f"dig into: {', '.join(SURFACES)}"
    )


def run(args: Namespace) -> Result:
    from intent_router.cli.views.decisions import with_probe
    from intent_router.contract.recall import recall
    from intent_router.probe import engine, report_text

    request = read_request(args.request)
    tokens = args.budget or DEFAULT_TOKENS + FILE_TOKENS * max((args.limit or 0) - engine.DEFAULT_FILES, 0)
    depth = DIG_DEPTH if args.surface else min(max((args.budget or 0) // DEFAULT_TOKENS, 1), DIG_DEPTH)
    names = [name for name in SURFACES if name in (args.surface or SURFACES)]
    report = engine.probe(args.root, request, names, args.limit, depth)
    report = report._replace(brief=not (args.surface or args.budget or args.limit))
    saved = recall(args.root, request)
    report.failed.extend(("contracts", error) for error in saved.failed)

    def within(room: int) -> Result:
        data, text = report_text.as_json(report, saved.contracts, room), report_text.as_text(report, saved.lines, room)
        result = Result(data, text, outcome="degraded" if report.failed else "ok")
        result = with_probe(args.root, request, [file.path for file in report.files], result, room)
        return resumed(args.root, request, result)

    room = tokens * CHARACTERS_PER_TOKEN
    result = within(room)
    # Decisions and a plan under way add their own lines, and findings give way to them.
    excess = len(report_text.printed(result.data) if args.json else result.text) + 1 - room
    return within(max(room - excess - SLACK, MIN_TOKENS * CHARACTERS_PER_TOKEN)) if excess > 0 else result


def _tokens(argument: str) -> int:
    if positive(argument) < MIN_TOKENS:
        raise ArgumentTypeError(f"{argument} tokens hold no answer; give at least {MIN_TOKENS}")
    return int(argument)


def _surface(argument: str) -> str:
    wanted = argument.lower().replace("_", "-")
    for name, others in SURFACES.items():
        if wanted == name or wanted in others:
            return name
    raise ArgumentTypeError(f"there is no surface {argument!r}; choose from {', '.join(SURFACES)}")
