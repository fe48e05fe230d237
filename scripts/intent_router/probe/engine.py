"""One pass over the surfaces. One that fails is reported, and the rest still answer."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from intent_router.probe import surfaces
from intent_router.probe.finding import Failure, Finding, one_line
from intent_router.probe.indexing.index import open_index
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.relevance.query import parse_query
from intent_router.probe.relevance.ranking import RankedFile, rank
from intent_router.workspace.git import GitFailed

# The surfaces lean on this many ranked files, however few are shown.
CONSULTED_FILES = 10
DEFAULT_FILES = 8
NOTE_CHARACTERS = 300


class Report(NamedTuple):
    files: list[RankedFile]
    findings: dict[str, list[Finding]]
    """For each surface that was searched."""
    failed: list[tuple[str, str]]
    all_files: bool
    """Whether the number of files was asked for, so that none gives way to a finding."""
    brief: bool = False
    """Whether only the best findings are wanted, as when neither a surface nor a budget is given."""


def probe(root: Path, request: str, names: Sequence[str], limit: int | None, depth: int) -> Report:
    query = parse_query(request)
    with open_index(root) as index:
        files = rank(index, query, max(limit or 0, CONSULTED_FILES))
        inquiry = Inquiry(index, query, files[:CONSULTED_FILES], depth)
        report = Report(files[: limit or DEFAULT_FILES], {}, [], limit is not None)
        for name in names:
            _search(name, inquiry, report)
    return report


def _search(name: str, inquiry: Inquiry, report: Report) -> None:
    found: dict[str, Finding] = {}
    try:
        for item in surfaces.load(name).look(inquiry):
            if isinstance(item, Failure):
                report.failed.append((name, item.error))
            else:
                # Two facts can share a line, as in a manifest that is written on one.
                key = item.evidence + (item.excerpt if name in ("manifests", "routes", "tests") else "")
                note = "; ".join(dict.fromkeys(filter(None, (found[key].note if key in found else "", item.note))))
                found[key] = found.get(key, item)._replace(note=one_line(note, NOTE_CHARACTERS * inquiry.depth))
    except GitFailed as error:
        report.failed.append((name, error.reason))
    except Exception as error:  # Whatever a stranger's files provoke in one reader must not cost the other answers.
        report.failed.append((name, f"{type(error).__name__}: {error}"))
    report.findings[name] = list(found.values())
