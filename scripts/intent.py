#!/usr/bin/env python3
# /// script
# requires-python = ">=3.10"
# dependencies = [
#     "PyYAML>=6",
#     "jsonschema>=4.3",
#     "pathspec>=0.10",
#     "filelock>=3.8",
#     "tomli>=2; python_version < '3.11'",
# ]
# ///
"""The `intent` command, with nothing installed. Any Python can parse this file, so an old one can be told why."""

import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.stderr.write("Intent Router needs Python 3.10 or newer; this is " + sys.version.split()[0] + ".\n")
    sys.exit(0 if "hook" in sys.argv[1:2] else 3)

# A skill often sits in the user's workspace, where we write nothing. Bytecode goes to the cache instead.
sys.dont_write_bytecode = sys.dont_write_bytecode or not sys.pycache_prefix
sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))  # Under PYTHONSAFEPATH, Python does not.

if sys.argv[1:2] == ["hook"]:
    # Not imported: importing a module with no bytecode sets up Python's `compile`, a tenth of the hook's time.
    with open(os.path.join(sys.path[0], "intent_router", "hook", "bundle.py"), "rb") as source:
        bundle = {}  # type: ignore[var-annotated]
        exec(source.read(), bundle)
    bundle["keep_in_cache"](sys.path[0])

from intent_router.launch import main  # noqa: E402

sys.exit(main())
