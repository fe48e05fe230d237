"""Find the command in the arguments, and parse the rest for it. Only that command is imported."""

import argparse
import importlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn, cast

from intent_router import __version__
from intent_router.bootstrap.folders import find_root
from intent_router.cli import commands
from intent_router.cli.command import Command
from intent_router.errors import BadInput, Problem, nearest

# argparse takes whatever starts with a dash for an option. No real argument holds a NUL, so one marks text.
_TEXT = "\0"


class Parser(argparse.ArgumentParser):
    """Raises where argparse would exit, and takes the shared options at every level of subcommand."""

    has_subcommands = False

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")
        self.add_argument("-C", dest="cwd", metavar="DIR", default=argparse.SUPPRESS, help="run as if started in DIR")

    def add_subparsers(self, **options: Any) -> Any:
        self.has_subcommands = True
        return super().add_subparsers(**options)

    def parse_in_any_order(self, argv: list[str]) -> argparse.Namespace:
        """Before 3.12, argparse gives up on an optional argument that an option precedes: `answer x --json B`."""
        args, left_over = self.parse_known_args(argv)
        if not left_over:
            return args
        return self.parse_args(argv) if self.has_subcommands else self.parse_intermixed_args(argv)

    def error(self, message: str) -> NoReturn:
        usage = " ".join(self.format_usage().split())
        raise BadInput(Problem("usage", self.prog, message.replace(_TEXT, ""), usage))


def names() -> list[str]:
    return sorted(file[:-3] for file in os.listdir(commands.__path__[0]) if re.fullmatch(r"[a-z]+\.py", file))


def split(argv: list[str]) -> tuple[str, list[str]]:
    """The command's name, and every other argument."""
    for at, argument in enumerate(argv):
        if not argument.startswith("-") and argv[at - 1 : at] != ["-C"]:
            return argument, argv[:at] + argv[at + 1 :]
    return "", argv


def parse(name: str, argv: list[str]) -> tuple[Command, argparse.Namespace]:
    if not name:
        _without_command(argv)
    if name not in names():
        fix = f"did you mean `{nearest(name, names())}`? `intent --help` lists them"
        raise BadInput(Problem("usage", "intent", f"there is no command {name!r}", fix))
    command = _load(name)
    parser = Parser(prog=f"intent {name}", description=command.__doc__)
    command.configure(parser)
    args = parser.parse_in_any_order(
        [_TEXT + argument if _is_text(argument, parser) else argument for argument in argv]
    )
    vars(args).update({key: _unmarked(value) for key, value in vars(args).items()})

    args.json = getattr(args, "json", False)
    args.cwd = Path(getattr(args, "cwd", ".")).absolute()
    if not args.cwd.is_dir():
        raise BadInput(Problem("usage", "-C", f"{args.cwd} is not a folder", "name a folder in the workspace"))
    args.root = find_root(args.cwd)
    return command, args


def _is_text(argument: str, parser: Parser) -> bool:
    if not argument.startswith("-") or argument in ("-", "--"):
        return False
    option, declared = argument.partition("=")[0], list(_declared(parser))
    if any(option in action.option_strings for action in declared):
        return False
    # A lone `--word` can be a request; anywhere else it is a mistyped option, and must not be saved as text.
    return any(action.dest == "request" for action in declared) or not re.fullmatch(r"--[\w-]+", option)


def _declared(parser: argparse.ArgumentParser) -> Iterator[argparse.Action]:
    """A command's arguments, with those of its subcommands."""
    for action in parser._actions:
        yield action
        if isinstance(action, argparse._SubParsersAction):
            for subcommand in action.choices.values():
                yield from _declared(subcommand)


def _unmarked(value: Any) -> Any:
    if isinstance(value, list):
        return [_unmarked(item) for item in value]
    return value.removeprefix(_TEXT) if isinstance(value, str) else value


def _load(name: str) -> Command:
    return cast(Command, importlib.import_module(f"{commands.__name__}.{name}"))


def _without_command(argv: list[str]) -> NoReturn:
    rows = (f"  {name:<12} {(_load(name).__doc__ or '').splitlines()[0]}" for name in names())
    parser = Parser(
        prog="intent",
        usage="intent [-C DIR] [--json] COMMAND ...",
        description="commands:\n" + "\n".join(rows),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"intent {__version__}")
    parser.parse_args(argv)
    parser.error(f"name a command: {', '.join(names())}")
