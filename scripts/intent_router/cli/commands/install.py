"""Copy the skills to where a harness finds them, and register the hook.

Run it again to upgrade. `python install.py` takes the same options, and --uninstall.
"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from intent_router import __version__
from intent_router.cli import setup
from intent_router.cli.command import Result
from intent_router.errors import BadInput, Problem
from intent_router.install import packages, planning, skills
from intent_router.install.destinations import Place
from intent_router.install.hooks import hooking
from intent_router.install.planning import Wishes
from intent_router.install.running import carry_out
from intent_router.workspace.harnesses import DEFAULT_HARNESS


def configure(parser: ArgumentParser) -> None:
    setup.add_options(parser, DEFAULT_HARNESS.name)
    text = "remind the agent, once, of a contract that it routed and did not verify (default: as it is; at first, no)"
    parser.add_argument("--stop-hook", action=BooleanOptionalAction, help=text)


def run(args: Namespace) -> Result:
    if args.no_hooks and args.stop_hook is not None:
        raise BadInput(Problem("usage", "--no-hooks", "rules out changing the stop hook", "leave one of them out"))
    place = setup.chosen_place(args)
    harnesses = setup.chosen_harnesses(args, DEFAULT_HARNESS.name)
    wishes = Wishes(harnesses, _chosen_skills(args), not args.no_hooks, args.stop_hook)
    report = carry_out(planning.install, place, wishes, args.dry_run)

    launcher = hooking.launcher(place, harnesses[0], {})
    if launcher and not args.dry_run:
        report.notes += packages.prepare(str(place.path(launcher)))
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
        if wishes.hooks and row.hooks and row.hooks.approval and (place.project or row.hooks.approves_users_hooks)
    ]
    first = wishes.harnesses[0]
    example = f", and try `{first.call}{wishes.skills[0]} refactor auth`" if wishes.skills else ""
    return [*steps, f"Next: start a new conversation in {first.title}{example}."]
