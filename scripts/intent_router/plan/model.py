"""A plan as typed values. `codec` turns them into the stored form and back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from intent_router.errors import BadInput, Problem, nearest

Status = Literal["pending", "running", "done", "failed", "cancelled"]
# Why a task waits for a person. `requested` is the draft's own `hitl: true`.
Gate = Literal["requested", "convergence", "review", "destructive", "failures"]

MAX_TASKS = 2000
MAX_AT_ONCE = 5
MAX_FAILURES = 3
MAX_SUMMARY_CHARACTERS = 10_000


@dataclass(frozen=True)
class Task:
    """What the draft says. The defaults of the required keys let a faulty task still be checked as part of a graph."""

    id: str
    title: str = ""
    type: str = ""
    scope: tuple[str, ...] = ()
    blocked_by: tuple[str, ...] = ()
    acceptance: str = ""
    estimated_complexity: str = "medium"
    agent_role: str = ""
    hitl: bool = False
    description: str | None = None
    covers: tuple[str, ...] = ()
    # Text, a list or a mapping; True for the project's defaults alone; False where no browser shows the change.
    browser_acceptance: Any = None


@dataclass(frozen=True)
class Progress:
    status: Status = "pending"
    gates: tuple[Gate, ...] = ()
    approved: bool = False
    attempts: int = 0
    failures: int = 0
    started_at: str | None = None
    ended_at: str | None = None
    summary: str | None = None
    browser: str | None = None
    failure: str | None = None
    output: str | None = None
    # A digest of the scope's files as the first attempt found them.
    scope_before: str | None = None

    @property
    def finished(self) -> bool:
        return self.status in ("done", "cancelled")


@dataclass(frozen=True)
class Plan:
    intent: str
    project: str
    tasks: Mapping[str, Task] = field(default_factory=dict)
    progress: Mapping[str, Progress] = field(default_factory=dict)
    debate: bool = False
    level: int = 2
    # The contract's terms as the plan last saw them.
    terms: Mapping[str, str] = field(default_factory=dict)

    @property
    def started(self) -> bool:
        return any(progress.attempts or progress.finished for progress in self.progress.values())

    @property
    def complete(self) -> bool:
        return all(progress.finished for progress in self.progress.values())

    @property
    def live(self) -> list[str]:
        return [id for id in self.tasks if self.progress[id].status != "cancelled"]

    def having(self, status: Status) -> list[str]:
        return [id for id in self.tasks if self.progress[id].status == status]

    def task(self, id: str) -> Task:
        if id not in self.tasks:
            fix = f"did you mean `{nearest(id, self.tasks)}`? `intent plan show {self.intent}` lists them"
            raise BadInput(Problem("unknown_task", id, "the plan has no task with this id", fix))
        return self.tasks[id]

    def with_progress(self, id: str, **changes: Any) -> Plan:
        return replace(self, progress={**self.progress, id: replace(self.progress[id], **changes)})
