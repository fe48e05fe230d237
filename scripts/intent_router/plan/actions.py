"""What each `plan` command does to the saved plan: the pure rules, joined to the workspace."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from intent_router.contract.drafting.lifecycle import now
from intent_router.contract.model import Contract
from intent_router.contract.storage import store as contracts
from intent_router.contract.storage.summaries import summaries
from intent_router.contract.verify.check_litter import noting_litter
from intent_router.contract.verify.judging import listed
from intent_router.contract.verify.verification import CheckRunner
from intent_router.errors import Problem, Refused, refuse
from intent_router.plan import browser, failure_output, plan_files, scopes, task_changes, task_states
from intent_router.plan.contract_coverage import terms_of
from intent_router.plan.drafting import edits
from intent_router.plan.drafting.draft import Draft
from intent_router.plan.execution import level_of
from intent_router.plan.model import Plan
from intent_router.plan.readiness import PlanState, contract_problem
from intent_router.workspace.config import load_config
from intent_router.workspace.writes import locked


def load(root: Path, intent: str) -> PlanState:
    return beside(root, contracts.load(root, intent).contract)


def beside(root: Path, contract: Contract) -> PlanState:
    return PlanState(plan_files.load(root, contract.intent), contract, load_config(root))


def under_way(root: Path) -> list[str]:
    """The unfinished contracts that have a plan, the one last worked on first."""
    planned = [
        saved.intent for saved in summaries(root) if not saved.finished and plan_files.exists(root, saved.intent)
    ]
    return sorted(planned, key=lambda intent: -(root / plan_files.path_of(intent)).lstat().st_mtime)


def update(root: Path, intent: str, change: Callable[[PlanState], Plan]) -> PlanState:
    """Other writers wait, so none of their work is lost."""
    contracts.load(root, intent)  # A wrong name takes no lock, and leaves no `.intent/` behind.
    with locked(root):
        saved = load(root, intent)
        plan = change(saved)
        if plan != saved.plan:
            plan_files.save(root, plan, saved.config.waive_gates)
    return replace(saved, plan=plan)


def new(root: Path, intent: str, draft: Draft) -> PlanState:
    contracts.load(root, intent)
    config = load_config(root)
    with locked(root):
        contract = contracts.load(root, intent).contract
        _require_open(contract)
        if plan_files.exists(root, intent) and plan_files.load(root, intent).started:
            fix = f"change it with `intent plan replace`, `append` or `cancel`; `intent plan next {intent}` goes on"
            raise Refused(Problem("plan_started", intent, "has a plan that was started", fix))
        plan = edits.append(PlanState(Plan(intent, draft.project or intent), contract, config), _filled(root, draft))
        plan = replace(plan, level=level_of(root, plan, contract, config))
        plan_files.save(root, plan, config.waive_gates)
    return PlanState(plan, contract, config)


def edit(root: Path, intent: str, draft: Draft, how: Callable[[PlanState, Draft], Plan]) -> PlanState:
    def change(saved: PlanState) -> Plan:
        _require_open(saved.contract)
        return how(saved, _filled(root, draft))

    return update(root, intent, change)


def sync(root: Path, intent: str) -> PlanState:
    return update(root, intent, lambda saved: replace(saved.plan, terms=terms_of(saved.contract)))


def start(root: Path, intent: str, id: str) -> PlanState:
    return update(root, intent, lambda saved: task_changes.with_baseline(root, task_states.start(saved, id, now()), id))


def finish(runner: CheckRunner, intent: str, id: str, summary: str, seen: browser.Seen | None) -> PlanState:
    """Run the acceptance, with the lock free, and record how it ended: done or failed."""
    root = runner.root
    state = load(root, intent)
    task, claim = state.plan.task(id), state.plan.progress[id]
    _require_finishable(state, id, seen)
    idle = claim.scope_before is not None and claim.scope_before == task_changes.scope_digest(root, task)
    # Beside other workers, a file that appears meanwhile may be their work rather than the acceptance's report.
    with noting_litter(root, [state.contract] if state.running == [id] else []):
        run = runner.run([task.acceptance])[task.acceptance]
    # What the acceptance itself wrote is not the task's work, now or at the next attempt.
    before = task_changes.scope_digest(root, task) if idle else claim.scope_before

    def change(saved: PlanState) -> Plan:
        plan = saved.plan
        refuse(task_states.status_problems(plan, id, "running"))
        if (plan.tasks[id], plan.progress[id].attempts) != (task, claim.attempts):
            raise Refused(Problem("changed", id, "was claimed anew while its acceptance ran", "leave it to that claim"))
        plan = plan.with_progress(id, scope_before=before)
        reported = plan.with_progress(id, summary=summary or None, browser=seen.text if seen else None)
        if not run.passed:
            return task_states.fail(
                reported, id, now(), f"its acceptance: {run.summary}", failure_output.kept(run.output)
            )
        if seen and not seen.passed:
            return task_states.fail(reported, id, now(), "its check in the browser failed", seen.text)
        return plan if idle else task_states.succeed(reported, id, now())

    after = update(root, intent, change)
    if after.plan.progress[id].status == "running":
        fix = f"do the work, then run this again; if none is needed, `intent plan retry {intent} {id}`, then `cancel`"
        raise Refused(Problem("no_change", id, f"changed nothing in its scope ({listed(scopes.of(task))})", fix))
    return after


def _require_finishable(state: PlanState, id: str, seen: browser.Seen | None) -> None:
    refuse(task_states.status_problems(state.plan, id, "running"))
    if state.contract.status == "superseded":
        _require_open(state.contract)
    if state.plan.tasks[id].browser_acceptance and seen is None:
        fix = "check it in a browser, then add --browser 'passed: what was seen' (or 'failed: ...')"
        raise Refused(Problem("no_browser_result", id, "its `browser_acceptance` has no recorded result", fix))


def _require_open(contract: Contract) -> None:
    if problem := contract_problem(contract):
        raise Refused(problem)
    if contract.finished:
        raise Refused(Problem("finished", contract.intent, "is verified", "for new work, emit a new contract"))


def _filled(root: Path, draft: Draft) -> Draft:
    return edits.with_browser_defaults(draft) if browser.project_defaults(root) else draft
