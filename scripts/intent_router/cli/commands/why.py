"""Show what was decided about a file, a line or a subject; with no argument, all that stands."""

import os
from argparse import ArgumentParser, Namespace
from itertools import chain, zip_longest
from pathlib import Path

from intent_router.cli.command import Result, positive, read_request
from intent_router.cli.views import decisions as view
from intent_router.cli.views.escaping import line
from intent_router.decisions import lookup, project_records
from intent_router.decisions.authors import authors
from intent_router.decisions.by_words import matching
from intent_router.decisions.index import Index, open_index
from intent_router.decisions.model import Decision
from intent_router.errors import Problem
from intent_router.workspace.files import inside
from intent_router.workspace.pointers import Place, parse_place

BY_WORDS = 10


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("about", metavar="WORDS", nargs="*", help="PATH, PATH:LINE, a decision's id, or any words")
    parser.add_argument("--markdown", action="store_true", help="print them for an AGENTS.md or a review bot")
    parser.add_argument("--all", action="store_true", help="with no argument, list the replaced ones too")
    parser.add_argument("--limit", type=positive, metavar="N", help=f"show this many (default for words: {BY_WORDS})")


def run(args: Namespace) -> Result:
    index, written = open_index(args.root), project_records.find_records(args.root)
    about = read_request(" ".join(args.about)) if args.about else ""
    every = index.everything()
    if not about:
        found = sorted(every, key=lambda decision: not decision.governs_everything)
        found = [decision for decision in found if args.all or decision.status == "standing"]
        # Many teams never move a record on from "proposed", so the list has those, with their status.
        listed = (r for r in written if args.all or r.stands or (r.is_proposed and not args.markdown))
        found += [record.decision for record in listed]
    elif named := [decision for decision in every if decision.id == about.removeprefix("intent:")]:
        found = named
    elif place := _place(args.root, args.cwd, about, index):
        found = lookup.at_place(args.root, index, place.path, place.first, place.last)
        found += [record.decision for record in project_records.about_file(args.root, written, place.path)]
        found += index.rules_for_everything()
    else:
        found = _by_words(index, written, about)[: args.limit or BY_WORDS]
    found = found[: args.limit]

    made = authors(args.root, found)
    problems = [Problem(*problem) for problem in index.problems]
    if args.markdown:
        lines = list(view.as_markdown(found))
    else:
        lines = [part for decision in found for part in view.as_text(decision, made.get(decision.id))]
        lines += [line(f"warning: {problem.where}: {problem.message}; {problem.fix}") for problem in problems]
        lines = lines or ["Nothing was decided about this." if about else "No decisions yet. `intent decide` adds one."]
    data = {
        "decisions": [view.as_json(decision, made.get(decision.id)) for decision in found],
        "warnings": [problem._asdict() for problem in problems],
    }
    return Result(data, "\n".join(lines))


def _place(root: Path, cwd: Path, about: str, index: Index) -> Place | None:
    """A path counts from the current folder, or else from the root. It may be of a file that is yet to be written."""
    if len(about) > 1000 or "\0" in about:
        return None
    place = parse_place(about)
    paths = [path for folder in (cwd, root) if (path := inside(root, str(folder / place.path)))]
    paths = [path for path in paths if os.path.exists(root / path)] or [
        path for path in paths if " " not in about and ("/" in about or "." in about) and any(index.governing(path))
    ]
    return place._replace(path=paths[0]) if paths else None


def _by_words(index: Index, written: list[project_records.Record], words: str) -> list[Decision]:
    """The scores of the two kinds can't be compared. So the clear matches lead, and the rest take turns."""
    matches = matching(index, words)
    clear = [index.decision(match.number) for match in matches if match.is_clear]
    others = [index.decision(match.number) for match in matches if not match.is_clear]
    in_turns = chain.from_iterable(
        zip_longest((record.decision for record in project_records.ranked(written, words)), others)
    )
    return [*clear, *filter(None, in_turns)]
