"""The eval suite's path through each real harness, with a scripted model: wiring, never a result."""

import pytest

from installing import succeed
from suite.turns import HARNESSES
from support import PROJECT
from wiring.headless import HEADLESS


def test_the_suite_knows_every_headless_harness():
    assert list(HARNESSES) == list(HEADLESS)


@pytest.mark.parametrize("harness", HARNESSES)
def test_cases_run_through_the_harness(harness, python, tools, tmp_path):
    """A skill called by name in a folder with no git, and a later turn. The Python has none of our packages."""
    (python.parent / "uv").symlink_to(tools / "venv/bin/uv")
    run = tmp_path / "a run"
    options = ["--harness", harness, "--wiring", "--case", "support-policy", "--case", "delegation", "--jobs", "2"]
    done = succeed([python, PROJECT / "evals/run.py", *options, "--time-limit", "240", "--out", run], tmp_path)

    assert "wired: 2 of 2" in done.out and "cases passed" not in done.out
    assert "Wiring, not a result" in (run / "report.md").read_text(encoding="utf-8")
    logs = [log.read_text(encoding="utf-8") for log in sorted(run.glob("*/intent.log"))]
    assert len(logs) == 2 and all('"outcome": "ROUTE"' in log for log in logs)
