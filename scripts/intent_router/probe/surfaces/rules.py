"""What does the project ask of any change? A newcomer misses these, since they share no word with the request."""

import re
from collections.abc import Iterator
from itertools import islice

from intent_router.probe.finding import Finding
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_guide
from intent_router.workspace.documents import DOCUMENT_SUFFIXES, headings
from intent_router.workspace.files import split_lines
from intent_router.workspace.pointers import Place

STUB_TERMS = 150
RECENT_CHANGES = 100
# A changelog that at least this share of the recent changes add to is expected of the next one.
USUAL_SHARE, MIN_ENTRIES = 0.25, 3

_TOP_OR_DOCS = r"(?:\.git(?:hub|lab)/|(?:docs?|documentation|context)/(?:[^/]+/){0,4})?"
# Each kind of document, by its path in lower case.
_DOCUMENTS = {
    "guide": rf"{_TOP_OR_DOCS}(?:contribut(?:ing|e|ors?[-_]guide)|hacking)(?:/index)?(?:\.\w+)?$",
    "template": rf"{_TOP_OR_DOCS}(?:pull|merge)_request_templates?(?:\.\w+$|/)",
    "generated": rf"{_TOP_OR_DOCS}(?:[\w-]*[-_])?(?:(?:gen)?ai|llms?)[-_][\w-]*(?:polic|usage|guideline|contribut)",
    "compatibility": rf"{_TOP_OR_DOCS}[\w-]*(?:deprecat|backwards?[-_]?compat|versioning|stability)[\w-]*\.\w+$",
}
_CHANGELOG = (
    r"(?i)(?:.*/)?(?:changelogs?(?:\.d|/fragments|/unreleased)?|newsfragments|news(?:\.d)?|\.changeset|changes"
    r"|releasenotes/notes|upcoming_changes)/|(?:.*/)?(?:changelog|changes|news|history|release[-_]notes)(?:\.(?:md|rst|txt|adoc))?$"
)
# What a line on each rule holds.
_SUBJECTS = {
    "generated": r"\b(?:AI|LLMs?|(?i:chatgpt|copilot|language models?|coding agents?))\b",
    "changelog": r"(?i)change ?log|release notes?|news (?:entry|fragment)|changeset|\bCHANGES\.",
    "compatibility": r"(?i)deprecat|backwards?[- ](?:in)?compatib|breaking change",
}
_OBLIGES = (
    r"(?i)\b(?:must|should|required?|never|do not|don't|not (?:be )?(?:accept|allow|permit)\w*|please|disclose\w*"
    r"|prohibit\w*|forbid\w*)\b|\[[ x]\]"
)
_MAY_BREAK = (
    r"(?i)\b(?:remov|delet|drop|renam|deprecat|replac|break|migrat|compatib|signature|default|public|no longer|instead)"
)
_QUESTION = r"(?i)\s*(?:what|where|why|which|who|when|how|does|is|are)\b[^\n]*\?\s*$"


def look(inquiry: Inquiry) -> Iterator[Finding]:
    if inquiry.depth == 1 and re.match(_QUESTION, inquiry.query.text):
        return
    documents = [*inquiry.with_suffix((*DOCUMENT_SUFFIXES, ".adoc")), *{"CONTRIBUTING"} & inquiry.index.lengths.keys()]
    found = inquiry.index.remember("rules", "\0".join(documents), lambda: _documents(documents))
    stated = inquiry.index.facts(_rule_lines, [*found["guide"][:2], *found["template"][:1], *found["instructions"]])

    def rules(subject: str, note: str) -> list[Finding]:
        """A document of its own comes first, then a section, then a line that obliges."""
        places = [(path, _title_line(inquiry, path)) for path in found.get(subject, [])[:1]]
        for form in ("headings", "lines"):
            places += [(path, number) for path, rows in stated.items() for number in rows[form][subject][:1]]
        return [_cite(inquiry, *place, subject, note) for place in places[: inquiry.depth]]

    findings = rules("generated", "policy on generated code")
    findings += [*_changelog_habit(inquiry), *rules("changelog", "changelog entry")][: inquiry.depth]
    if inquiry.depth > 1 or re.search(_MAY_BREAK, inquiry.query.text[:2000]):
        findings += rules("compatibility", "compatibility policy")
    yield from findings
    cited = {finding.evidence.rpartition(":")[0] for finding in findings}
    for kind, label in (("guide", "contribution guide"), ("template", "pull-request template")):
        # A guide at the top is often only a link to the real one.
        paths = sorted(found[kind][:2], key=lambda path: inquiry.index.lengths[path] < STUB_TERMS)[: inquiry.depth]
        yield from (Finding(str(Place(path)), "", label, 1.0) for path in paths if path not in cited)


def _cite(inquiry: Inquiry, path: str, number: int, subject: str, note: str) -> Finding:
    word = re.search(_SUBJECTS[subject], "".join(inquiry.unredacted(path)[number - 1 : number]))
    return inquiry.cite(path, number, note, 1.0, focus=word[0] if word else "")


def _title_line(inquiry: Inquiry, path: str) -> int:
    return next((heading.line for heading in headings(inquiry.unredacted(path))), 1)


def _documents(paths: list[str]) -> dict[str, list[str]]:
    """Each kind's documents, the nearest to the top first."""
    written = sorted(paths, key=lambda path: (path.count("/"), "template." not in path.lower(), len(path)))
    found = {kind: [path for path in written if re.match(where, path.lower())] for kind, where in _DOCUMENTS.items()}
    found["compatibility"].sort(key=lambda path: not re.search("polic|compat", path))
    return found | {"instructions": [path for path in written if "/" not in path and is_guide(path)]}


def _rule_lines(path: str, text: str) -> dict[str, dict[str, list[int]]]:
    """For each subject, the lines that oblige a contributor, and the headings."""
    lines = split_lines(text)
    forms = {
        "lines": [number for number, line in enumerate(lines, 1) if re.search(_OBLIGES, line[:600])],
        "headings": [heading.line for heading in headings(lines)],
    }
    return {
        form: {name: [n for n in numbers if re.search(words, lines[n - 1][:600])] for name, words in _SUBJECTS.items()}
        for form, numbers in forms.items()
    }


def _changelog_habit(inquiry: Inquiry) -> Iterator[Finding]:
    """The latest entry, if changes to the source usually come with one. Many guides never say so."""
    sources = (commit for commit in inquiry.index.commits if any(kind_of(path) == "source" for path in commit.paths))
    changes = list(islice(sources, RECENT_CHANGES))
    firsts = (next((path for path in commit.paths if _is_changelog(path)), "") for commit in changes)
    entries = [path for path in firsts if path]
    example = next((path for path in entries if path in inquiry.index.lengths), "")
    if example and len(entries) >= max(MIN_ENTRIES, USUAL_SHARE * len(changes)):
        note = f"changelog entry: {len(entries)} of the last {len(changes)} changes have one"
        yield Finding(str(Place(example)), "", note, 1.0)


def _is_changelog(path: str) -> bool:
    return kind_of(path) in ("doc", "config") and bool(re.match(_CHANGELOG, path))
