"""What `install`, `uninstall` and `doctor` share: where, for which harnesses, and the report."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from intent_router.cli.command import Result
from intent_router.errors import BadInput, Problem
from intent_router.install import destinations
from intent_router.install.destinations import USER, Place
from intent_router.install.hooks import hooking
from intent_router.install.running import Report, summarised
from intent_router.install.skills import SKILLS
from intent_router.workspace.harnesses import HARNESSES, Harness


def add_harness_option(parser: ArgumentParser, default: str) -> None:
    choices = [*HARNESSES, "all"]
    text = f"{', '.join(choices)}; may be repeated (default: {default})"
    parser.add_argument("--harness", action="append", choices=choices, metavar="NAME", help=text)


def add_place_options(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--project", metavar="DIR", help="this project (default: the current one)")
    where.add_argument("--user", action="store_true", help="your home, for all projects")


def add_options(parser: ArgumentParser, default_harness: str) -> None:
    add_place_options(parser)
    add_harness_option(parser, default_harness)
    text = f"{', '.join(SKILLS)}; may be repeated (default: all)"
    parser.add_argument("--skill", action="append", choices=SKILLS, metavar="NAME", help=text)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--no-hooks", action="store_true", help="leave the hooks as they are")
    what.add_argument("--hooks-only", action="store_true", help="leave the skills as they are")
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")


def chosen_harnesses(args: Namespace, default: str = "all") -> list[Harness]:
    names = args.harness or [default]
    return [row for row in HARNESSES.values() if row.name in names or "all" in names]


def current_project(args: Namespace) -> Place:
    # A home that is a repository of dotfiles is not the project of every folder below it.
    return destinations.project(args.cwd if destinations.is_home(args.root) else args.root)


def named_place(args: Namespace) -> Place | None:
    if args.user:
        return USER
    return None if args.project is None else _project(args.cwd, args.project)


def chosen_place(args: Namespace) -> Place:
    if named := named_place(args):
        return named
    if hooking.runs_from_users_skill():  # Then its hook belongs in the user's settings too.
        return USER
    if not destinations.is_our_repository(args.root):
        return current_project(args)
    answer = _ask("Where? Type a project's folder, or `user` for all your projects: ")
    if not answer:
        message = "this is Intent Router's own repository. Where do you want the skills?"
        fix = "add --project DIR for one project, or --user for all of yours"
        raise BadInput(Problem("where_to_install", str(args.root), message, fix))
    return USER if answer in ("user", "--user") else _project(args.cwd, answer)


def _ask(question: str) -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        return ""
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().strip("'\"")


def _project(cwd: Path, name: str) -> Place:
    folder = cwd / (Path.home() / name[2:] if name[:2] in ("~", "~/") else name)
    if not (name and folder.is_dir()):
        raise BadInput(Problem("usage", "--project", f"{name!r} is not a folder", "name the project's top folder"))
    return destinations.project(folder)


def result(report: Report, place: Place, dry_run: bool, headline: str, next_steps: Sequence[str] = ()) -> Result:
    wrote, removed = ("would write", "would remove") if dry_run else ("wrote", "removed")
    if not (report.written or report.removed):
        headline = "Nothing was changed" if report.problems else "Nothing to change"
    elif dry_run:
        headline = "A dry run: nothing was changed"
    elif report.problems:
        headline += " in part"
    lines = [f"{headline} in {place.root}"]
    lines += [f"  {wrote} {line}" for line in summarised(report.written)]
    lines += [f"  {removed} {line}" for line in summarised(report.removed)]
    lines += [f"  kept {file}, which you edited" for file in report.kept]
    lines += [*report.notes, *map(str, report.problems), *(() if report.problems or dry_run else next_steps)]
    data = {
        "scope": place.scope,
        "root": str(place.root),
        "dry_run": dry_run,
        **vars(report),
        "problems": [problem._asdict() for problem in report.problems],
    }
    return Result(data, "\n".join(lines), *((1, "refused") if report.problems else (0, "ok")))
