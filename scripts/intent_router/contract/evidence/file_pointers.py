"""`path`, `path:12`, `path:12-20` and `path#heading`."""

import os
import posixpath
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.drift.pins import make_pin
from intent_router.contract.evidence import quotes
from intent_router.contract.evidence.cited import Cited, NotThere, did_you_mean
from intent_router.errors import nearest
from intent_router.workspace.documents import DOCUMENT_SUFFIXES, Heading, headings, slugify
from intent_router.workspace.files import inside, list_files, read_text, split_lines
from intent_router.workspace.pointers import Place, parse_place
from intent_router.workspace.secrets import is_secret

MAX_CITED_FILE_BYTES = 50_000_000


class Places:
    def __init__(self, root: Path, cwd: Path) -> None:
        self.root, self.cwd = root, cwd
        self._lines: dict[str, list[str] | None] = {}

    @cached_property
    def files(self) -> list[str]:
        return list_files(self.root)

    def lines(self, path: str) -> list[str] | None:
        if path not in self._lines:
            text = read_text(self.root, path, MAX_CITED_FILE_BYTES)
            self._lines[path] = None if text is None else split_lines(text)
        return self._lines[path]

    def check(self, token: str, quote: str | None, *, need_quote: bool) -> Cited:
        place = parse_place(token)
        place = place._replace(path=self._real_path(place.path))
        lines = self.lines(place.path)
        if lines is None:
            if quote or place != Place(place.path):
                raise NotThere("not_text", f"{place.path} is not a text file", f"cite {Place(place.path)} alone")
            return Cited(str(place))
        if place.first is not None:
            place = _line(place, lines, quote, need_quote)
            return Cited(str(place), make_pin(lines, place.first, place.last))
        heading = find_heading(place.path, lines, place.heading) if place.heading else None
        if quote:
            require_quote(place.path, lines, quote)
        pin = make_pin(lines, heading.line if heading else None, None)
        return Cited(str(place._replace(heading=heading.slug if heading else None)), pin)

    def _real_path(self, written: str) -> str:
        """From the root, as `probe` prints it. A path from the folder of the call is understood too."""
        if "\0" in written:
            raise NotThere("no_such_file", "holds a NUL character", "cite a pointer from `intent probe`")
        path = posixpath.normpath(written.replace("\\", "/"))
        if not os.path.lexists(self.root / path) and os.path.lexists(self.cwd / path):
            path = str(self.cwd / path)
        real = inside(self.root, path)
        if real is None or real == ".":
            raise NotThere("outside_workspace", "is not inside the workspace", "cite a file of this workspace")
        if not {".git", INTENT_DIR}.isdisjoint(real.lower().split("/")):
            fix = "cite a commit as git:<sha>, and an earlier answer as intent:<name>#<id>; a rule needs no citing"
            raise NotThere("never_evidence", f"files under .git/ and {INTENT_DIR}/ are not evidence", fix)
        if is_secret(real) or is_secret(posixpath.basename(path)):
            raise NotThere("never_evidence", "is a file of secrets", "cite its template, or the code that reads it")
        if not os.path.exists(self.root / real):
            fix = "give one token, such as src/app.ts:12, or none:<word> for what is absent"
            raise NotThere("no_such_file", "there is no such file", did_you_mean(self._nearest_file(real), fix))
        return real

    def _nearest_file(self, path: str) -> str | None:
        name = posixpath.basename(path).casefold()
        namesakes = [file for file in self.files if posixpath.basename(file).casefold() == name]
        close = nearest(path[:300], namesakes or self.files)
        return str(Place(close)) if close else None


def find_heading(path: str, lines: Sequence[str], wanted: str) -> Heading:
    if not path.lower().endswith(DOCUMENT_SUFFIXES):
        close = quotes.closest(lines, wanted)
        fix = f"cite a line with its quote, such as {Place(path, close[0])}: {close[1]}" if close else f"cite {path}"
        raise NotThere("no_such_heading", f"{path} is not a document with headings", fix)
    by_slug = {heading.slug: heading for heading in headings(lines)}
    if heading := by_slug.get(wanted) or by_slug.get(slugify(wanted)):
        return heading
    slug = nearest(wanted, by_slug)
    fix = did_you_mean(slug and str(Place(path, heading=slug)), "it has no headings: cite a line, with its quote")
    raise NotThere("no_such_heading", f"{path} has no such heading", fix)


def require_quote(path: str, lines: Sequence[str], quote: str) -> list[quotes.Span]:
    if found := quotes.spans(lines, quote):
        return found
    close = quotes.closest(lines, quote)
    fix = did_you_mean(close and f"{Place(path, close[0])}: {close[1]}", "the file is empty: cite it without a line")
    raise NotThere("no_such_quote", f"the quote `{quotes.excerpt(quote)}` is not in {path}", fix)


def _line(place: Place, lines: Sequence[str], quote: str | None, need_quote: bool) -> Place:
    """The cited lines, moved to where the quote stands if it is not in them."""
    first = place.first or 0
    last = place.last or first
    if quote:
        found = require_quote(place.path, lines, quote)
        if first >= 1 and any(start <= last and first <= end and first <= last for start, end in found):
            return place._replace(last=min(last, len(lines)))
        return Place(place.path, *min(found, key=lambda span: abs(span[0] - first)))
    if not 1 <= first <= last <= len(lines):
        fix = did_you_mean(str(Place(place.path, min(max(first, 1), len(lines)))) if lines else None, "cite the file")
        raise NotThere("no_such_line", f"{place.path} has {len(lines)} lines", fix)
    if need_quote:
        fix = f"add `quote` with text that you rely on; line {first} reads: {quotes.excerpt(lines[first - 1])}"
        raise NotThere("missing_quote", "a line needs a `quote`", fix)
    return place
