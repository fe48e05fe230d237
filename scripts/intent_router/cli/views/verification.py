"""The `Intent check`: one line for each constraint."""

from collections import Counter
from collections.abc import Iterator, Sequence

from intent_router.cli.views.contract import said
from intent_router.cli.views.escaping import block, line
from intent_router.contract.model import Constraint, Contract, Judgement, Verification
from intent_router.contract.verify.judging import listed, owed
from intent_router.errors import Problem

OUTCOMES = {
    "passed": "passed",
    "failed": "failed",
    "not_found": "was not found",
    "timed_out": "timed out",
    "no_tests": "ran no test",
}
_EARLIER_FAILURE_LINES = 4


def headline(verification: Verification, changed_since: Sequence[str] = ()) -> str:
    counts = Counter(result.verdict.replace("_", " ") for result in verification.results)
    tally = ", ".join(
        f"{counts[verdict]} {verdict}" for verdict in ("met", "not met", "not checkable") if counts[verdict]
    )
    aged = f"; out of date, as {line(listed(changed_since))} changed since" if changed_since else ""
    return f"Intent check: {verification.status.replace('_', ' ')} ({tally or 'no verdicts'}){aged}"


def intent_check(contract: Contract, verification: Verification, problems: Sequence[Problem]) -> Iterator[str]:
    yield headline(verification)
    results = {result.constraint: result for result in verification.results}
    for constraint in contract.constraints:
        if result := results.get(constraint.id):
            yield from _result(contract, constraint, result)
        elif not constraint.fact:
            yield f"- {constraint.id} no verdict: {line(said(contract, constraint))}"
    yield from (f"amended after ROUTE: {line(amendment)}" for amendment in contract.amendments)
    for problem in problems:
        yield from (line(f"{problem.where}: {problem.message}"), f"  fix: {problem.fix}")
    if problems:
        yield f"Next: mend that, and run `intent verify {contract.intent} -` again. Until then the work is not done."


def baseline(contract: Contract) -> Iterator[str]:
    checked = [(constraint, constraint.before) for constraint in contract.constraints if constraint.before]
    yield f"Before the work: {sum(before.outcome == 'passed' for _, before in checked)} of {len(checked)} checks pass"
    for constraint, before in checked:
        meaning = "; it guards, and can't show that the work was done" if before.outcome == "passed" else ""
        yield f"- {constraint.id} `{line(constraint.check or '')}` {OUTCOMES[before.outcome]}{meaning}"
        yield from block(before.output or "", "    ")[-_EARLIER_FAILURE_LINES:]
    if any(before.outcome != "passed" for _, before in checked):
        yield "A check that fails for a reason outside this work will block it: amend that check now, and say so."
    yield f"Next: do the work, then `intent verify {contract.intent} -` with the verdicts."


def rehearsal(contract: Contract) -> Iterator[str]:
    yield "Nothing was run."
    yield from (f"would run for {c.id}: {line(c.check)}" for c in contract.constraints if c.check)
    yield from (f"verdict owed on {c.id}: {line(said(contract, c))}" for c in owed(contract))
    yield f"Next: `intent verify {contract.intent} -`, with `results:` of {{constraint, verdict, pointer, quote}}."


def _result(contract: Contract, constraint: Constraint, result: Judgement) -> Iterator[str]:
    start = f"- {constraint.id} {result.verdict.replace('_', ' ')}: {said(contract, constraint)}"
    if result.by != "command":
        yield line(f"{start} [{', '.join(filter(None, ['model', result.pointer, result.note]))}]")
        return
    before, history = constraint.before, ""
    if before:
        same = before.outcome == result.outcome
        history = ", as it did all along" if same else f"; before, it {OUTCOMES[before.outcome]}"
    yield line(f"{start} [command `{constraint.check}`: {result.note}{history}]")
    yield from block(result.output or "", "    ")
    if before and result.verdict == "met":
        yield from block(before.output or "", "    before: ")[-_EARLIER_FAILURE_LINES:]
