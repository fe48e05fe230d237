"""What test runners print when they ran no test, and when they ran some. Each pattern matches from a line's start."""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Signs(NamedTuple):
    none: str
    some: str
    """A test ran, or the run broke on its way to one."""


_N = r"[1-9]\d{0,8}"
_TEXT = r"[^\n]{0,200}"

RUNNERS = {
    "pytest": Signs(
        r"(no tests ran|(\d+ (skipped|deselected|xfailed|warnings?)(, )?){1,4}) in \d|collected 0 items$",
        rf"(\d+ [a-z]+, ){{0,6}}{_N} (passed|failed|xpassed|errors?)\b",
    ),
    "unittest, Django, clojure.test": Signs(
        r"Ran 0 tests\b|NO TESTS RAN|Found 0 test\(s\)"
        r"|Ran (?P<all>\d+) tests? in \S+\s{1,4}OK \((skipped|expected failures)=(?P=all)\)",
        rf"Ran (?P<some>{_N}) tests?\b(?! in \S+\s{{1,4}}OK \((skipped|expected failures)=(?P=some)\))",
    ),
    "node:test, tape, Bun": Signs(r"[#ℹ] (tests|pass) +0$|0 pass$", rf"[#ℹ] (pass|fail) +{_N}$|{_N} (pass|fail)$"),
    "TAP, Bats, prove": Signs(r"1\.\.0\b|Result: NOTESTS", r"(not )?ok \d+\b(?![^\n]{0,500}# (?i:skip))|Result: PASS"),
    "Jest, Vitest, Playwright, Deno": Signs(
        r"((?i:error): )?No test(s| files| modules| suite)? (were )?found"
        r"|Tests:? +(no tests|0 total|(\d+ (skipped|todo)(, | \| | )){1,2}(\d+ total|\(\d+\)))|ok \| 0 passed",
        rf"Test(s:?| Suites:| Files) {_TEXT}\b{_N} failed|Tests:? {_TEXT}\b{_N} passed|(ok|FAILED) \| {_N} passed",
    ),
    "Mocha": Signs(r"0 passing\b", rf"{_N} (passing|failing)\b"),
    "AVA": Signs(r"[✘✖] (No tests found|Couldn.t find any (files to test|matching tests))", rf"{_N} tests? passed"),
    "Jasmine, Karma": Signs(
        rf"No specs found|{_TEXT}: Executed 0 of 0\b", rf"{_N} specs?, \d|{_TEXT}: Executed {_N} of"
    ),
    "Go": Signs(
        rf"(\?|ok)\s{_TEXT}\[no test(s to run| files)\]|testing: warning: no tests to run|no packages to test",
        r"ok\s+\S+\s+(\(cached\)|[\d.]+s)(?![^\n]{0,200}\[no tests to run\])|--- (PASS|FAIL)|FAIL\s|Benchmark\S+\s+\d",
    ),
    "Cargo, nextest": Signs(
        rf"running 0 tests|test result: ok\. 0 passed|Summary {_TEXT} 0 tests run",
        rf"test result: (FAILED|ok\. {_N} passed)|test \S+ \.\.\. ok|Summary {_TEXT} {_N} tests? run",
    ),
    "Maven, JUnit": Signs(
        rf"No tests to run|Tests are skipped|{_TEXT}No tests (were executed|matching pattern)|\[ +0 tests found"
        r"|Tests run: (0,|(?P<listed>\d+), Failures: 0, Errors: 0, Skipped: (?P=listed)\b)",
        rf"Tests run: (?P<run>{_N}),(?! Failures: 0, Errors: 0, Skipped: (?P=run)\b)|\[ +{_N} tests successful",
    ),
    "Gradle": Signs(
        r"> Task \S*:test (NO-SOURCE|SKIPPED)|> No tests found for given includes",
        rf"> Task \S*:\w*[tT]est( UP-TO-DATE| FROM-CACHE)?$|{_N} tests? completed",
    ),
    "sbt": Signs(r"No tests (were executed|to run)", rf"Total number of tests run: {_N}|Passed: Total {_N}"),
    ".NET": Signs(
        r"No test (is available|matches the given)|Total tests: 0\b|Test run summary: Zero tests ran"
        r"|Test summary: total: 0\b|Skipped! +- ",
        rf"(Passed|Failed)! +- |Total tests: {_N}|Test summary: total: {_N}|Test run summary: (Passed|Failed)",
    ),
    "RSpec, Minitest, Cucumber, ExUnit": Signs(
        r"0 (examples|runs|tests), 0 |No examples found|0 scenarios\b|There are no tests to run"
        r"|(?P<defined>\d+) tests?, 0 failures, (?P=defined) (excluded|skipped)",
        rf"(?P<counted>{_N}) (examples?|runs?|(doc)?tests?), (?!0 failures, (?P=counted) (excluded|skipped))\d"
        rf"|{_N} scenarios?\b|0 examples, 0 failures, {_N} errors?",
    ),
    "PHPUnit, Pest": Signs(r"No tests executed!|INFO +No tests found", rf"OK \({_N} tests?|Tests: {_N}, Assertions"),
    "CTest, GoogleTest, Catch2, Meson": Signs(
        r"No tests were found|\[ +PASSED +\] 0 tests|No tests (ran$|defined)|No test cases matched",
        rf"\d+% tests passed|\[ +(PASSED|FAILED) +\] {_N} test|All tests passed|Ok: +{_N}",
    ),
    "XCTest, Swift Testing": Signs(
        r"Executed 0 tests|\S{0,2} ?Test run with 0 tests", rf"Executed {_N} tests?|\S{{0,2}} ?Test run with {_N} test"
    ),
    "Dart": Signs(r"No tests (ran\.|match )", rf"\d\d:\d\d \+{_N}"),
}

# Rulers, log levels, and the package's name that a monorepo's tool puts before each line.
_LEAD = r"^[ \t=]{0,200}(?:\[[\w@/.-]{1,60}\]:? +|[\w@/.:-]{1,80}(?: test)?: +)?"
_NONE, _SOME = (f"{_LEAD}(?:{'|'.join(patterns)})" for patterns in zip(*RUNNERS.values(), strict=True))

# What a runner of the project's own is likely to print. These count only where no known runner speaks.
_ENDED = r"(?:pass(?:ed|es|ing)?|ok|succeeded|successful|run|ran|executed)"
_OWN_NONE = rf"""(?imx)^[^\w\n]{{0,20}}(?:[\w/-]{{1,20}}[:,]?\ +){{0,5}}
    (?: 0(?:\ ?/\ ?\d+|\ of\ \d+)?\ (?:(?:test|check|case|spec)s?\ )?{_ENDED} | 0\ (?:tests|test\ cases)(?=[,.]|$)
      | (?:{_ENDED}|tests)(?:\ ?[:=]\ *|\ )0(?![.:]\d)
      | no\ tests?\ (?:were\ )?(?:found|ran|run|to\ run|executed) )\b"""
_OWN_SOME = rf"""(?ix)(?<![\d/])(?<!of\ ){_N}(?:\ ?/\ ?\d+|\ of\ \d+)?\ (?:\w+\ )?(?:{_ENDED}|failed)\b
    | \b(?:{_ENDED}|failed)(?:\ ?[:=]\ *|\ ){_N}"""
_SUMMARY = r"""(?mx)^[ =]{0,200}(?: (?:\d{1,9}\ [a-z]+,?\ ){1,7}in\ \d | Tests:?\ +\d{1,9}\ .{0,80}
    | [#ℹ]\ pass\ \d{1,9}\n[#ℹ]\ fail\ \d | Ran\ \d{1,9}\ tests?\ in\ \S+\s+(?:OK|FAILED).{0,80} )"""


def ran_no_test(output: str) -> bool:
    """Whether a runner says that it ran nothing, and no runner or package says otherwise."""
    if re.search(_SOME, output, re.MULTILINE):
        return False
    if re.search(_NONE, output, re.MULTILINE):
        return True
    return bool(re.search(_OWN_NONE, output)) and not re.search(_OWN_SOME, output)


def tallies(output: str) -> Iterator[tuple[int, bool]]:
    """For each summary by pytest, Jest, Vitest, node:test or unittest: how many passed, and whether any failed."""
    for summary in re.findall(_SUMMARY, output):
        passed = sum(map(int, re.findall(r"(?:pass |Ran |(?<!\d)(?=\d+ passed))(\d+)", summary)))
        # unittest counts all that ran, and then those that did not pass.
        passed -= sum(map(int, re.findall(r"=(\d+)", summary)))
        yield passed, bool(re.search(rf"{_N} failed|fail {_N}|FAILED", summary))
