"""The entry point. Python may compile this file at every prompt, so it stays small."""

import sys

# These must work offline, and before anything else does. The hook finds the packages by itself, and installs none.
_WITHOUT_PACKAGES = ("install", "uninstall", "doctor", "hook")


def main() -> int:
    argv = sys.argv[1:]
    if argv[:1] == ["hook"] and "-h" not in argv and "--help" not in argv:
        from intent_router.hook import entry

        return entry.main(argv[1:])

    words = (word for before, word in zip(["", *argv], argv, strict=False) if before != "-C" and word[:1] != "-")
    if next(words, "") not in _WITHOUT_PACKAGES and (failed := _prepare(argv)):
        return failed

    from intent_router.cli.main import run

    return run(argv)


def _prepare(argv: list[str]) -> int:
    from intent_router.bootstrap import bytecode

    bytecode.keep_in_cache()

    from intent_router.bootstrap import dependencies
    from intent_router.errors import IntentError

    try:
        dependencies.provide()
    except IntentError as error:
        print(error, file=sys.stderr)
        if "--json" in argv:
            import json

            print(json.dumps({"problems": [problem._asdict() for problem in error.problems]}))
        return error.exit_code
    return 0
