"""List the installed agents and skills, or write a new agent."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from intent_router.cli.command import Result, words
from intent_router.errors import BadInput, Problem, Refused
from intent_router.routing.inventory.catalogue import Catalogue, load_catalogue
from intent_router.routing.inventory.loading import shown_path
from intent_router.routing.inventory.new_agent import agent_text, default_name, write_agent
from intent_router.routing.selection.domains import Gap
from intent_router.stacks.technologies import FILE_PATTERNS
from intent_router.workspace.harnesses import DEFAULT_HARNESS, HARNESSES


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    listing = actions.add_parser("list", help="what is installed, and the files that were skipped")
    listing.add_argument("--harness", choices=HARNESSES, help="only what this harness loads")
    new = actions.add_parser("new", help="write an agent for a domain that nobody covers")
    new.add_argument("name", nargs="?", type=words, metavar="NAME", help="default: DOMAIN-expert")
    new.add_argument("--domain", type=words, help="the technology or field; default: from NAME")
    for option in ("--keywords", "--file-patterns"):
        new.add_argument(option, nargs="+", action="extend", default=[], type=words, help="with commas between")
    new.add_argument("--description", type=words, default="", help="when to use the agent")
    new.add_argument("--user", action="store_true", help="for all your projects")
    new.add_argument("--harness", choices=HARNESSES, default=DEFAULT_HARNESS.name)


def run(args: Namespace) -> Result:
    catalogue = load_catalogue(args.root, args.harness)
    return _list(args, catalogue) if args.action == "list" else _new(args, catalogue)


def _list(args: Namespace, catalogue: Catalogue) -> Result:
    entries = [entry._replace(path=shown_path(args.root, entry.path)) for entry in catalogue.entries]
    problems = [*catalogue.problems, *catalogue.trigger_problems]
    agents = sum(entry.kind == "agent" for entry in entries)
    lines = [f"agents: {agents}, skills: {len(entries) - agents}"]
    lines += [f"skipped {problem}" for problem in problems]
    for kind, scope in dict.fromkeys((entry.kind, entry.scope) for entry in entries):
        names = sorted(entry.call for entry in entries if (entry.kind, entry.scope) == (kind, scope))
        lines.append(f"{scope} {kind}s: {', '.join(names)}")
    if catalogue.unused_triggers:
        lines.append(f"triggers that name nothing installed: {', '.join(catalogue.unused_triggers)}")
    lines.append("Next: `intent route REQUEST` chooses one; `intent agents new --domain DOMAIN` adds an agent.")
    data = {
        "entries": [entry._asdict() for entry in entries],
        "problems": [problem._asdict() for problem in problems],
        "unused_triggers": catalogue.unused_triggers,
    }
    return Result(data, "\n".join(lines))


def _new(args: Namespace, catalogue: Catalogue) -> Result:
    domain = (args.domain or (args.name or "").removesuffix("-expert").replace("-", " ")).strip()
    if not domain:
        raise BadInput(Problem("usage", "intent agents new", "needs a domain", "pass --domain, as `route` prints it"))
    name, harness = args.name or default_name(domain), HARNESSES[args.harness]
    gap = Gap(domain, _split(args.keywords), _split(args.file_patterns) or FILE_PATTERNS.get(domain.lower(), []))
    text = agent_text(name, gap, args.description, harness)
    if twin := catalogue.find(name, "agent"):
        where = shown_path(args.root, twin.path)
        raise Refused(Problem("exists", where, f"is an agent named {name} already", "edit it, or pass another NAME"))
    path = shown_path(args.root, str(write_agent(args.root, name, text, harness, args.user)))
    next_step = f"add what this project expects of {domain} work. {harness.title} may need a restart to load it."
    return Result({"name": name, "path": path, **gap._asdict()}, f"Wrote {path}\nNext: {next_step}")


def _split(values: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(part.strip() for value in values for part in value.split(",") if part.strip()))
