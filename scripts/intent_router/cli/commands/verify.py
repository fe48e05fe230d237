"""Run a contract's checks, take the verdicts on the rest, and print the Intent check."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from intent_router.cli.check_runner import runner_for
from intent_router.cli.command import Result, document_name, read_document
from intent_router.cli.views import verification as view
from intent_router.contract.evidence.checker import Checker
from intent_router.contract.freshness import out_of_date
from intent_router.contract.model import Contract
from intent_router.contract.storage import store
from intent_router.contract.storage.codec import plain
from intent_router.contract.verify.baseline import record_baseline
from intent_router.contract.verify.judging import listed, owed
from intent_router.contract.verify.verdicts import read_verdicts
from intent_router.contract.verify.verification import Outcome, recheck, require_verifiable, verify
from intent_router.errors import IntentError, Problem
from intent_router.plan import plan_files


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("intent", metavar="INTENT")
    parser.add_argument("file", metavar="FILE", nargs="?", help="the model's verdicts; - reads standard input")
    parser.add_argument("--before", action="store_true", help="ahead of the work: record which checks pass already")
    parser.add_argument("--base", metavar="REV", help="measure the delivery from this commit")
    parser.add_argument("--again", action="store_true", help="replace the verification of a verified contract")
    parser.add_argument("--dry-run", action="store_true", help="list the commands and the verdicts owed; run nothing")


def run(args: Namespace) -> Result:
    try:
        contract = store.load(args.root, args.intent).contract
        require_verifiable(contract)
        if args.dry_run:
            return _rehearse(contract)
        if contract.status == "verified" and not args.again:
            return _recheck(args, contract)
        return _before(args, contract) if args.before else _verify(args, contract)
    except IntentError as error:
        error.beside = {"status": "not_verified", "results": []}
        raise


def _rehearse(contract: Contract) -> Result:
    data = {
        "status": "verified" if contract.status == "verified" else "not_verified",
        "results": [],
        "commands": [{"constraint": c.id, "check": c.check} for c in contract.constraints if c.check],
        "owed": [constraint.id for constraint in owed(contract)],
    }
    return Result(data, "\n".join(view.rehearsal(contract)), outcome="dry_run")


def _before(args: Namespace, contract: Contract) -> Result:
    contract = record_baseline(runner_for(args.root), contract)
    before = [{"constraint": c.id, **plain(c.before)} for c in contract.constraints if c.before]
    data = {"status": "not_verified", "results": [], "before": before}
    return Result(data, "\n".join(view.baseline(contract)), outcome="before")


def _verify(args: Namespace, contract: Contract) -> Result:
    verdicts = []
    if args.file:
        text, name = read_document(args.file, args.cwd), document_name(args.file, "verdicts")
        verdicts = read_verdicts(text, name, contract, Checker(args.root, args.cwd.resolve()))
    outcome = verify(runner_for(args.root), contract, verdicts, args.base, _plan_problems(args.root, contract.intent))
    return _result(outcome, view.intent_check(outcome))


def _recheck(args: Namespace, contract: Contract) -> Result:
    outcome, changed = recheck(runner_for(args.root), contract), out_of_date(args.root, contract)
    return _result(outcome, view.recheck(outcome, changed), finished=True, out_of_date=changed)


def _plan_problems(root: Path, intent: str) -> list[Problem]:
    if not plan_files.exists(root, intent):
        return []
    plan = plan_files.load(root, intent)
    left = [f"{id} is {progress.status}" for id, progress in plan.progress.items() if not progress.finished]
    fix = f"finish those tasks (`intent plan next {intent}`), or cancel the ones that are not needed"
    return [Problem("plan_unfinished", intent, f"its plan is not finished: {listed(left)}", fix)] if left else []


def _result(outcome: Outcome, lines: Iterable[str], **more: object) -> Result:
    verification = outcome.verification
    before = {constraint.id: plain(constraint.before) for constraint in outcome.contract.constraints}
    data = {
        "status": verification.status,
        "results": [{"pointer": None, **plain(r), "before": before.get(r.constraint)} for r in verification.results],
        "problems": [problem._asdict() for problem in outcome.problems],
        "amendments": list(outcome.contract.amendments),
        "set_aside": plain(outcome.contract.set_aside),
        "tests": plain(verification.tests),
        "left_to": outcome.left_to,
        **more,
    }
    return Result(data, "\n".join(lines), exit_code=1 if outcome.problems else 0, outcome=verification.status)
