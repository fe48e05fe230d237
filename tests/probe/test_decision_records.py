"""A decision record's status, in each of the ways that teams write it."""

import pytest

from intent_router.probe.decision_records import is_decision_record, read_decision_record

DECISION = "\n## Decision\n\nSessions are stored in cookies.\n"


@pytest.mark.parametrize(
    "opening",
    [
        "## Status\n\nSuperseded by 0004\n",
        "STATUS\n------\n\nSuperseded by [0004](0004-tokens.md)\n",
        "* **Status:** Superseded by 0004\n",
        "**Status**: Superseded by 0004\n",
        '---\nstatus: "Superseded by 0004"\ndate: 2021-01-01\n---\n',
        ":Status: Superseded by 0004\n",
        "| Status | Date |\n|---|---|\n| Superseded by 0004 | 2021-01-01 |\n",
        "Date | Status | Owner\n--- | --- | ---\n2021-01-01 | Superseded by 0004 | web\n",
        "| Key | Value |\n|---|---|\n| **Status** | Superseded by 0004 |\n| Date | 2021-01-01 |\n",
        "| Key | Value |\n|---|---|\n| Date | 2021-01-01 |\n| Status | Superseded by 0004 |\n",
        "| Status | Superseded by 0004 |\n|---|---|\n| Date | 2021-01-01 |\n",
        "## Context\n" + "words\n" * 50 + "\n## Status\n\nSuperseded by 0004\n",
    ],
)
def test_a_superseded_record_does_not_stand(opening):
    lines = (opening + DECISION).splitlines()
    record = read_decision_record(lines)
    assert (record.status, record.stands) == ("Superseded by 0004", False)
    assert lines[record.line - 1] == "Sessions are stored in cookies."


@pytest.mark.parametrize(
    ("opening", "status", "stands"),
    [
        ("Status: Accepted, supersedes 0002", "Accepted, supersedes 0002", True),
        ("Status: proposed", "proposed", False),
        ("Status codes are deprecated here.", "", True),
    ],
)
def test_other_statuses(opening, status, stands):
    record = read_decision_record(f"# 3. Sessions\n\n{opening}\n{DECISION}".splitlines())
    assert (record.title, record.status, record.stands) == ("3. Sessions", status, stands)


def test_lines_that_end_in_cr_alone():
    assert read_decision_record(["# Sessions\r\rStatus: rejected\r"]) == ("Sessions", "rejected", None)


def test_records_are_known_by_their_paths():
    paths = ["docs/adr/0003-sessions.md", "doc/ADR-7.rst", "docs/adr/tool.py", "docs/address.md"]
    assert list(filter(is_decision_record, paths)) == paths[:2]
