"""The gate's report, in each of its formats."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from intent_router.cli.views.decisions import for_reviewer
from intent_router.cli.views.escaping import block, code, line, markdown
from intent_router.contract.gate.inspection import Report
from intent_router.errors import Problem
from intent_router.workspace.pointers import Place, parse_place


def data(report: Report) -> dict[str, Any]:
    evidence = [
        {
            "intent": intent,
            "constraint": found.constraint.id,
            "evidence": found.constraint.evidence,
            "status": found.status,
            "now": found.now,
            "own": found.own,
        }
        for intent, findings in report.evidence.items()
        for found in findings
    ]
    return {
        "evidence": evidence,
        "problems": [problem._asdict() for problem in report.problems],
        "warnings": [warning._asdict() for warning in report.warnings],
        "answers": list(_answers(report)),
        "decisions": report.decisions,
        "fixed": report.fixed,
    }


def _answers(report: Report) -> Iterator[dict[str, str]]:
    """The touched decisions that are answers in earlier contracts."""
    for entry in report.decisions:
        intent, _, id = entry["id"].partition("#")
        if entry["kind"] == "answer" and "replaced_by" not in entry and intent not in report.evidence:
            said = {"question": entry["question"], "text": entry["text"]}
            yield {"intent": intent, "constraint": id, **said, "evidence": entry["where"]}


def as_text(report: Report) -> Iterator[str]:
    yield _headline(report)
    for label, problem in _findings(report):
        first, _, rest = problem.message.partition("\n")
        yield from (line(f"{label}: {problem.where}: {first}"), *block(rest, "    "), f"  fix: {line(problem.fix)}")
    yield from map(line, _drifted(report))
    yield from (line(f"review: {entry['where']}: {for_reviewer(entry)}") for entry in report.decisions)
    unfinished = (report.evidence[contract.intent] for contract in report.contracts if not contract.finished)
    if not report.fixed and any(found.status == "moved" for findings in unfinished for found in findings):
        yield "Next: `intent check --fix` rewrites the pointers that moved."


def as_markdown(report: Report) -> Iterator[str]:
    yield from (f"### {markdown(_headline(report))}", "")
    for label, problem in _findings(report):
        yield f"- **{label}** {code(problem.where)}: {markdown(problem.message)}. Fix: {markdown(problem.fix)}"
    yield from (f"- {markdown(entry)}" for entry in _drifted(report))
    yield from (f"- **review** {code(d['where'])}: {markdown(for_reviewer(d))}" for d in report.decisions)


def as_annotations(report: Report) -> Iterator[str]:
    """GitHub Actions' workflow commands."""
    for label, problem in _findings(report):
        place = Place(problem.where) if problem.where in report.files else parse_place(problem.where.partition(": ")[0])
        yield _annotation(report, label, place, problem.code, f"{problem.message}\n{problem.fix}")
    for entry in report.decisions:
        yield _annotation(report, "notice", parse_place(entry["where"]), "decision", for_reviewer(entry))
    yield _headline(report)


FORMATS: dict[str, Callable[[Report], Iterator[str]]] = {
    "text": as_text,
    "markdown": as_markdown,
    "github": as_annotations,
}


def _headline(report: Report) -> str:
    counts = Counter(found.status for findings in report.evidence.values() for found in findings)
    parts = [f"{len(report.contracts)} contract" + "s" * (len(report.contracts) != 1)]
    parts += ["evidence " + ", ".join(f"{count} {status}" for status, count in counts.most_common())] * bool(counts)
    parts += [f"{report.fixed} rewritten"] * bool(report.fixed)
    if checks := report.decision_checks:
        outcome = "run" if report.runs_checks else "not run without --run"
        parts.append(f"{checks} decision check{'s' * (checks != 1)} {outcome}")
    return f"Intent gate: {'failed' if report.problems else 'passed'} ({'; '.join(parts)})"


def _findings(report: Report) -> list[tuple[str, Problem]]:
    return [("error", problem) for problem in report.problems] + [("warning", warning) for warning in report.warnings]


def _drifted(report: Report) -> Iterator[str]:
    """What the headline's counts leave to be said. Moves are harmless, and finished work is past."""
    for contract in report.contracts:
        for found in () if contract.finished else report.evidence[contract.intent]:
            if found.stale:
                yield f"{found.status}: {contract.intent} {found.constraint.id} {found.constraint.evidence}: {found}"


def _annotation(report: Report, level: str, place: Place, title: str, message: str) -> str:
    def escaped(text: str, signs: str) -> str:
        return "".join(f"%{ord(sign):02X}" if sign in f"%\r\n{signs}" else sign for sign in text)

    properties = {"file": report.folder + place.path, "line": str(place.first or ""), "title": f"intent: {title}"}
    given = ",".join(f"{key}={escaped(value, ':,')}" for key, value in properties.items() if value)
    return f"::{level} {given}::{escaped(message, '')}"
