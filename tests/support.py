"""A real folder, real git and the real command."""

import io
import json
import multiprocessing
import os
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from threading import current_thread, main_thread

import pytest

from intent_router.cli import main
from intent_router.hook import reply

PROJECT = Path(__file__).resolve().parents[1]
LAUNCHER = PROJECT / "scripts" / "intent.py"
CRASHED = 70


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


@contextmanager
def _in_place_of(descriptor, file):
    before = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        yield
    finally:
        os.dup2(before, descriptor)
        os.close(before)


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

    def run(self, *args, stdin="", env=None, launcher=None):
        """`intent ARGS` here, in this process, unless the call could only work in a process of its own."""
        read_at_start = any(name.startswith(("PYTHON", "LC_", "LANG")) for name in env or {})
        if launcher or read_at_start or current_thread() is not main_thread():
            return self.spawn(*args, stdin=stdin, env=env, launcher=launcher or LAUNCHER)
        if args[:1] == ("hook",):
            return self._hook(args[1:], stdin, env)
        return self.call(lambda: main.run(sys.argv[1:]), *args, stdin=stdin, env=env)

    def call(self, entry, *args, stdin="", env=None):
        """A program's `main`, as if it had been started here with these arguments."""
        given = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()), encoding="utf-8")
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
        with self._as_started(args, env) as patch, redirect_stdout(out), redirect_stderr(err):
            patch.setattr("sys.stdin", given)
            try:
                code = entry()
            except SystemExit as exit:
                code = exit.code
        return Outcome(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    def run_at_once(self, commands):
        """The exit codes of commands, each its arguments and its input, in processes that run side by side."""
        if sys.platform != "linux":
            with ThreadPoolExecutor(len(commands)) as pool:
                return list(pool.map(lambda command: self.spawn(*command[0], stdin=command[1]).code, commands))
        # A fork has its modules already, so it costs a tenth of a start. All wait until the last one is there.
        forking = multiprocessing.get_context("fork")
        all_there = forking.Barrier(len(commands))

        def child(args, stdin):
            all_there.wait()
            try:
                os._exit(self.run(*args, stdin=stdin).code)
            finally:
                os._exit(CRASHED)

        children = [forking.Process(target=child, args=command) for command in commands]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # Of pytest's own thread, which the children never use.
            for process in children:
                process.start()
        for process in children:
            process.join()
        return [process.exitcode for process in children]

    def _hook(self, args, stdin, env):
        """The hook reads and writes file descriptors. What its entry would swallow is raised."""
        err = io.StringIO()
        with TemporaryFile() as given, TemporaryFile() as out:
            given.write(stdin if isinstance(stdin, bytes) else stdin.encode())
            given.seek(0)
            with self._as_started(args, env), _in_place_of(0, given), _in_place_of(1, out), redirect_stderr(err):
                reply.serve(list(args), ".")
            out.seek(0)
            return Outcome(0, out.read().decode(), err.getvalue())

    @contextmanager
    def _as_started(self, args, env):
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.path)
            patch.setattr("sys.argv", [str(LAUNCHER), *map(str, args)])
            for name, value in (env or {}).items():
                patch.setenv(name, str(value))
            yield patch

    def spawn(self, *args, stdin="", env=None, launcher=LAUNCHER):
        """`intent ARGS` as a real process, where the process is the point. No input may end in a traceback."""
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
