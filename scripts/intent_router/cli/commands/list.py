"""List the unfinished contracts."""

from argparse import ArgumentParser, Namespace

from intent_router.cli.command import Result
from intent_router.cli.views.escaping import line
from intent_router.cli.views.plan_resume import glance
from intent_router.contract.evidence.quotes import excerpt
from intent_router.contract.storage.store import load_all

MAX_SHOWN = 30


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="the verified and the superseded too")


def run(args: Namespace) -> Result:
    saved, problems = load_all(args.root)
    shown = [contract for contract in saved if args.all or not contract.finished]
    # The unfinished first; then the latest to be routed. One that is not routed yet waits for a person.
    ranked = sorted(shown, key=lambda c: (not c.finished, not c.routed_at, c.routed_at or ""), reverse=True)
    newest = {contract.intent for contract in ranked[:MAX_SHOWN]}
    width = max(map(len, newest), default=0)
    rows, lines = [], []
    for c in shown:
        plan = None if c.finished else glance(args.root, c.intent)
        row = {"intent": c.intent, "state": c.decision.state, "status": c.status, "request": c.request}
        rows.append({**row, "plan": plan.data} if plan else row)
        if c.intent not in newest:
            continue
        lines.append(f"{c.intent:<{width}}  {c.decision.state:<5}  {c.status:<10}  {line(excerpt(c.request))}")
        lines += (f"  {told}" for told in (plan.lines if plan else ()))
    if len(shown) > MAX_SHOWN:
        lines.append(f"And {len(shown) - MAX_SHOWN} more; --json lists them all.")
    if not shown:
        lines.append(f"No unfinished contract; --all shows {len(saved)} more." if saved else "No contract.")
    lines += (f"unreadable: {problem}" for problem in problems)
    return Result({"contracts": rows, "problems": [problem._asdict() for problem in problems]}, "\n".join(lines))
