"""Hold a change to the decisions that stand: list those it touches or replaces, and run their checks."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from intent_router.contract.checks.commands import paths_in
from intent_router.contract.drift.lines import Finder
from intent_router.contract.drift.pins import read_pin
from intent_router.contract.gate.change import Change
from intent_router.contract.gate.inspection import Report
from intent_router.contract.storage.store import path_of
from intent_router.contract.verify.hand_edits import committed_files
from intent_router.contract.verify.verification import CheckRunner
from intent_router.decisions import sources
from intent_router.decisions.index import FOLDERS, open_index
from intent_router.decisions.model import RULES_FOLDER, Anchor, Decision, place, with_statuses
from intent_router.errors import IntentError, Problem
from intent_router.workspace.files import list_files, split_lines
from intent_router.workspace.git import commit_of, git, in_repository
from intent_router.workspace.path_patterns import matches

_OUTPUT_LINES = 15


def hold(runner: CheckRunner, change: Change | None, report: Report) -> None:
    """Add to the contracts' report the decisions' problems and warnings, and the decisions for a reviewer to see."""
    index = open_index(runner.root)
    now = {decision.id: decision for decision in index.everything()}
    standing = [decision for decision in now.values() if decision.status == "standing"]
    report.problems += [Problem(*problem) for problem in index.problems if problem[1].startswith(f"{RULES_FOLDER}/")]
    report.warnings += unmatched(runner.root, standing)
    already_run = {path_of(contract.intent) for contract in report.contracts if contract.decision.state == "ROUTE"}
    to_check = [decision for decision in standing if decision.source not in already_run]
    if change:
        unreadable = {problem[1].partition(":")[0] for problem in index.problems}
        text_before = cache(lambda path: Finder(split_lines(change.text_before(path))))
        for old in _standing_before(change, now.values()):
            new = now.get(old.id)
            if new and (new.replaced_by or (new.kind == "answer" and new.text != old.text)):
                new = now[new.replaced_by or new.id]
                report.decisions.append(_entry(old, new.source, replaced_by=new.id, new_text=new.text))
            elif old.kind == "rule" and _terms(new) != _terms(old) and old.source not in unreadable:
                (report.warnings if new else report.problems).append(_tampered(old, new))
                to_check.append(old)
            elif where := next(_touched(change, old, text_before), None):
                report.decisions.append(_entry(old, where))
    with_checks = [decision for decision in to_check if decision.check]
    report.decision_checks = len(with_checks)
    if report.runs_checks:
        _run_checks(runner, change, with_checks, report)


def _entry(decision: Decision, where: str, **replacement: str) -> dict[str, str]:
    return {key: getattr(decision, key) for key in ("id", "kind", "text", "question")} | {"where": where, **replacement}


def unmatched(root: Path, decisions: Iterable[Decision]) -> Iterator[Problem]:
    """Rules that can come back nowhere, usually because a folder was renamed."""
    rules = [decision for decision in decisions if decision.kind == "rule" and decision.governs]
    files = _files(root) if any(rule.applies for rule in rules) else []
    any_matches = cache(lambda patterns: any(matches(patterns, path) for path in files))
    for rule in rules:
        if not any(os.path.exists(root / path) for path, *_ in rule.anchors) and not any_matches(rule.applies):
            fix = f"if the files moved, state it again with `intent decide TEXT --applies PATTERN --replaces {rule.id}`"
            message = f"{rule.id} governs no file: nothing matches {', '.join(rule.governs)}"
            yield Problem("decision_unmatched", rule.source, message, fix)


def _files(root: Path) -> list[str]:
    if not in_repository(root):
        return list_files(root)
    return git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")[:-1]


def _standing_before(change: Change, now: Iterable[Decision]) -> list[Decision]:
    root = change.root
    listed = committed_files(root, change.fork)
    kept = listed - change.bookkeeping
    before = [decision._replace(status="standing", replaced_by="") for decision in now if decision.source in kept]
    for path in sorted(change.bookkeeping.intersection(listed)):
        if path.endswith(FOLDERS.get(path.rpartition("/")[0], ())):
            with suppress(IntentError):  # It was broken already.
                before += sources.parse(root, path, change.text_before(path))
    before.sort(key=lambda decision: "/archive/" not in decision.source)
    return [decision for decision in with_statuses(before) if decision.status == "standing"]


def _terms(rule: Decision | None) -> object:
    return rule and (rule.text, rule.check, rule.applies, [pin for *_, pin in rule.anchors])


def _tampered(old: Decision, new: Decision | None) -> Problem:
    fix = f"restore it. Only the user changes a rule: `intent decide TEXT --replaces {old.id}`"
    code, what = ("decision_edited", "edited in place") if new else ("decision_removed", "removed")
    return Problem(code, old.source, f"the rule {old.id} was {what}: {old.text}", fix)


def _touched(change: Change, decision: Decision, text_before: Callable[[str], Finder]) -> Iterator[str]:
    for anchor in decision.anchors:
        if (path := anchor[0]) in change.files:
            first, last = _lines_before(text_before(path), anchor)
            if not first or change.touches(path, first, last):
                yield place(path, first, last)
    yield from (path for path in sorted(change.files) if decision.applies and matches(decision.applies, path))
    # To edit the script that a check runs is a way to pass it.
    yield from sorted(change.files & paths_in(decision.check))


def _lines_before(text: Finder, anchor: Anchor) -> tuple[int, int]:
    """Where the governed lines stood just before the change; 0 to 0 if they can't be told from the rest."""
    _, first, last, pin = anchor
    pinned = read_pin(pin)
    if pinned is None or pinned.span is None:
        return first, last
    match = text.find(pinned.span, pinned.file)
    return (text.numbers[match.at], text.numbers[match.at + pinned.span.counts.size - 1]) if match else (0, 0)


def _run_checks(runner: CheckRunner, change: Change | None, decisions: Sequence[Decision], report: Report) -> None:
    runs = runner.run(decision.check for decision in decisions)
    failing = {(decision.id, decision.check): decision for decision in decisions if not runs[decision.check].passed}
    failed_before = set()
    if failing and change and commit_of(runner.root, change.fork):
        earlier = runner.run_at(change.fork, (check for _, check in failing))
        failed_before = {check for check, run in earlier if not run.passed}
    for decision in failing.values():
        run = runs[decision.check]
        message = f"{decision.id}: {decision.text}\nIts check `{decision.check}` {run.summary}"
        output = run.output.splitlines()[-_OUTPUT_LINES:]
        if decision.check in failed_before:
            fix = "it fails at the base too, so this change is not the cause; mend it, or replace the decision"
            report.warnings.append(Problem("decision_already_broken", decision.source, message, fix))
        else:
            fix = f"keep to it; or, if the user decides otherwise, `intent decide TEXT --replaces {decision.id}`"
            report.problems.append(Problem("decision_broken", decision.source, "\n".join([message, *output]), fix))
