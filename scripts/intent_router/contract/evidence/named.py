"""`doc:<slug>#<section>` and `record:<system>/<id>`: checked where the workspace holds what they name."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from intent_router.contract.drift.pins import make_pin
from intent_router.contract.evidence import quotes
from intent_router.contract.evidence.cited import Cited, NotThere, did_you_mean
from intent_router.contract.evidence.file_pointers import Places, require_quote
from intent_router.errors import nearest
from intent_router.workspace.documents import DOCUMENT_SUFFIXES, files_named, headings, slugify
from intent_router.workspace.pointers import decode, encode
from intent_router.workspace.records import RECORD_SUFFIXES, plain, records


def check_document(places: Places, reference: str, quote: str | None) -> Cited:
    token = f"doc:{reference}"
    slug, _, section = map(decode, reference.partition("#"))
    if not slug:
        raise NotThere("bad_evidence", "names no document", "write doc:<slug>#<section>")
    named = [path for path in files_named(slug, places.files) if places.lines(path) is not None]
    # Code that shares a name with a document elsewhere, as `refunds.ts` does, is not that document.
    named = [path for path in named if path.lower().endswith(DOCUMENT_SUFFIXES) or not PurePosixPath(path).suffix]
    if not named:
        return Cited(token, unchecked=True)
    sections = {
        path: [heading.slug for heading in headings(places.lines(path) or ())] + [PurePosixPath(path).stem]
        for path in named
    }
    holders = [path for path in named if not section or {section, slugify(section)} & set(sections[path])]
    if not holders:
        close = nearest(section, (name for names in sections.values() for name in names[:-1] or names))
        fix = did_you_mean(f"doc:{encode(slug)}#{encode(close or '')}", "")
        raise NotThere("no_such_heading", f"{', '.join(named[:3])} has no such section", fix)
    if quote and not any(quotes.spans(places.lines(path) or (), quote) for path in holders):
        require_quote(holders[0], places.lines(holders[0]) or (), quote)
    return Cited(token, make_pin(places.lines(holders[0]) or (), None, None))


def check_record(places: Places, reference: str, quote: str | None) -> Cited:
    token = f"record:{reference}"
    if not re.fullmatch(r"[^/]+/.+", reference):
        raise NotThere("bad_evidence", "names no record", "write record:<system>/<id>")
    # Either half may hold a slash: the longest system that exists is the one meant.
    for slash in reversed([found.start() for found in re.finditer("/", reference)]):
        system, id = decode(reference[:slash]), decode(reference[slash + 1 :])
        if held := _records_in(places, system):
            break
    else:
        return Cited(token, unchecked=True)
    if id not in held:
        fix = did_you_mean(f"record:{encode(system)}/{encode(nearest(id, held) or '')}", "")
        raise NotThere("no_such_record", f"{system} has no record {id}", fix)
    # A record has no one spelling, so its quote is held to its words and numbers.
    if quote and not _words(quote.replace("[redacted]", "")) <= _words(held[id]):
        fix = f"leave `quote` out, or take it from: {quotes.excerpt(held[id])}"
        raise NotThere("no_such_quote", f"the quote `{quotes.excerpt(quote)}` is not in that record", fix)
    return Cited(token, make_pin([held[id]], None, None))


def _records_in(places: Places, system: str) -> dict[str, str]:
    """Each id's text. In a folder, a file is a record too, under its name."""
    held: dict[str, str] = {}
    for path in files_named(system, places.files):
        if not path.lower().endswith(RECORD_SUFFIXES + DOCUMENT_SUFFIXES):
            continue
        text = "\n".join(places.lines(path) or ())
        held[PurePosixPath(path).stem] = text
        if path.lower().endswith(RECORD_SUFFIXES):
            with suppress(ValueError):
                for record in records(path, text):
                    held[record.id] = f"{held.get(record.id, record.id)} {plain(record.fields)}"
    return held


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"\w*…", "", text).casefold()))
