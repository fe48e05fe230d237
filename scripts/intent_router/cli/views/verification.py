"""The `Intent check`: one line for each constraint."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from intent_router.cli.views.contract import said
from intent_router.cli.views.escaping import block, line
from intent_router.contract.existing_tests.comparison import describe
from intent_router.contract.model import Constraint, Contract, Judgement, Verification
from intent_router.contract.verify.baseline import NOT_WRITTEN
from intent_router.contract.verify.judging import listed, owed
from intent_router.contract.verify.verification import Outcome

OUTCOMES = {
    "passed": "passed",
    "failed": "failed",
    "not_found": "was not found",
    "timed_out": "timed out",
    "no_tests": "ran no test",
}
_FAILURE_LINES, _EARLIER_FAILURE_LINES = 6, 3
_SHOWN_TEST_FILES = 20


def headline(verification: Verification, changed_since: Sequence[str] = ()) -> str:
    counts = Counter(result.verdict.replace("_", " ") for result in verification.results)
    tally = ", ".join(
        f"{counts[verdict]} {verdict}" for verdict in ("met", "not met", "not checkable") if counts[verdict]
    )
    aged = f"; out of date, as {line(listed(changed_since))} changed since" if changed_since else ""
    return f"Intent check: {verification.status.replace('_', ' ')} ({tally or 'no verdicts'}){aged}"


def intent_check(outcome: Outcome) -> Iterator[str]:
    contract, verification = outcome.contract, outcome.verification
    yield headline(verification)
    yield from _results(contract, verification.results)
    yield from (line(f"existing tests {describe(changed)}") for changed in verification.tests[:_SHOWN_TEST_FILES])
    if len(verification.tests) > _SHOWN_TEST_FILES:
        yield f"existing tests changed in {len(verification.tests) - _SHOWN_TEST_FILES} more files; --json lists them"
    yield from (line(f"set aside {aside.id}: {aside.text} ({aside.reason})") for aside in contract.set_aside)
    yield from (f"amended after ROUTE: {line(amendment)}" for amendment in contract.amendments)
    for intent in sorted(set(outcome.left_to.values())):
        yield line(f"left to {intent}: {listed(sorted(p for p, owner in outcome.left_to.items() if owner == intent))}")
    alike = defaultdict(list)
    for problem in outcome.problems:
        alike[problem.message, problem.fix].append(problem.where)
    for (message, fix), places in alike.items():
        yield from (line(f"{', '.join(places)}: {message}"), f"  fix: {fix}")
    if outcome.problems:
        yield f"Next: mend that, then `intent verify {contract.intent} FILE` again. Until then the work is not done."


def recheck(outcome: Outcome, changed_since: Sequence[str]) -> Iterator[str]:
    """For a contract that was verified earlier."""
    contract, results = outcome.contract, outcome.verification.results
    checks = sum(result.by == "command" for result in results)
    failing = len(outcome.problems)
    state = f"{failing} of its {checks} checks no longer pass" if failing else "its checks still pass"
    yield f"{contract.intent} was verified earlier; {state if checks else 'it has no check to run'}. Nothing was saved."
    yield from _results(contract, [result for result in results if result.by == "command"], only=True)
    yield from (f"amended after ROUTE: {line(amendment)}" for amendment in contract.amendments)
    if changed_since:
        yield line(f"The verification does not cover the later changes to {listed(changed_since)}.")
        yield f"Next: if they are part of this same work, `intent verify {contract.intent} --again` replaces it."


def baseline(contract: Contract) -> Iterator[str]:
    checked = [(constraint, constraint.before) for constraint in contract.constraints if constraint.before]
    yield f"Before the work: {sum(before.outcome == 'passed' for _, before in checked)} of {len(checked)} checks pass"
    sharing = defaultdict(list)
    for constraint, before in checked:
        sharing[constraint.check or "", before].append(constraint.id)
    for (check, before), ids in sharing.items():
        meaning = "; it guards, and can't show that the work was done" if before.outcome == "passed" else ""
        yield f"- {', '.join(ids)} `{line(check)}` {OUTCOMES[before.outcome]}{meaning}"
        yield from block(before.output or "", "    ")[-_EARLIER_FAILURE_LINES:]
    if any(before.outcome != "passed" and NOT_WRITTEN not in (before.output or "") for _, before in checked):
        yield "A check that fails for a reason outside this work will block it: amend that check now, and say so."
    if checked and all(before.outcome == "passed" for _, before in checked):
        yield "These can't verify the work alone: add a check that fails now, or cite the work in a verdict."
    yield f"Next: do the work, then `intent verify {contract.intent} FILE` with the verdicts."


def rehearsal(contract: Contract) -> Iterator[str]:
    yield "Nothing was run."
    yield from (f"would run for {c.id}: {line(c.check)}" for c in contract.constraints if c.check)
    yield from (f"verdict owed on {c.id}: {line(said(contract, c))}" for c in owed(contract))
    yield f"Next: `intent verify {contract.intent} FILE`, with `results:` of {{constraint, verdict, pointer, quote}}."


def _results(contract: Contract, results: Sequence[Judgement], *, only: bool = False) -> Iterator[str]:
    """A check that serves several constraints is told once."""
    by_id, first = {result.constraint: result for result in results}, dict[object, str]()
    for constraint in contract.constraints:
        if result := by_id.get(constraint.id):
            told = first.setdefault((constraint.check, replace(result, constraint="")), constraint.id)
            yield from _result(contract, constraint, result, told)
        elif not constraint.fact and not only:
            yield f"- {constraint.id} no verdict: {line(said(contract, constraint))}"


def _result(contract: Contract, constraint: Constraint, result: Judgement, told: str) -> Iterator[str]:
    start = f"- {constraint.id} {result.verdict.replace('_', ' ')}: {said(contract, constraint)}"
    if result.by != "command" or told != constraint.id:
        source = [f"as {told}"] if result.by == "command" else ["model", result.pointer, result.note]
        yield line(f"{start} [{', '.join(filter(None, source))}]")
        return
    before, history = constraint.before, ""
    if before:
        same = before.outcome == result.outcome
        history = ", as it did all along" if same else f"; before, it {OUTCOMES[before.outcome]}"
    yield line(f"{start} [command `{constraint.check}`: {result.note}{history}]")
    yield from block(result.output or "", "    ")[-_FAILURE_LINES:]
    if before and result.verdict == "met":
        yield from block(before.output or "", "    before: ")[-_EARLIER_FAILURE_LINES:]
