"""Say who should take a request, how hard it is, and which model suits it."""

from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result, read_request
from intent_router.cli.views.plan_resume import resumed
from intent_router.errors import BadInput, refuse
from intent_router.routing.engine import Router
from intent_router.routing.explanation import route_json, route_text
from intent_router.routing.session.briefing import brief
from intent_router.routing.session.conversation import Conversation
from intent_router.workspace.config import load_config
from intent_router.workspace.harnesses import HARNESSES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("request", metavar="REQUEST", help="the user's words, or - to read them")
    parser.add_argument("--session", metavar="ID", default="", help="remember the route for this conversation's next")
    parser.add_argument("--quick", action="store_true", help="treat it as a quick change, whatever it says")
    parser.add_argument("--harness", choices=list(HARNESSES), help="use this harness's agents, skills and model names")


def run(args: Namespace) -> Result:
    request = read_request(args.request)
    config = load_config(args.root)
    router = Router(args.root, config, args.harness, args.cwd)
    refuse(router.catalogue.trigger_problems)
    with Conversation(args.root, args.session) as conversation:
        route = router.route(request, conversation.recent, quick=args.quick)
        if route.choice.unknown:
            raise BadInput(route.choice.unknown)
        briefing = brief(args.root, route, config, conversation)
    text = route_text(route, briefing, config)
    return resumed(args.root, request, Result(route_json(route, briefing, config), text, outcome=route.choice.decision))
