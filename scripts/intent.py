#!/usr/bin/env python3
# /// script
# requires-python = ">=3.10"
# dependencies = [
#     "PyYAML>=6",
#     "jsonschema>=4.3",
#     "pathspec>=0.10",
#     "tomli>=2; python_version < '3.11'",
# ]
# ///
"""The `intent` command, with nothing installed. An old Python can run this file too, to find a newer one."""

import os
import sys

# The folder that holds the package, from this one. Where skills share one copy, the installer writes the way to it.
PACKAGE_IN = "."

scripts = os.path.normpath(os.path.join(os.path.dirname(os.path.realpath(__file__)), PACKAGE_IN))
bootstrap = os.path.join(scripts, "intent_router", "bootstrap")
is_hook = sys.argv[1:2] == ["hook"]

if not os.path.isdir(bootstrap):
    sys.stderr.write("Intent Router's code is not in " + scripts + ". Run install.py, from its repository, again.\n")
    sys.exit(0 if is_hook else 3)

if sys.version_info < (3, 10):  # noqa: UP036
    import runpy

    runpy.run_path(os.path.join(bootstrap, "newer_python.py"))["restart"](is_hook)

# A skill often sits in the user's workspace, where we write nothing. Bytecode goes to the cache instead.
sys.dont_write_bytecode = sys.dont_write_bytecode or not sys.pycache_prefix
sys.path.insert(0, scripts)

from intent_router.launch import main  # noqa: E402

sys.exit(main())
