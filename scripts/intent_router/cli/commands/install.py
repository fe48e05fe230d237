"""Copy the skills to where a harness finds them, and register the hook.

Run it again to upgrade. `python install.py` takes the same options, and --uninstall.
"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from intent_router import __version__
from intent_router.cli import setup
from intent_router.cli.command import Result
from intent_router.errors import BadInput, Problem
from intent_router.install import doctor, host_tools, packages, permissions, planning, skills
from intent_router.install.destinations import Place
from intent_router.install.hooks import hooking
from intent_router.install.planning import Wishes
from intent_router.install.running import carry_out
from intent_router.workspace.harnesses import DEFAULT_HARNESS


def configure(parser: ArgumentParser) -> None:
    setup.add_options(parser, DEFAULT_HARNESS.name)
    text = "remind the agent, once, of a contract that it routed and did not verify (default: as it is; at first, no)"
    parser.add_argument("--stop-hook", action=BooleanOptionalAction, help=text)
    text = "let Claude Code run, unasked, our commands that run nothing of the repository's (default: as it is)"
    parser.add_argument("--permissions", action=BooleanOptionalAction, help=text)


def run(args: Namespace) -> Result:
    if args.no_hooks and args.stop_hook is not None:
        raise BadInput(Problem("usage", "--no-hooks", "rules out changing the stop hook", "leave one of them out"))
    place = setup.chosen_place(args)
    harnesses = setup.chosen_harnesses(args, DEFAULT_HARNESS.name)
    if args.permissions and DEFAULT_HARNESS not in harnesses:
        raise BadInput(Problem("usage", "--permissions", "is for Claude Code alone", "add --harness claude-code"))
    wishes = Wishes(harnesses, _chosen_skills(args), not args.no_hooks, args.stop_hook, args.permissions)
    report = carry_out(planning.install(place, wishes), place, args.dry_run)

    launcher = hooking.launcher(place, harnesses[0], {})
    if launcher and not args.dry_run:
        notes, problems = packages.prepare(str(place.path(launcher)))
        report.notes += notes
        report.problems += problems
    if any("/scripts/" in file.replace("\\", "/") for file in report.kept):
        report.notes.append(
            "A script that you edited may not fit this version. To get ours, delete it and install again."
        )
    if place.project and report.written:
        report.notes += host_tools.lines_to_add(place.project)
        if permissions.file_name(place) in report.written:
            report.notes.append(f"{permissions.file_name(place)} names paths on this machine, so don't commit it.")
    return setup.result(
        report, place, args.dry_run, f"Installed Intent Router {__version__}", _next_steps(place, wishes)
    )


def _chosen_skills(args: Namespace) -> list[str]:
    if args.hooks_only:
        return []
    available = skills.sources()
    if missing := [name for name in args.skill or () if name not in available]:
        fix = "run `python install.py` from a checkout of Intent Router"
        raise BadInput(Problem("usage", "--skill", f"this copy does not hold {', '.join(missing)}", fix))
    return [name for name in available if name in (args.skill or available)]


def _next_steps(place: Place, wishes: Wishes) -> list[str]:
    steps = [
        f"In {row.title}, {row.hooks.approval}."
        for row in wishes.harnesses
        if wishes.hooks and row.hooks.approval and (place.project or row.hooks.approves_users_hooks)
    ]
    first = wishes.harnesses[0]
    example = f", and try `{first.call}{wishes.skills[0]} refactor auth`" if wishes.skills else ""
    check = f"`{doctor.command(place, 'doctor')}` checks the install."
    commit = "commit these files, " if place.project else ""
    return [*steps, check, f"Next: {commit}start a new conversation in {first.title}{example}."]
