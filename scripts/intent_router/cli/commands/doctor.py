"""Show what each harness finds of ours, whether the hook answers, and what is left to fix or approve."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from intent_router import __version__
from intent_router.cli import setup
from intent_router.cli.command import Result
from intent_router.errors import Problem
from intent_router.install import doctor, permissions
from intent_router.install.destinations import USER, Place
from intent_router.install.doctor import Checkup
from intent_router.workspace.harnesses import DEFAULT_HARNESS


def configure(parser: ArgumentParser) -> None:
    setup.add_place_options(parser)
    setup.add_harness_option(parser, "all")


def run(args: Namespace) -> Result:
    here = setup.named_place(args) or setup.current_project(args)
    checkups = [doctor.examine(here, harness) for harness in setup.chosen_harnesses(args)]
    problems = list(dict.fromkeys(problem for checkup in checkups for problem in checkup.problems))
    if not problems and not any(checkup.skills for checkup in checkups):
        fix = f"run {doctor.install_command(here, checkups[0].harness)}"
        problems.append(Problem("not_installed", str(here.root), "has none of our skills, nor has your home", fix))

    verdict = f"{len(problems)} to fix" if problems else "nothing to fix"
    lines = [f"Intent Router {__version__} in {here.root}: {verdict}"]
    lines += [line for checkup in checkups for line in _lines(checkup, here)]
    data = {
        "version": __version__,
        "root": str(here.root),
        "harnesses": [_data(checkup) for checkup in checkups],
        "problems": [problem._asdict() for problem in problems],
    }
    text = "\n".join([*lines, *map(str, problems)])
    return Result(data, text, *((1, "problems") if problems else (0, "ok")))


def _lines(checkup: Checkup, here: Place) -> Iterator[str]:
    harness = checkup.harness
    name = harness.name if checkup.program else f"{harness.name} (`{harness.program}` is not on PATH)"
    if not (checkup.skills or checkup.hooks):
        yield f"{name}: nothing installed"
        return
    yield name
    for scope, version in dict.fromkeys((skill.scope, skill.version) for skill in checkup.skills):
        names = dict.fromkeys(each.name for each in checkup.skills if (each.scope, each.version) == (scope, version))
        yield f"  skills ({scope}, {version}): {', '.join(names)}"
    for hook in checkup.hooks:
        yield f"  hook ({hook.scope}): {'answers' if hook.answers else 'does not answer'}, in {hook.file}"
    place = USER if checkup.skills and checkup.skills[0].scope == USER.scope else here
    if not checkup.hooks:
        yield f"  hook: none; {doctor.install_command(place, harness, '--hooks-only')} adds it"
    installed = any(skill.scope == place.scope for skill in checkup.skills)
    if harness == DEFAULT_HARNESS and installed and not permissions.are_granted(place):
        command = doctor.install_command(place, harness, "--hooks-only", "--permissions")
        yield f"  permissions: Claude Code asks before it saves each answer; {command} allows that"
    yield from (f"  if you haven't yet: {step}" for step in checkup.approvals)


def _data(checkup: Checkup) -> dict[str, Any]:
    return {
        "name": checkup.harness.name,
        "program": checkup.program,
        "skills": [skill._asdict() for skill in checkup.skills],
        "hooks": [hook._asdict() for hook in checkup.hooks],
        "approvals": checkup.approvals,
        "problems": [problem._asdict() for problem in checkup.problems],
    }
