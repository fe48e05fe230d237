"""A contract as typed values. `codec` turns them into the stored form and back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

Source = Literal["explicit", "probed", "asked", "inferred"]
State = Literal["ROUTE", "ASK", "HALT"]
Status = Literal["asked", "routed", "verified", "superseded"]
Step = Literal["parse", "probe", "ask", "typecheck", "emit"]
Verdict = Literal["met", "not_met", "not_checkable"]

MAX_REQUEST_CHARACTERS = 500
# What can close an unknown, weakest first: a field is counted under the strongest that closed it.
CLOSERS: tuple[Source, ...] = ("inferred", "probed", "asked")


@dataclass(frozen=True)
class Option:
    id: str
    text: str
    check: str | None = None
    replaces: str | None = None


@dataclass(frozen=True)
class Question:
    text: str
    why_human: str
    recommended: str
    options: tuple[Option, ...]

    @property
    def recommendation(self) -> Option:
        return next(option for option in self.options if option.id == self.recommended)


@dataclass(frozen=True)
class Unknown:
    field: str
    kind: Literal["probe", "ask"]
    category: str | None = None
    issue: str | None = None
    note: str | None = None
    irreversible: bool = False
    failed: str | None = None
    question: Question | None = None
    shown: bool = False
    about: str | None = None
    after: str | None = None
    number: int | None = None


@dataclass(frozen=True)
class Baseline:
    """How a check ended ahead of the work."""

    outcome: str
    output: str | None = None


@dataclass(frozen=True)
class Constraint:
    id: str
    source: Source
    text: str
    evidence: str | None = None
    quote: str | None = None
    pin: str | None = None
    unchecked: bool = False
    closes: str | None = None
    irreversible: bool = False
    category: str | None = None
    fact: bool = False
    check: str | None = None
    before: Baseline | None = None
    requirement: str | None = None
    lasting: bool = False
    applies: tuple[str, ...] = ()
    because: str | None = None
    replaces: str | None = None

    @property
    def is_decision(self) -> bool:
        """An answer of the user's, or a rule that they stated as lasting."""
        return self.source == "asked" or (self.source == "explicit" and self.lasting)

    @property
    def is_irreversible_guess(self) -> bool:
        return self.source == "inferred" and self.irreversible

    @property
    def as_replaced(self) -> str:
        """Its line in the trace once something takes its place. The gate looks for this."""
        return f"{self.id} ({self.source}) was: {self.text}"


@dataclass(frozen=True)
class Ticket:
    """`path` is the file in the workspace that it was read from, and `ref` its URL or number."""

    text: str
    path: str | None = None
    ref: str | None = None


@dataclass(frozen=True)
class SetAside:
    """A constraint that the work will not meet, and why."""

    id: str
    text: str
    reason: str
    requirement: str | None = None


@dataclass(frozen=True)
class Scope:
    allow: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()


@dataclass(frozen=True)
class Decision:
    state: State
    confidence: float
    target: str | None = None
    field: str | None = None
    question: Question | None = None
    cause: Literal["underspecified", "degraded"] | None = None
    open_fields: tuple[str, ...] = ()
    error: str | None = None
    round: tuple[str, ...] = ()


@dataclass(frozen=True)
class Trace:
    step: Step
    detail: str
    evidence: str | None = None


@dataclass(frozen=True)
class Judgement:
    """The verdict on one constraint."""

    constraint: str
    verdict: Verdict
    pointer: str | None = None
    by: Literal["command", "model"] | None = None
    quote: str | None = None
    pin: str | None = None
    note: str | None = None
    outcome: str | None = None
    output: str | None = None


@dataclass(frozen=True)
class ChangedTests:
    """What a delivery did to the tests that a file already had."""

    path: str
    change: Literal["removed", "skipped", "expected_failure", "edited"]
    names: tuple[str, ...] = ()
    called_for: bool = False


@dataclass(frozen=True)
class Verification:
    status: str
    checked_at: str
    results: tuple[Judgement, ...]
    reasons: tuple[str, ...] = ()
    delivered: Mapping[str, str] = field(default_factory=dict)
    tests: tuple[ChangedTests, ...] = ()


@dataclass(frozen=True)
class Contract:
    request: str
    intent: str
    ask_budget: int
    objects: tuple[str, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    # Every unknown that was ever named. One is open for as long as no constraint closes it.
    ledger: tuple[Unknown, ...] = ()
    decision: Decision = Decision("HALT", 0)
    status: Status = "asked"
    questions_spent: int = 0
    # Closed unknowns that a 0.1 file counted without naming them.
    unnamed: Mapping[Source, int] = field(default_factory=dict)
    last_number: int = 0
    scope: Scope = Scope()
    delivery: Literal["none"] | None = None
    target: str | None = None
    confidence: float | None = None
    routed_at: str | None = None
    base: str | None = None
    edited_before: Mapping[str, str] = field(default_factory=dict)
    left_by_checks: Mapping[str, str] = field(default_factory=dict)
    amendments: tuple[str, ...] = ()
    verification: Verification | None = None
    notes: tuple[str, ...] = ()
    trace: tuple[Trace, ...] = ()
    ticket: Ticket | None = None
    set_aside: tuple[SetAside, ...] = ()
    retire_tests: tuple[str, ...] = ()
    branch: str | None = None
    terms_digest: str | None = None

    @property
    def finished(self) -> bool:
        return self.status in ("verified", "superseded")

    @property
    def closed(self) -> dict[str, Source]:
        """Each closed field, and what closed it."""
        return {c.closes: source for source in CLOSERS for c in self.constraints if c.source == source and c.closes}

    @property
    def open(self) -> tuple[Unknown, ...]:
        closed = self.closed
        return tuple(unknown for unknown in self.ledger if unknown.field not in closed)

    @property
    def round(self) -> tuple[Unknown, ...]:
        """The questions that are before the user now."""
        fields = self.decision.round or (self.decision.field,)
        return tuple(unknown for field in fields if (unknown := self.unknown(field)))

    @property
    def waiting(self) -> tuple[Unknown, ...]:
        """The open questions that were never shown."""
        return tuple(unknown for unknown in self.open if unknown.question and not unknown.shown)

    @property
    def counts(self) -> Counter[Source]:
        return Counter(self.closed.values()) + Counter(self.unnamed)

    @property
    def answers(self) -> tuple[Constraint, ...]:
        return tuple(constraint for constraint in self.constraints if constraint.source == "asked")

    def constraint(self, id: str) -> Constraint | None:
        """By its own id, or by its id among the ticket's requirements."""
        return next((c for c in self.constraints if id in (c.id, c.requirement)), None)

    def unknown(self, field: str | None) -> Unknown | None:
        return next((unknown for unknown in self.ledger if unknown.field == field), None)

    def question_of(self, answer: Constraint) -> str:
        """What an answer was given to: the question, or failing that the field's name."""
        unknown = self.unknown(answer.closes)
        return unknown.question.text if unknown and unknown.question else answer.closes or ""

    def closers(self, field: str) -> list[Constraint]:
        """The constraints that close a field, strongest first."""
        closing = (constraint for constraint in self.constraints if constraint.closes == field)
        return sorted(closing, key=lambda constraint: -CLOSERS.index(constraint.source))

    def with_constraint(self, new: Constraint) -> Contract:
        """Put it in the place of the one with its id. One with no id gets the next, and goes last."""
        if self.constraint(new.id):
            return replace(self, constraints=tuple(new if old.id == new.id else old for old in self.constraints))
        number = self.last_number + 1
        return replace(self, constraints=(*self.constraints, replace(new, id=f"c{number}")), last_number=number)

    def without_constraint(self, id: str) -> Contract:
        return replace(self, constraints=tuple(constraint for constraint in self.constraints if constraint.id != id))

    def setting_aside(self, old: Constraint, reason: str) -> Contract:
        entry = SetAside(old.id, old.text, reason, old.requirement)
        return replace(self.without_constraint(old.id), set_aside=(*self.set_aside, entry))

    def set_aside_as(self, id: str) -> SetAside | None:
        return next((entry for entry in self.set_aside if id in (entry.id, entry.requirement)), None)

    def taking_back(self, entry: SetAside) -> Contract:
        """What was set aside is a constraint again, under its old id."""
        restored = Constraint(entry.id, "explicit", entry.text, requirement=entry.requirement)
        constraints = sorted([*self.constraints, restored], key=lambda constraint: int(constraint.id[1:]))
        return replace(self, constraints=tuple(constraints), set_aside=tuple(e for e in self.set_aside if e != entry))

    def with_unknown(self, new: Unknown) -> Contract:
        """Put it in the place of the one with its field. Neither `irreversible` nor a paid question is forgotten."""
        old = self.unknown(new.field)
        if old is None:
            return replace(self, ledger=(*self.ledger, new))
        new = replace(new, irreversible=new.irreversible or old.irreversible, shown=new.shown or old.shown)
        new = replace(new, number=new.number or old.number)
        return replace(self, ledger=tuple(new if unknown is old else unknown for unknown in self.ledger))

    def traced(self, step: Step, detail: str, evidence: str | None = None) -> Contract:
        return replace(self, trace=(*self.trace, Trace(step, detail, evidence)))


def unknown_closed_by(constraint: Constraint, field: str) -> Unknown:
    """The unknown that a constraint implies by closing a field that nobody listed."""
    return Unknown(field, "ask", irreversible=constraint.irreversible)


def same_text(one: str, other: str) -> bool:
    return one.split() == other.split()
