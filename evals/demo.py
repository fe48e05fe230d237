"""The main job on the bundled user API, with no model and no key: `python3 evals/demo.py [FOLDER]`.

The draft and the answer stand in for the model and the user. Everything else is the real command.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from fixtures.build import build

LAUNCHER = Path(__file__).resolve().parents[1] / "scripts" / "intent.py"
REQUEST = "add caching to the user API"
DRAFT = f"""\
request: '{REQUEST}'
intent: add_caching
objects:
  - 'GET /api/users/:id'
constraints:
  - source: probed
    text: 'use the shared Redis helper and its default expiry'
    evidence: src/cache.ts:12
    quote: 'DEFAULT_TTL'
    closes: backend
    check: 'grep -q DEFAULT_TTL src/routes/users.ts'
  - source: probed
    text: 'no cache in process memory: it was reverted for serving stale users'
    evidence: git:#8
    closes: in_process
  - source: inferred
    text: 'an update or a delete invalidates the entry'
    evidence: user:request
    closes: invalidation
unknown:
  - field: invalidation_failure
    kind: ask
    question:
      text: 'If invalidation fails, what happens to the write?'
      why_human: 'it trades correctness against availability, and nothing here says which wins'
      recommended: A
      options:
        - id: A
          text: 'it fails'
        - id: B
          text: 'it succeeds, and the old user is served for up to 5 minutes'
scope:
  allow:
    - src/
    - tests/
"""


def intent(workspace: Path, *args: str, stdin: str = "") -> None:
    print(f"\n$ intent {shlex.join(args)}", flush=True)
    done = subprocess.run([sys.executable, str(LAUNCHER), *args], cwd=workspace, input=stdin.encode())
    if done.returncode:
        sys.exit(done.returncode)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="where to build the project; a temporary one by default")
    folder = parser.parse_args().folder or Path(tempfile.mkdtemp(prefix="intent-demo-"), "user-api")
    try:
        workspace = build("user-api", folder)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Can't build the project in {folder}; it needs git and an empty folder: {error}")
    intent(workspace, "probe", REQUEST)
    intent(workspace, "emit", "-", stdin=DRAFT)
    intent(workspace, "answer", "add_caching", "A")
    print(f"\nThe contract: {workspace / '.intent' / 'add_caching.intent.yaml'}")


if __name__ == "__main__":
    main()
