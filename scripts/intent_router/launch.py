"""The entry point. Python may compile this file at every prompt, so it stays small."""

import gc
import os
import sys

# These must work offline, and before anything else does. The hook finds the packages by itself, and installs none.
_WITHOUT_PACKAGES = ("install", "uninstall", "doctor", "hook")


def main() -> int:
    argv = sys.argv[1:]
    words = (word for before, word in zip(["", *argv], argv, strict=False) if before != "-C" and word[:1] != "-")
    command = next(words, "")
    if command in ("hook", "probe"):
        gc.disable()  # They make many containers and no cycles, and then the process ends.

    if argv[:1] == ["hook"] and "-h" not in argv and "--help" not in argv:
        from intent_router.hook import entry

        entry.main(argv[1:])
        os._exit(0)  # The answer is out, unbuffered. Taking Python apart would only keep the harness waiting.

    if command not in _WITHOUT_PACKAGES:
        from intent_router.bootstrap import bytecode

        bytecode.keep_in_cache()

        from intent_router.bootstrap.dependencies import provide_or_exit

        provide_or_exit(as_json="--json" in argv)

    from intent_router.cli.main import run

    exit_code = run(argv)
    gc.freeze()  # Or Python collects once more as it exits.
    return exit_code
