"""The hook's way in. A harness blocks the user's prompt on exit code 2, so whatever happens this returns 0."""

import gc
import os
import sys


def main(argv: list[str], cwd: str = ".") -> int:
    if os.environ.get("INTENT_HOOK", "").lower() in ("off", "0", "false", "no"):
        return 0
    gc.disable()  # The process lives for milliseconds.
    try:
        _load()
        from intent_router.hook import reply

        reply.serve(argv, cwd)
    except (Exception, KeyboardInterrupt):
        if os.environ.get("INTENT_HOOK") == "debug":
            import traceback

            traceback.print_exc()
    gc.freeze()  # Or Python sweeps every object once more as it exits.
    return 0


def _load() -> None:
    """Import the hook's modules without the two slow ones of the standard library that they don't need."""
    # `pathlib` imports this for `as_uri` alone.
    url = type(sys)("urllib.parse")
    vars(url)["quote_from_bytes"] = lambda data: __import__("urllib.parse").parse.quote_from_bytes(data)
    lent = {"urllib.parse": url}
    sys.modules.setdefault("urllib.parse", url)
    try:
        from intent_router.hook import typing_stand_in

        lent["typing"] = typing_stand_in
        sys.modules.setdefault("typing", typing_stand_in)
        __import__("intent_router.hook.reply")
    finally:
        for name, stand_in in lent.items():
            if sys.modules.get(name) is stand_in:
                del sys.modules[name]
