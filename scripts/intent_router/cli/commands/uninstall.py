"""Take out what `install` wrote. Files that you edited stay, and so does .intent/."""

from argparse import ArgumentParser, Namespace

from intent_router.cli import setup
from intent_router.cli.command import Result
from intent_router.install import planning
from intent_router.install.planning import Wishes
from intent_router.install.running import carry_out
from intent_router.install.skills import SKILLS


def configure(parser: ArgumentParser) -> None:
    setup.add_options(parser, "all")


def run(args: Namespace) -> Result:
    place = setup.chosen_place(args)
    wishes = Wishes(setup.chosen_harnesses(args), () if args.hooks_only else args.skill or SKILLS, not args.no_hooks)
    report = carry_out(planning.uninstall(place, wishes), place, args.dry_run)
    return setup.result(report, place, args.dry_run, "Uninstalled Intent Router")
