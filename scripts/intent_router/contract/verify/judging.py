"""When a delivery counts as verified. Pure: the checks have run, and the changed files are known."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from intent_router.contract.model import Constraint, Contract, Judgement, Verdict
from intent_router.contract.running.runner import Run
from intent_router.contract.verify.scope import permits
from intent_router.errors import Problem

SHOWN_PATHS = 10
KEPT_OUTPUT_LINES = 12

_VERDICTS: dict[str, Verdict] = {"passed": "met", "failed": "not_met", "no_tests": "not_met"}
_UNFINISHED = ("not_found", "timed_out")


def owed(contract: Contract) -> list[Constraint]:
    """The constraints that only the model can judge."""
    return [constraint for constraint in contract.constraints if not constraint.check and not constraint.fact]


def judgements(contract: Contract, runs: Mapping[str, Run], verdicts: Sequence[Judgement]) -> tuple[Judgement, ...]:
    """In the contract's order. A command outranks the model, except that the model may own up to a `not_met`."""
    by_model = {verdict.constraint: verdict for verdict in verdicts}
    results = []
    for constraint in contract.constraints:
        said = by_model.get(constraint.id)
        run = runs[constraint.check] if constraint.check else None
        if run and not (run.passed and said and said.verdict == "not_met"):
            verdict = _VERDICTS.get(run.ending, "not_checkable")
            output = None if run.passed else tail(run.output)
            results.append(
                Judgement(constraint.id, verdict, by="command", note=run.summary, outcome=run.ending, output=output)
            )
        elif said:
            results.append(said)
    return tuple(results)


def objections(contract: Contract, results: Sequence[Judgement]) -> Iterator[Problem]:
    for result in results:
        id = result.constraint
        if result.verdict == "not_met":
            message = "is not met" + (f": its check {result.note}" if result.by == "command" else "")
            yield Problem("not_met", id, message, "make it hold; if the cause lies outside this work, tell the user so")
        elif result.outcome in _UNFINISHED:
            fix = "install what it needs, correct it with `intent emit`, or raise verify.timeout_seconds"
            yield Problem(result.outcome, id, f"its check did not run to its end: {result.note}", fix)
    judged = {result.constraint for result in results}
    if missing := [constraint.id for constraint in owed(contract) if constraint.id not in judged]:
        fix = "send `results:`, each with constraint, verdict (met, not_met, not_checkable), pointer and quote"
        yield Problem("no_verdict", ", ".join(missing), "no verdict was given", fix)
    elif all(result.verdict != "met" for result in results):
        yield Problem("nothing_met", contract.intent, "no constraint is met", "show at least one, by check or pointer")


def delivery_objections(contract: Contract, changed: Collection[str], always: Sequence[str]) -> Iterator[Problem]:
    if not changed:
        fix = "do the work; if it changes no file, the contract needs `delivery: none`"
        yield Problem("no_change", contract.intent, "no change since the base: nothing was delivered", fix)
    if outside := sorted(path for path in changed if not permits(contract.scope, path, always)):
        fix = "undo that, or widen `scope` with `intent emit`, which the Intent check will show"
        yield Problem("out_of_scope", listed(outside), "changed outside the scope", fix)


def tail(output: str) -> str | None:
    """What a contract keeps of a failed check's output."""
    lines = [line.rstrip()[:200] for line in output.splitlines() if line.strip()]
    return "\n".join(lines[-KEPT_OUTPUT_LINES:]) or None


def listed(paths: Sequence[str]) -> str:
    more = f" and {len(paths) - SHOWN_PATHS} more" if len(paths) > SHOWN_PATHS else ""
    return ", ".join(paths[:SHOWN_PATHS]) + more
