#!/usr/bin/env python3
"""Install the skills and their hook: `python install.py --help`. With --uninstall, take them out again."""

import os
import runpy
import sys

if __name__ == "__main__":
    command = "uninstall" if "--uninstall" in sys.argv else "install"
    sys.argv[1:] = [command] + [argument for argument in sys.argv[1:] if argument != "--uninstall"]
    launcher = os.path.join(os.path.dirname(os.path.realpath(__file__)), "scripts", "intent.py")
    runpy.run_path(launcher, run_name="__main__")
