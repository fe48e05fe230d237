import pytest

from intent_router.probe.engine import probe


@pytest.fixture
def look(folder):
    """One surface's findings in `folder`, in process: the tables of cases would be slow through the command."""

    def findings(surface, request, depth=1):
        report = probe(folder.path, request, [surface], None, depth)
        assert report.failed == []
        return report.findings[surface]

    return findings
