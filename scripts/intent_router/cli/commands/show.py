"""Print a contract, and flag the evidence that has changed since."""

from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result
from intent_router.cli.views import contract as view
from intent_router.cli.views import pull_request, verification
from intent_router.cli.views.escaping import line
from intent_router.cli.views.markdown import contract_page
from intent_router.cli.views.plan_resume import glance
from intent_router.cli.views.questions import as_comment
from intent_router.contract.freshness import Freshness, Reviewer, out_of_date
from intent_router.contract.model import Contract
from intent_router.contract.storage import store
from intent_router.contract.storage.codec import Data, plain, to_data
from intent_router.contract.storage.versions import VERSIONS, downgraded
from intent_router.formats.yaml_writer import dump


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("intent", metavar="INTENT")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--spec-version", choices=VERSIONS, help="the whole spec in this version, as YAML")
    form.add_argument("--pr", action="store_true", help="a pull request's description, for reviewers")
    form.add_argument("--markdown", action="store_true", help="the whole contract, as Markdown")
    form.add_argument("--questions", action="store_true", help="the open questions, as a comment to post on the ticket")


def run(args: Namespace) -> Result:
    contract, stored = store.load(args.root, args.intent)
    if args.spec_version:
        as_stored = stored["spec_version"] == args.spec_version == "0.1"
        data = stored if as_stored else downgraded(to_data(contract), args.spec_version)
        return Result(data, dump(data).removesuffix("\n"))
    if args.questions:
        return _questions(contract)
    if args.pr:
        return pull_request.result(args.root, contract)

    reviewed = Reviewer(args.root).review(contract)
    drifted = [found for found in reviewed if (found.stale or found.now) and not (found.own and contract.finished)]
    flags = {found.constraint.id: str(found) for found in drifted}
    aged = out_of_date(args.root, contract)
    checked = verification.headline(contract.verification, aged) if contract.verification else ""
    if args.markdown:
        lines = list(contract_page(contract, flags, checked))
    else:
        lines = [view.headline(contract), f"request: {line(contract.request)}", *view.body(contract, flags)]
        plan = glance(args.root, contract.intent) if contract.status == "routed" else None
        lines += [*filter(None, [checked]), *view.next_step(contract)]
        if plan:
            lines[-1:] = plan.lines  # They end with a next step of their own.
    data = stored if stored["spec_version"] == "0.1" else _flagged(to_data(contract), drifted, aged)
    return Result(data, "\n".join(lines))


def _questions(contract: Contract) -> Result:
    """After a HALT no round is pending, and every open question is the user's."""
    questions = [u for u in contract.round or contract.open if u.question and not contract.finished]
    if not questions:
        return Result({"questions": [], "comment": ""}, f"{contract.intent} has no open question.")
    comment = "\n".join(as_comment(contract, questions))
    return Result({"questions": plain(questions), "comment": comment}, comment)


def _flagged(data: Data, drifted: list[Freshness], aged: list[str]) -> Data:
    by_id = {constraint["id"]: constraint for constraint in data["constraints"]}
    for found in drifted:
        drift = {"status": found.status, "now": found.now, "own": found.own}
        by_id[found.constraint.id]["drift"] = {key: value for key, value in drift.items() if value}
    if aged:
        data["verification"]["out_of_date"] = aged
    return data
