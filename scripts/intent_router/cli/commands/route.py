"""Say who should take a request, how hard it is, and which model suits it."""

import os
from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result, read_request
from intent_router.cli.views.plan_resume import resumed
from intent_router.errors import BadInput, Problem, refuse
from intent_router.routing.classify.detection import Recent
from intent_router.routing.engine import Router
from intent_router.routing.explanation import route_json, route_text
from intent_router.routing.session.briefing import brief
from intent_router.routing.session.conversation import Conversation
from intent_router.workspace.config import load_config
from intent_router.workspace.harnesses import HARNESSES
from intent_router.workspace.path_patterns import relative


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("request", metavar="REQUEST", help="the user's words, or - to read them")
    parser.add_argument(
        "--files", metavar="PATH", nargs="+", default=[], help="every file that will change or be added"
    )
    parser.add_argument("--session", metavar="ID", default="", help="remember the route for this conversation's next")
    parser.add_argument("--quick", action="store_true", help="treat it as a quick change, whatever it says")
    parser.add_argument("--harness", choices=list(HARNESSES), help="use this harness's agents, skills and model names")


def run(args: Namespace) -> Result:
    request = read_request(args.request)
    config = load_config(args.root)
    router = Router(args.root, config, args.harness, args.cwd)
    refuse(router.catalogue.trigger_problems)
    with Conversation(args.root, args.session) as conversation:
        route = router.route(request, Recent.restored(conversation.last_route), scope=_files(args), quick=args.quick)
        if route.choice.unknown:
            raise BadInput(route.choice.unknown)
        briefing = brief(args.root, route, config, conversation)
    text = route_text(route, briefing, config)
    return resumed(args.root, request, Result(route_json(route, briefing, config), text, outcome=route.choice.decision))


def _files(args: Namespace) -> list[str]:
    """From the workspace's root, each once."""
    paths = [
        args.cwd / path.strip().replace("\\", "/") for each in args.files for path in each.split(",") if path.strip()
    ]
    for path in paths:
        if os.path.isdir(path) or "*" in str(path):
            raise BadInput(Problem("not_a_file", "--files", f"{path.name} is not one file", "name each file in it"))
    return list(dict.fromkeys(relative(args.root, path) for path in paths))
