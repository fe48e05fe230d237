"""When a delivery counts as verified. Pure: the checks have run, and the changed files are known."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from intent_router.contract.checks.commands import may_run_tests_of
from intent_router.contract.existing_tests.comparison import describe, silenced
from intent_router.contract.model import ChangedTests, Constraint, Contract, Judgement, Verdict
from intent_router.contract.running.output_ends import CUT
from intent_router.contract.running.runner import Run
from intent_router.contract.running.signs import tallies
from intent_router.errors import Problem
from intent_router.text import listing
from intent_router.workspace.pointers import parse_place, scheme_of

SHOWN_PATHS = 10
KEPT_OUTPUT_LINES = 12

_VERDICTS: dict[str, Verdict] = {"passed": "met", "failed": "not_met", "no_tests": "not_met"}
_UNFINISHED = ("not_found", "timed_out")


def owed(contract: Contract) -> list[Constraint]:
    """The constraints that only the model can judge."""
    return [constraint for constraint in contract.constraints if not constraint.check and not constraint.fact]


def judgements(
    contract: Contract, runs: Mapping[str, Run], verdicts: Sequence[Judgement], tests: Sequence[ChangedTests] = ()
) -> tuple[Judgement, ...]:
    """In the contract's order. `tests` is what the delivery did to the tests that it found."""
    by_model = {verdict.constraint: verdict for verdict in verdicts}
    results = (
        _by_check(c, runs[c.check], by_model.get(c.id), tests) if c.check else by_model.get(c.id)
        for c in contract.constraints
    )
    return tuple(result for result in results if result)


def _by_check(constraint: Constraint, run: Run, said: Judgement | None, tests: Sequence[ChangedTests]) -> Judgement:
    """A command outranks the model, which may still own up to a `not_met`, or show what a guard can't."""
    verdict = _VERDICTS.get(run.ending, "not_checkable")
    result = Judgement(constraint.id, verdict, by="command", note=run.summary, outcome=run.ending)
    if not run.passed:
        return replace(result, output=tail(run.output))
    if missed := [changed for changed in silenced(tests) if may_run_tests_of(constraint.check or "", changed.path)]:
        return replace(result, verdict="not_met", note=f"passed with tests {listed(list(map(describe, missed)))}")
    if said and (said.verdict == "not_met" or (said.verdict == "met" and _only_guards(constraint))):
        return said
    return result


def _only_guards(constraint: Constraint) -> bool:
    return bool(constraint.before and constraint.before.outcome == "passed")


def held_to_count(constraint: Constraint | None, runs: Mapping[str, Run], result: Judgement) -> Judgement:
    """However a failing test is kept from running, the check turns green with no more tests passing than before."""
    if result.verdict == "met" and constraint and constraint.check and constraint.before:
        now = runs[constraint.check].output
        # Of several commands' summaries, trimming may have cost one.
        counts = [] if CUT in now and "&&" in constraint.check else [passed for passed, _ in tallies(now)]
        if counts and any(failed and sum(counts) <= n for n, failed in tallies(constraint.before.output or "")):
            return replace(result, verdict="not_met", note="passed, but with no more tests passing than when it failed")
    return result


def objections(contract: Contract, results: Sequence[Judgement], delivered: Collection[str] = ()) -> Iterator[Problem]:
    """If `delivered` is given, a verdict shows the work only by citing one of those files, or an absence."""

    def shows_work(result: Judgement) -> bool:
        if result.by == "command":
            return result.constraint not in guards
        pointer = result.pointer or ""
        return not delivered or bool(scheme_of(pointer)) or parse_place(pointer).path in delivered

    guards = {constraint.id for constraint in contract.constraints if _only_guards(constraint)}
    for result in results:
        id = result.constraint
        if result.verdict == "not_met":
            message = "is not met" + (f": its check {result.note}" if result.by == "command" else "")
            fix = "make it hold; if the cause lies outside this work, tell the user so"
            if result.outcome == "passed":
                fix = "bring those tests back; if the user wants them gone, add `retire_tests` with `intent emit`"
            yield Problem("not_met", id, message, fix)
        elif result.outcome in _UNFINISHED:
            fix = "install what it needs, correct it with `intent emit`, or raise verify.timeout_seconds"
            yield Problem(result.outcome, id, f"its check did not run to its end: {result.note}", fix)
    judged = {result.constraint for result in results}
    if missing := [constraint.id for constraint in owed(contract) if constraint.id not in judged]:
        fix = "send `results:`, each with constraint, verdict (met, not_met, not_checkable), pointer and quote"
        yield Problem("no_verdict", ", ".join(missing), "no verdict was given", fix)
    elif all(result.verdict != "met" for result in results):
        yield Problem("nothing_met", contract.intent, "no constraint is met", "show at least one, by check or pointer")
    elif not any(shows_work(result) for result in results if result.verdict == "met"):
        message = "all that is met held before the work too: nothing broke, but nothing shows the work"
        fix = (
            "send a `met` verdict that cites a changed file, such as a new test; a constraint with a check may take one"
        )
        yield Problem("only_guards", contract.intent, message, fix)


def tail(output: str) -> str | None:
    """What a contract keeps of a failed check's output."""
    lines = [line.rstrip()[:200] for line in output.splitlines() if line.strip()]
    return "\n".join(lines[-KEPT_OUTPUT_LINES:]) or None


def listed(paths: Sequence[str]) -> str:
    return listing.listed(paths, SHOWN_PATHS)
