"""Where a plan stands: what can start, and what holds each other task back."""

from dataclasses import dataclass
from functools import cached_property

from intent_router.contract.model import Contract
from intent_router.contract.verify.judging import listed
from intent_router.errors import Problem
from intent_router.plan import graph, scopes
from intent_router.plan.drafting import graph_rules
from intent_router.plan.drafting.gates import REASONS
from intent_router.plan.model import MAX_AT_ONCE, Gate, Plan
from intent_router.workspace.config import Config


@dataclass(frozen=True)
class PlanState:
    """A plan, with the contract and the settings that decide what may start."""

    plan: Plan
    contract: Contract
    config: Config

    @cached_property
    def running(self) -> list[str]:
        return self.plan.having("running")

    @cached_property
    def unblocked(self) -> list[str]:
        """The pending tasks that wait for no other."""
        if contract_problem(self.contract):
            return []
        return [id for id in self.plan.having("pending") if not self.blockers(id)]

    @cached_property
    def ready(self) -> list[str]:
        """Tasks that can all start now, side by side."""
        chosen: list[str] = []
        for id in self.unblocked:
            if len(self.running) + len(chosen) >= MAX_AT_ONCE:
                break
            if not self.obstacle(id) and not self._overlapping(id, chosen):
                chosen.append(id)
        return chosen

    @cached_property
    def awaiting(self) -> list[str]:
        """The tasks whose turn has come, and that only a person can let through."""
        failed = [] if contract_problem(self.contract) else self.plan.having("failed")
        return [id for id in (*self.unblocked, *failed) if self.closed_gates(id)]

    def gates(self, id: str) -> list[Gate]:
        """The config is read anew each time, so a waiver also frees a plan that is under way."""
        return [gate for gate in self.plan.progress[id].gates if gate not in self.config.waive_gates]

    def closed_gates(self, id: str) -> list[Gate]:
        progress = self.plan.progress[id]
        return [] if progress.approved or progress.finished else self.gates(id)

    def why_gated(self, id: str) -> str:
        return " and ".join(REASONS[gate] for gate in self.gates(id))

    def blockers(self, id: str) -> list[str]:
        return [before for before in self.plan.tasks[id].blocked_by if before not in self._cleared]

    def obstacle(self, id: str) -> Problem | None:
        """Why a pending task can't start."""
        intent = self.plan.intent
        wait = f"`intent plan next {intent}` lists what can start"
        if problem := contract_problem(self.contract):
            return problem
        if blockers := self.blockers(id):
            return Problem("blocked", id, f"waits for {listed(blockers)}", wait)
        if problem := next(
            graph_rules.scope_problems(self.plan.tasks[id], self.contract, self.config.always_allow), None
        ):
            return problem
        if self.closed_gates(id):
            return self.approval_needed(id)
        if others := self._overlapping(id, self.running):
            return Problem("scope_in_use", id, f"its scope overlaps that of {listed(others)}, now running", wait)
        if len(self.running) >= MAX_AT_ONCE:
            return Problem("too_many", id, f"{MAX_AT_ONCE} tasks are running, the most at once", "finish one first")
        return None

    def approval_needed(self, id: str) -> Problem:
        fix = f"ask the user; only on their word, run `intent plan approve {self.plan.intent} {id}`"
        return Problem("needs_approval", id, f"needs a person's approval: {self.why_gated(id)}", fix)

    @cached_property
    def _cleared(self) -> set[str]:
        return graph.cleared(self.plan)

    def _overlapping(self, id: str, others: list[str]) -> list[str]:
        return [other for other in others if scopes.overlap(self.plan.tasks[id], self.plan.tasks[other])]


Standing = PlanState  # Its released name.


def contract_problem(contract: Contract) -> Problem | None:
    """Why no task of this contract may start."""
    if contract.status == "superseded":
        return Problem("finished", contract.intent, "is superseded", "start again with `intent emit --redo`")
    if contract.decision.state != "ROUTE":
        fix = f"settle what is open first: `intent show {contract.intent}`"
        return Problem("not_routed", contract.intent, f"is {contract.decision.state}, not ROUTE", fix)
    return None
