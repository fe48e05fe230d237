"""What a command can show: nothing at all, what a file holds, or that tests pass."""

import re

_ALWAYS_SUCCEED = {"true", ":", "echo", "printf", "pwd", "sleep", "whoami", "hostname", "uname", "tee"}
_DECLARATIONS = {"export", "declare", "local", "readonly", "unset", "set", "shopt"}
# These fail on an operand that is missing or wrong, and on nothing else.
_NEED_AN_OPERAND = {"cat", "head", "tail", "wc", "sort", "uniq", "ls", "wait", "cd", "date"}
_FAILING_OPTIONS = {"sort": ("-c", "-C", "--check"), "wait": ("-n",)}
_NEVER_FAIL_OPTIONS = {"--exit-zero", "--issues-exit-code=0", "--fail-never", "-Dmaven.test.failure.ignore=true"}

_INTERPRETER = re.compile(r"python[\d.]*|node|ruby|perl")
_EMPTY_PROGRAM = re.compile(
    r"""\s*(import\ sys\s*;\s*)?
        (pass | 0 | 1 | (sys\.|process\.)?exit(\(0?\)|\ 0)? | (print|console\.log)\((\d*|'[^']*'|"[^"]*")\))?;?""",
    re.VERBOSE,
)
_ONLY_LOOKS = r"""(?x)[\s!({]*(?:(?:npx|uv\ run|python3?\ -m|cargo|go)\ )?(?:$ | \[ | (?:test|[ef]?grep|rg|git|ls
    |cat|diff|cmp|head|tail|wc|jq|sed|awk|find|cd|echo|exit
    |ruff|mypy|flake8|eslint|prettier|tsc|clippy|fmt|vet|build)(?![\w./-]))"""
_TEST_FILE = r"(?<![\w.*-])(test_\w+\.py|\w+_test\.py|[\w.-]+\.(?:test|spec)\.[cm]?[jt]sx?)\b"
_EXPANDS = re.compile(r"[$`*?~]|[<>]\(")


def always_succeeds(name: str, args: list[str]) -> bool:
    """Whether a program, given these unquoted arguments, exits 0 whatever the workspace holds."""
    if name in _ALWAYS_SUCCEED or name in _DECLARATIONS or not _NEVER_FAIL_OPTIONS.isdisjoint(args):
        return True
    if name in _NEED_AN_OPERAND:
        option = r"[-+].*|\d+" if name in ("head", "tail") else r"[-+].*|\."
        only_options = all(re.fullmatch(option, arg) for arg in args)
        return only_options and not any(arg.startswith(_FAILING_OPTIONS.get(name, ())) for arg in args)
    if name in ("test", "[", "[["):
        return _constant_truth(args if name == "test" else args[:-1])
    if _INTERPRETER.fullmatch(name) and len(args) == 2 and args[0] in ("-c", "-e"):
        return bool(_EMPTY_PROGRAM.fullmatch(args[1].strip()))
    return name == "git" and args in (["status"], ["diff"], ["log"])


def _constant_truth(operands: list[str]) -> bool:
    if any(_EXPANDS.search(operand) for operand in operands):
        return False
    match operands:
        case [text] | ["-n", text]:
            return bool(text)
        case ["-z", ""] | ["-d" | "-e", "." | "/"]:
            return True
        case [left, "=" | "==" | "-eq" | "-ge" | "-le", right]:
            return left == right
        case [left, "!=", right]:
            return left != right
    return False


def may_run_tests_of(command: str, path: str) -> bool:
    """False if a check only looks at files, or if it names its test files and `path` is not one of them."""
    steps = re.split(r"&&|\|\||[;|\n]", re.sub(r"""'[^']*'|"[^"]*\"""", _without_operators, command))
    steps = [step for step in steps if not re.match(_ONLY_LOOKS, step)]
    named = [re.findall(_TEST_FILE, step) for step in steps]
    if not all(named) or not re.search(_TEST_FILE, path) or re.search("--(ignore|deselect|exclude)", command):
        return bool(steps)
    return any(path.rpartition("/")[2] in names for names in named)


def paths_in(command: str) -> set[str]:
    """Its words, as a path from the root would be written."""
    return {word.removeprefix("./") for word in re.findall(r"[\w./@-]+", command)}


def _without_operators(quoted: re.Match[str]) -> str:
    return quoted[0] if "$(" in quoted[0] else re.sub(r"[&|;\n]", " ", quoted[0])
