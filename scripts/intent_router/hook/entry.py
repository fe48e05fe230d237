"""The hook's way in. A harness blocks the user's prompt on exit code 2, so whatever happens this returns 0."""

import os


def main(argv: list[str], cwd: str = ".") -> int:
    if os.environ.get("INTENT_HOOK", "").lower() in ("off", "0", "false", "no"):
        return 0
    try:
        from intent_router.bootstrap import bytecode

        bytecode.keep_in_cache()

        from intent_router.hook import reply

        reply.serve(argv, cwd)
    except (Exception, KeyboardInterrupt):
        if os.environ.get("INTENT_HOOK") == "debug":
            import traceback

            traceback.print_exc()
    return 0
