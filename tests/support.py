"""A real folder, real git and the real command."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
LAUNCHER = PROJECT / "scripts" / "intent.py"


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def codes(self):
        return [problem["code"] for problem in self.json["problems"]]


class Folder:
    def __init__(self, path):
        self.path = path.resolve()
        self.path.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def git(self, *args):
        done = subprocess.run(["git", *args], cwd=self.path, check=True, capture_output=True, encoding="utf-8")
        return done.stdout.strip()

    def commit(self, message, files=None):
        """Commit everything, starting the repository if need be. Returns the commit's id."""
        if not (self.path / ".git").exists():
            self.git("init", "--quiet", "--initial-branch=main")
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def run(self, *args, stdin="", env=None, launcher=LAUNCHER):
        """`intent ARGS` here. No input may ever end in a traceback."""
        done = subprocess.run(
            [sys.executable, str(launcher), *map(str, args)],
            cwd=self.path,
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            capture_output=True,
            env={**os.environ, **(env or {})},
            timeout=300,
        )
        outcome = Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())
        assert "Traceback (most recent call last)" not in outcome.err, outcome.err
        return outcome

    def json(self, *args, **options):
        """The JSON of a command that must succeed."""
        outcome = self.run(*args, "--json", **options)
        assert outcome.code == 0, outcome.out + outcome.err
        return outcome.json
