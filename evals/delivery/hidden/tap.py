"""Run a module's `test_*` functions, each with a new folder, and print TAP as Node does. Needs no package."""

import sys
import tempfile
import traceback
from importlib import import_module
from pathlib import Path


def main(file: str) -> None:
    tests = [item for item in vars(import_module(Path(file).stem)).items() if item[0].startswith("test_")]
    for number, (name, test) in enumerate(tests, 1):
        verdict = "ok"
        with tempfile.TemporaryDirectory() as folder:
            try:
                test(Path(folder))
            except Exception:
                traceback.print_exc()
                verdict = "not ok"
        print(f"\n{verdict} {number} - {name.removeprefix('test_').replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
