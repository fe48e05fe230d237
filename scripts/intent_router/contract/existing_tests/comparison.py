"""Compare the tests that files had before a delivery with the tests that they have after it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal

from intent_router.contract.checks.commands import paths_in
from intent_router.contract.existing_tests.source import Definition, may_hold_tests, tests_in
from intent_router.contract.model import ChangedTests, Contract
from intent_router.text.listing import listed
from intent_router.workspace.path_patterns import matches
from intent_router.workspace.secrets import redact

Change = Literal["removed", "skipped", "expected_failure", "edited"]
Reader = Callable[[str], str | None]

# A test that is gone was renamed and edited if a new one shares this much of its body.
RENAMED_LIKENESS = 0.75
MAX_RENAME_PAIRS = 10_000

_EXPECTS_FAILURE = r"(?i)fail|should_panic|expected"
_RUNNER_SETTINGS = r"""(?x)(?:^|/)(?: conftest\.py | pytest\.ini | pyproject\.toml | setup\.cfg | tox\.ini
    | package\.json | (?:jest|vitest|vite)\.config\.\w+ | pom\.xml | build\.gradle(?:\.kts)? | Makefile )$"""
_LEAVES_OUT = r"--deselect|--ignore|--skip|collect_ignore|IgnorePatterns|\bexcludes?\b|mark\.(?:skip|xfail)"
_NAMES_A_TEST = r"\btest_\w|\w_test\b|\w\.(?:test|spec)\b|[a-z]Test\b|add_marker"
_TEST_SCRIPT = r'(?m)^[{\s]*("test(?::[\w:-]+)?": ?"(?:\\.|[^"\\])*")'
_CHECK_SCRIPT = r"(?<![a-z])(?:test|check|verify|lint|ci)s?(?![a-z])[^.]*(?:\.(?:sh|bash|py|[cm]?js|rb))?$"
# A check that demands an absence: `! grep -r test_old tests`, `test ! -e tests/test_old.py`.
_DEMANDS_ABSENCE = r"(?:^|&&|;)\s*(?:(?:test|\[\[?) !|! (?:git )?(?:grep|rg|test|ls)) ([^&;|]*)"


def changed_tests(
    contract: Contract | None, paths: Iterable[str], text_before: Reader, text_now: Reader
) -> tuple[ChangedTests, ...]:
    """`paths` are the delivery's files. Each reader gives a file's text, if there is such a file."""
    old: list[Definition] = []
    new: list[Definition] = []
    changes: list[tuple[str, Change, str]] = []
    named = paths_in(" ".join(c.check for c in contract.constraints if c.check)) if contract else set()
    for path in sorted(paths):
        is_script = path in named and re.search(_CHECK_SCRIPT, path) and not may_hold_tests(path)
        if not (may_hold_tests(path) or is_script or re.search(_RUNNER_SETTINGS, path)):
            continue
        before, now = ((read(path) or "").replace("\r\n", "\n").lstrip("\ufeff") for read in (text_before, text_now))
        old += tests_in(path, before)
        new += tests_in(path, now)
        if re.search(_RUNNER_SETTINGS, path):
            changes += ((path, "skipped", line) for line in _new_exclusions(before, now))
        if (is_script and before) or any(script not in now for script in re.findall(_TEST_SCRIPT, before)):
            changes.append((path, "edited", "the script that runs them"))
    changes += ((was.path, change, was.name) for was, now in _paired(old, new) if (change := _change(was, now)))

    names: dict[tuple[str, Change, bool], list[str]] = defaultdict(list)
    for path, change, name in changes:
        names[path, change, contract is not None and _is_called_for(contract, path, name)].append(name)
    return tuple(ChangedTests(path, how, tuple(found), wanted) for (path, how, wanted), found in sorted(names.items()))


def silenced(tests: Iterable[ChangedTests]) -> list[ChangedTests]:
    """The tests that can no longer fail, though the contract did not call for that."""
    return [changed for changed in tests if changed.change != "edited" and not changed.called_for]


def describe(changed: ChangedTests, shown: int = 5) -> str:
    """As in "removed from tests/test_cart.py: test_total"."""
    how = {"removed": "removed from", "expected_failure": "marked as expected to fail in"}
    called_for = " (the contract calls for it)" if changed.called_for else ""
    names = listed(changed.names, shown)
    return f"{how.get(changed.change, f'{changed.change} in')} {changed.path}: {names}{called_for}"


def _paired(old: list[Definition], new: list[Definition]) -> Iterator[tuple[Definition, Definition | None]]:
    """Each old test with what became of it, which may have another name or stand in another file."""
    keys: list[Callable[[Definition], Hashable]] = [
        lambda test: (test.path, test.group, test.name, test.body),
        lambda test: (test.path, test.group, test.name),
        lambda test: (test.name, test.body),
        lambda test: test.body,
        lambda test: test.name,
    ]
    for key in keys:
        waiting: dict[Hashable, list[Definition]] = defaultdict(list)
        for test in new:
            waiting[key(test)].append(test)
        unpaired = []
        for test in old:
            if waiting[key(test)]:
                yield test, waiting[key(test)].pop(0)
            else:
                unpaired.append(test)
        old, new = unpaired, [test for tests in waiting.values() for test in tests]
    if len(old) * len(new) > MAX_RENAME_PAIRS:
        new = []
    for test in old:
        renamed = next((other for other in new if _are_alike(test.body, other.body)), None)
        if renamed:
            new.remove(renamed)
        yield test, renamed


def _are_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    """By their words: brackets and dots make any two short tests look the same."""
    words = ([token for token in body[:500] if token[0].isalnum()] for body in (one, other))
    matcher = SequenceMatcher(None, next(words), next(words), autojunk=False)
    return matcher.quick_ratio() >= RENAMED_LIKENESS and matcher.ratio() >= RENAMED_LIKENESS


def _change(was: Definition, now: Definition | None) -> Change | None:
    if now is None:
        return "removed"
    if added := Counter(now.marks) - Counter(was.marks):
        return "expected_failure" if all(re.search(_EXPECTS_FAILURE, mark) for mark in added) else "skipped"
    return "edited" if now.body != was.body else None


def _new_exclusions(before: str, now: str) -> Iterator[str]:
    """The new lines of a runner's settings that leave a test out."""
    known, lines = {line.strip() for line in before.splitlines()}, [line.strip() for line in now.splitlines()]
    for number, line in enumerate(lines):
        setting = " ".join(lines[max(0, number - 2) : number + 1])
        if line not in known and re.search(_NAMES_A_TEST, line) and re.search(_LEAVES_OUT, setting):
            yield redact(line)[:120]


def _is_called_for(contract: Contract, path: str, name: str) -> bool:
    for entry in contract.retire_tests:
        place, *within = entry.split("::")
        if entry == name or (matches([place], path) and within[-1:] in ([], [name])):
            return True
    checks = (constraint.check for constraint in contract.constraints if constraint.check)
    absences = [found for check in checks for found in re.findall(_DEMANDS_ABSENCE, check)]
    return any(
        re.search(rf"(?<![\w/]){re.escape(name)}(?![\w./])", absence) or absence.split() in (["-e", path], ["-f", path])
        for absence in (absence.rstrip("] ") for absence in absences)
    )
