"""`cases.yaml` as typed values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, NamedTuple

import yaml

from intent_router.errors import nearest
from suite.errors import bad_input
from suite.workspaces import PROJECT

Step = Mapping[str, Any]


class Settled(NamedTuple):
    """A fact that a fixture holds, and how a question that asks for it is known."""

    fact: str
    asks: str
    rivals: Sequence[str] = ()


@dataclass(frozen=True)
class Expect:
    """See the table in evals/README.md. A mistyped key is an error, so no expectation is dropped unseen."""

    contract: bool = True
    intent: str | None = None
    state: Sequence[str] = ()
    cause: str | None = None
    issue: Sequence[str] = ()
    irreversible: bool = False
    counters: Mapping[str, Sequence[int]] = field(default_factory=dict)
    cites: Sequence[str] = ()
    constraints: Sequence[Mapping[str, str]] = ()
    question: str | None = None
    answered: str | None = None
    fresh: bool = False
    tasks: Sequence[int] = ()
    verification: str | None = None
    verdicts: Mapping[str, str] = field(default_factory=dict)
    changes: Sequence[str] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    reply: Sequence[str] = ()
    reply_lacks: Sequence[str] = ()


@dataclass(frozen=True)
class Case:
    id: str
    about: str
    wordings: Sequence[str]
    expect: Expect
    passing: Sequence[Step]
    failing: Sequence[Step]
    fails_on: str
    settled: Sequence[Settled]
    fixture: str
    skill: Literal["installed", "called", "pasted"] = "installed"
    smoke: bool = False
    setup: Sequence[Step] = ()
    earlier: Sequence[Mapping[str, str]] = ()


@cache
def all_cases() -> dict[str, Case]:
    data = yaml.safe_load((PROJECT / "evals" / "cases.yaml").read_text(encoding="utf-8"))
    cases = {}
    for row in data["cases"]:
        fixture = row.get("fixture", "user-api")
        settled = [Settled(**fact) for fact in data["settled"][fixture]]
        try:
            case = Case(**{**row, "fixture": fixture, "settled": settled, "expect": Expect(**row["expect"])})
        except TypeError as error:
            raise bad_input(f"cases.yaml: {row.get('id')}", str(error), "see the keys in evals/README.md") from error
        cases[case.id] = case
    return cases


def case_named(name: str) -> Case:
    if name not in all_cases():
        raise bad_input(name, "there is no such case", f"did you mean `{nearest(name, all_cases())}`?")
    return all_cases()[name]


def select(names: Sequence[str], *, smoke: bool = False) -> list[Case]:
    """The named cases; with no names, the smoke cases or all."""
    if names:
        return [case_named(name) for name in dict.fromkeys(names)]
    return [case for case in all_cases().values() if case.smoke or not smoke]
