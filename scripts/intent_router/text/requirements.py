"""List what a ticket demands. Its layout tells most: checkboxes, labels, and the heading above a list."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from intent_router.text.requirements_wording import BACKGROUND, FORM_LABEL, MUST, NO_DEMANDS, REQUIREMENTS, WORK

Section = Literal["requirements", "work", "background", "no_demands"]

# A line such as "Acceptance criteria:" is a heading below all of Markdown's six.
_LABEL_LEVEL = 7
_LONGEST_LABEL = 60
# "The file must have:" is repeated before each item of its list.
_LONGEST_LEAD_IN = 300
_HEADING = re.compile(r" {0,3}(?:(#{1,6})\s+|h([1-6])\.\s+)(.*)")
_ITEM = re.compile(r"(\s*)(?:[-*+]\s+|[•・]\s*|\(?\d{1,3}(?:\.\d{1,3})*[.)]\s+|\d{1,3}[、．）]\s*|(?=\[[ xX]\] ))(.*)")
_CHECKBOX = re.compile(r"\[[ xX]\]\*?\s+")
_NUMBERED = re.compile(r"\W{0,3}(?:N?FR|SC|AC|REQ)-?\d+[\w.-]*(?:\*\*|\s*[:：(])")
# OpenSpec: the heading and all that stands under it are one demand.
_NAMED = re.compile(r"(Requirement|Scenario)\s*[:：]", re.IGNORECASE)
_QUOTED = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^“”]*”")
_LOG = re.compile(
    r"\W{0,2}(?:\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d|(?:ERROR|WARN\w*|INFO|DEBUG|FATAL)\b|\S*(?:[Ee]rror|Exception): )"
)
_SENTENCE = re.compile(r"\S.*?(?:(?<!e\.g)(?<!i\.e)[.!?](?=\s)|[。！？]|\Z)", re.DOTALL)


class Requirement(NamedTuple):
    id: str
    text: str
    line: int


@dataclass
class _Block:
    """`depth` is a heading's level, or an item's indentation."""

    kind: Literal["heading", "item", "paragraph"]
    text: str
    line: int
    depth: int = 0


_NO_HEADING = _Block("heading", "", 0, _LABEL_LEVEL)


def requirements(ticket: str) -> list[Requirement]:
    found = sorted(_demands(_blocks(ticket)))
    return [Requirement(f"r{number}", " ".join(text.split()), line) for number, (line, text) in enumerate(found, 1)]


def title(ticket: str) -> str:
    """Its first line of prose, passing over a form's own labels, such as "Description"."""
    lines = (block.text.partition("\n")[0] for block in _blocks(ticket))
    return next((line for line in lines if not FORM_LABEL.fullmatch(line.strip("*_: "))), "")


def _demands(blocks: list[_Block]) -> Iterator[tuple[int, str]]:
    above: list[tuple[int, Section]] = []
    removed = ""
    for heading, body in _sections(blocks):
        above = [(depth, section) for depth, section in above if depth < heading.depth]
        section = _section(heading, above[-1][1] if above else "background")
        is_title = heading.depth == 1 and heading is blocks[0] and len(heading.text.split()) > 1
        above.append((heading.depth, "background" if is_title else section))
        if heading.depth <= 2:
            removed = "Remove " if heading.text.startswith("REMOVED") else ""
        if _NAMED.match(heading.text) or _NUMBERED.match(heading.text):
            yield heading.line, removed + " ".join([f"{heading.text}.", *(block.text for block in body)])
        elif section != "no_demands":
            yield from _in_section(body, section)


def _sections(blocks: list[_Block]) -> list[tuple[_Block, list[_Block]]]:
    sections: list[tuple[_Block, list[_Block]]] = [(_NO_HEADING, [])]
    for block in blocks:
        heading, body = sections[-1]
        if block.kind == "heading" and not (block.depth == _LABEL_LEVEL and _NAMED.match(heading.text)):
            sections.append((block, []))
        elif block.kind == "paragraph" and heading.depth == _LABEL_LEVEL and body and body[-1].kind == "item":
            sections.append((_NO_HEADING, [block]))  # A label ends with its list.
        else:
            body.append(block)
    return sections


def _section(heading: _Block, parent: Section) -> Section:
    name = _name(heading.text)
    if NO_DEMANDS.search(name):
        return "no_demands"
    if BACKGROUND.search(name):
        return "background"
    if REQUIREMENTS.search(name) and parent != "no_demands":
        return "requirements"
    return "work" if WORK.search(name) and parent == "background" else parent


def _name(heading: str) -> str:
    """Without its number, its ornaments, and whatever follows a colon or a bracket."""
    return re.split(r"[:：(（]", re.sub(r"^[\W\d_]+", "", heading))[0].strip(" *_?#")


def _in_section(body: list[_Block], section: Section) -> Iterator[tuple[int, str]]:
    has_list = any(block.kind == "item" for block in body)
    lead_in = ""
    for block, following in zip(body, [*body[1:], None], strict=False):
        text = block.text
        if box := _CHECKBOX.match(text):
            if not re.match(r"I\b(?!/)", text[box.end() :]):  # "I have searched the issues" belongs to the form.
                yield block.line, text[box.end() :]
        elif _NUMBERED.match(text):
            yield block.line, text
        elif block.kind == "item":
            if lead_in or section != "background" or _says_must(text):
                yield block.line, f"{lead_in} {text}"
        elif following and following.kind == "item" and text.rstrip("*").endswith((":", "：")) and _says_must(text):
            *earlier, last = _SENTENCE.finditer(text)
            yield from _musts(block, earlier)
            lead_in = last[0][-_LONGEST_LEAD_IN:]
        else:
            lead_in = ""
            if section == "requirements" and not has_list and not text.startswith("**"):
                yield block.line, text
            else:
                yield from _musts(block, list(_SENTENCE.finditer(text)))


def _musts(block: _Block, sentences: list[re.Match[str]]) -> Iterator[tuple[int, str]]:
    breaks = [found.start() for found in re.finditer("\n", block.text)]
    for sentence in sentences:
        if _says_must(sentence[0]):
            yield block.line + bisect(breaks, sentence.start()), sentence[0]


def _says_must(text: str) -> bool:
    return bool(MUST.search(_QUOTED.sub("", text))) and not text.endswith(("?", "？"))


def _blocks(ticket: str) -> list[_Block]:
    """An item takes in what is nested under it, but for checkboxes and labelled demands."""
    blocks: list[_Block] = []
    continued: dict[int, list[str]] = defaultdict(list)
    after_blank = True
    for number, line in enumerate(_prose_lines(ticket), 1):
        text, last = line.strip(), blocks[-1] if blocks else _NO_HEADING
        indent, item = len(line) - len(line.lstrip()), _ITEM.match(line)
        nested = last.kind == "item" and indent > last.depth + 1
        if re.fullmatch(r"[-=*_]{3,}|\|[-:| ]+\|", text):
            if not after_blank and text[0] == "|":
                del blocks[-1:]  # A table's header.
            elif not after_blank and last.kind != "item" and last.text and last.line == number - 1:
                last.kind, last.depth = "heading", 1 if text[0] == "=" else 2
        elif not text or (not nested and not item and (_LOG.match(text) or (indent >= 4 and after_blank))):
            pass
        elif heading := _HEADING.match(line):
            blocks.append(_Block("heading", heading[3].strip(), number, len(heading[1] or "") or int(heading[2])))
        elif item and (not nested or _CHECKBOX.match(item[2]) or _NUMBERED.match(item[2])):
            blocks.append(_Block("item", item[2], number, indent))
        elif not nested and (text.startswith("|") or _NUMBERED.match(text)):
            blocks.append(_Block("item", text.strip("| "), number, indent))
        elif not nested and _is_label(text, after_blank):
            blocks.append(_Block("heading", text, number, _LABEL_LEVEL))
        elif nested or (not after_blank and last.kind != "heading"):
            continued[last.line].append(text)
        else:
            blocks.append(_Block("paragraph", text, number))
        after_blank = not text
    return [replace(block, text="\n".join([block.text, *continued[block.line]])) for block in blocks]


def _is_label(text: str, after_blank: bool) -> bool:
    if len(text) > _LONGEST_LABEL or _says_must(text):
        return False
    if text.rstrip("*_").endswith((":", "：")) or re.fullmatch(r"\*\*[^*]+\*\*", text):
        return True
    # Text copied from a browser has lost its `#`.
    bare = after_blank and len(text.split()) <= 3 and not re.search(r"[.:。：]", text)
    return bare and any(known.match(text) for known in (REQUIREMENTS, NO_DEMANDS, BACKGROUND))


def _prose_lines(ticket: str) -> Iterator[str]:
    """Every line, with code blocks, comments, quotations and front matter left blank."""
    ticket = re.sub(r"\r\n?", "\n", ticket.lstrip("\ufeff")).expandtabs(4).replace("\xa0", " ")
    hidden = r"\A---\n\w+:.*?\n---\n|^ *<!--.*?(?:-->|\Z)"
    ticket = re.sub(hidden, lambda found: "\n" * found[0].count("\n"), ticket, flags=re.DOTALL | re.MULTILINE)
    fence = ""
    for line in ticket.split("\n"):
        marker = re.match(r"\s*(`{3,}(?=[^`]*$)|~{3,})", line)
        yield "" if fence or marker or line.lstrip().startswith(">") else line
        if marker and not fence:
            fence = marker[1]
        elif marker and line.strip().startswith(fence) and line.strip() == marker[1]:
            fence = ""
