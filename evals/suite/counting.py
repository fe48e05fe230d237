"""Stands in for a skill's launcher, runs it, and logs how many characters the agent wrote to it and read from it."""

import json
import subprocess
import sys
from pathlib import Path


def main(launcher: str, log: str) -> int:
    arguments = sys.argv[1:]
    given = sys.stdin.buffer.read() if "-" in arguments else b""
    drafts = [Path(word) for word in arguments if ".intent" in word and Path(word).is_file()]
    written = " ".join(arguments) + b"".join([given, *(draft.read_bytes() for draft in drafts)]).decode(
        errors="replace"
    )
    done = subprocess.run([sys.executable, launcher, *arguments], input=given, capture_output=True)
    sys.stderr.buffer.write(done.stderr)
    sys.stdout.buffer.write(done.stdout)
    with open(log, "a", encoding="utf-8") as file:
        file.write(json.dumps([len((done.stdout + done.stderr).decode(errors="replace")), len(written)]) + "\n")
    return done.returncode
