import shlex
import shutil
import subprocess
import sys
import time
import tracemalloc

import pytest

from intent_router.contract.running.runner import run_check
from intent_router.contract.running.signs import ran_no_test
from support import PROJECT

PYTHON = shlex.quote(sys.executable)
BEAT = "bash -c 'for i in {1..200}; do echo >> beats; sleep 0.05; done'"


@pytest.mark.parametrize(
    ("command", "ending", "code"),
    [
        ("test -d .", "passed", 0),
        ("exit 3", "failed", 3),
        ("(echo a; exit 3) | tail -3", "failed", 3),
        ("read -r line", "failed", 1),
        ("if", "failed", 2),
        ("a\0b", "failed", 126),
        ("no-such-program", "not_found", 127),
        ("./no/such.sh", "not_found", 127),
        ("no-such-program | grep x", "not_found", 1),
        ("! no-such-program", "not_found", 0),
        ("! no-such-program 2>/dev/null", "not_found", 0),
        ("! ./no/such.sh", "not_found", 0),
        ("grep x < no/such.txt", "failed", 1),
        (f"{PYTHON} -m no_such_runner", "not_found", 1),
        ("! command -v no-such-program", "passed", 0),
        ("echo 'sh: x: command not found'", "passed", 0),
        ("test -d .\r\ntest -d .\r\n", "passed", 0),
    ],
)
def test_endings(folder, command, ending, code):
    run = run_check(command, folder.path)
    assert (run.ending, run.exit_code, run.passed) == (ending, code, ending == "passed")


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("echo a; echo b >&2; echo c", "a\nb\nc"),
        ("seq 9 | tail -n 2", "8\n9"),
        ("seq 2 | { tail -1 f; cat; }", "last\n1\n2"),
        (r"printf '\033[31m한글\033[0m\r\n\377\0'", "한글\n\ufffd"),
        ("echo password=hunter22", "password=[redacted]"),
    ],
)
def test_output(folder, command, output):
    assert run_check(command, folder.write({"f": "first\nlast\n"}).path).output == output


def test_a_gigabyte_of_output_keeps_its_ends_in_little_memory(folder):
    tracemalloc.start()
    run = run_check("echo start; head -c 1000000000 /dev/zero | tr '\\0' x; echo; echo end", folder.path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert run.passed and run.output.startswith("start\n") and run.output.endswith("\nend")
    assert len(run.output) < 5000 and peak < 30_000_000


def still_beating(folder):
    time.sleep(0.1)
    before = folder.read("beats")
    time.sleep(0.25)
    return folder.read("beats") != before


@pytest.mark.parametrize("starter", ["", "trap '' TERM;", "set -m;", "setsid"])
def test_the_time_limit_ends_children(folder, starter):
    if starter == "setsid" and not shutil.which("setsid"):
        pytest.skip("needs setsid")
    run = run_check(f"echo started; {starter} {BEAT} & wait", folder.write({"beats": ""}).path, time_limit=0.6)
    assert (run.ending, run.exit_code, run.summary) == ("timed_out", None, "timed out after 0.6 s")
    assert run.output.startswith("started")
    assert not still_beating(folder)


def test_a_background_child_is_ended_and_not_waited_for(folder):
    assert run_check(f"{BEAT} & echo ok", folder.write({"beats": ""}).path).passed
    assert len(folder.read("beats")) < 200 and not still_beating(folder)


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_ending_the_caller_ends_the_check(folder, how):
    check = f"set -m; {BEAT} & wait"
    program = f"from intent_router.contract.running.runner import run_check; run_check({check!r}, {str(folder.path)!r})"
    with subprocess.Popen([sys.executable, "-c", program], cwd=PROJECT / "scripts") as caller:
        while not (folder.path / "beats").exists() and caller.poll() is None:
            time.sleep(0.05)
        getattr(caller, how)()
    assert not all(still_beating(folder) for _ in range(15))


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("! no-such-program 2>/dev/null", "not_found"),
        ("! LANG=C no-such-program x 2>/dev/null | grep y", "not_found"),
        ('test -z "$(no-such-program 2>/dev/null)"', "not_found"),
        ("if command -v no-such-program; then no-such-program; fi", "passed"),
        ('f() { :; }; f; for n in 1; do x="a b"; done; [[ a =~ a ]]; test "${BASH_REMATCH[0]}" = a', "passed"),
        ('false; test $? = 1 && mkdir made && cd "$_"', "passed"),
    ],
)
def test_a_missing_program_is_noticed_without_the_handler_of_bash_4(folder, command, ending):
    assert run_check(f"unset -f command_not_found_handle; {command}", folder.path).ending == ending


def test_a_check_does_not_inherit_the_repository_of_a_git_hook(folder, monkeypatch):
    for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GIT_SSH"):
        monkeypatch.setenv(name, "given")
    assert run_check("env | grep =given$", folder.path).output == "GIT_SSH=given"


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("pytest -q | tail -1", "passed"),
        ("pytest -k other | tail -1", "no_tests"),
        ("pytest -k other > /dev/null", "no_tests"),
        ("pytest -k later", "no_tests"),
        ("unittest 2>&1 | tail -1", "no_tests"),
    ],
)
def test_real_python_runners(folder, command, ending):
    folder.write({"test_a.py": "import pytest\ndef test_now(): assert 1\ndef test_later(): pytest.skip()\n"})
    assert run_check(f"{PYTHON} -m {command}", folder.path).ending == ending


def test_tail_does_not_hide_the_package_that_ran_tests(folder):
    folder.write({"log": "ok  \tx/a\t0.1s\n?   \tx/b\t[no test files]\n"})
    assert run_check("cat log | tail -1", folder.path).passed


# What a runner prints with no test, and with some.
OUTPUTS = [
    ("===== no tests ran in 0.01s =====", "==== 1 failed, 2 passed, 1 skipped in 0.1s ===="),
    ("2 skipped, 1 warning in 0.01s", "collected 0 items / 1 error\n=== 1 error in 0.1s ==="),
    ("Ran 0 tests in 0.000s\n\nOK", "Ran 10 tests in 0.1s\n\nOK (skipped=1)"),
    ("Ran 12 tests in 0.000s\n\nOK (skipped=12)", "Ran 1 test in 0.1s\n\nOK"),
    ("ℹ tests 0\nℹ pass 0\nℹ fail 0", "ℹ tests 1\nℹ pass 0\nℹ fail 1"),
    ("ok 1 - a # SKIP no match\n# tests 1\n# pass 0", "# tests 10\n# pass 10"),
    ("1..0", "1..1\nok 1 adds"),
    ("No tests found, exiting with code 0", "Tests:       1 skipped, 3 passed, 4 total"),
    ("Tests:       4 skipped, 4 total", "Test Suites: 1 failed, 1 total\nTests:       0 total"),
    ("No test files found, exiting with code 0", "      Tests  3 passed (3)"),
    (" Test Files  1 passed (1)\n      Tests  3 skipped (3)", "      Tests  1 failed | 2 skipped (3)"),
    ("web:test: No tests found", "@shop/api:test: Tests:       3 passed, 3 total"),
    ("packages/a test: No test files found", "packages/b test:       Tests  3 passed (3)"),
    ("  0 passing (1ms)", "  10 passing (4ms)"),
    ("No specs found", "3 specs, 0 failures"),
    ("ok | 0 passed | 0 failed (1ms)", "ok | 2 passed | 0 failed (1ms)"),
    ("?   \tx/a\t[no test files]", "ok  \tx/b\t(cached)"),
    ("ok  \tx/a\t0.002s [no tests to run]", "ok  \tx/b\t0.012s\tcoverage: 50.0% of statements"),
    ("testing: warning: no tests to run\nPASS", "FAIL\tx/b [build failed]"),
    ("running 1 test\ntest result: ok. 0 passed; 0 failed; 1 ignored", "test result: ok. 10 passed; 0 failed"),
    ("[INFO] No tests to run.", "[INFO] Tests run: 10, Failures: 0, Errors: 0, Skipped: 1"),
    ("[WARNING] Tests run: 2, Failures: 0, Errors: 0, Skipped: 2", "Tests run: 2, Failures: 1, Errors: 0, Skipped: 0"),
    ("> Task :a:test NO-SOURCE\n> Task :a:testClasses UP-TO-DATE", "> Task :b:test"),
    ("No test matches the given testcase filter `x`", "Passed!  - Failed:     0, Passed:     3"),
    ("0 examples, 0 failures", "10 examples, 0 failures"),
    ("0 runs, 0 assertions, 0 failures", "1 runs, 2 assertions, 0 failures"),
    ("3 tests, 0 failures, 3 excluded", "3 tests, 0 failures, 2 excluded"),
    ("No tests executed!", "OK (3 tests, 5 assertions)"),
    ("No tests were found!!!", "100% tests passed, 0 tests failed out of 2"),
    ("[  PASSED  ] 0 tests.", "[  PASSED  ] 10 tests."),
    ("\t Executed 0 tests, with 0 failures", "✔ Test run with 2 tests passed after 0.1 seconds."),
    ("No tests ran.", "00:01 +3: All tests passed!"),
    ("0 passed, 0 failed", "10 passed, 0 failed"),
    ("Results: 0/0 tests passed", "Results: 10/10 tests passed"),
    ("PASS: 0  FAIL: 0", "PASS: 10  FAIL: 0"),
    ("== ran 0 checks ==", "== ran 3 checks =="),
    ("All 0 tests OK", "All 20 tests OK"),
]


@pytest.mark.parametrize(("none", "some"), OUTPUTS)
def test_a_run_is_empty_only_if_no_part_ran_a_test(none, some):
    assert ran_no_test(none)
    assert not any(map(ran_no_test, [some, f"{none}\n{some}", f"{some}\n{none}"]))


@pytest.mark.parametrize(
    "output", ["", "All checks passed!", "Found 0 errors", "total 0", "ok 0.12s", 'a.py:3:    print("No tests found")']
)
def test_other_output_is_not_an_empty_run(output):
    assert not ran_no_test(output)
