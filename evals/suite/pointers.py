"""Pointers that an agent made up, in its contracts or in its reply."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from intent_router.contract.evidence.checker import Checker
from intent_router.contract.evidence.cited import NotThere
from intent_router.contract.model import Contract
from intent_router.workspace.pointers import scheme_of

# In prose, a path with no line may be a file that is only proposed. With a line, it claims to exist.
_LINE = re.compile(
    r"(?<![\w./:@-])([\w./-]{1,300}\.(?:ts|js|jsonl?|md|sql|csv|ya?ml|example)):(\d+(?:-\d+)?)", re.ASCII
)
_TOKEN = re.compile(r"\b(?:git:#?[0-9a-f]+|doc:[\w./-]+#[\w-]+|record:[\w./-]+/[\w-]+)\b", re.ASCII)
_COMMIT = re.compile(r"\bcommit `?([0-9a-f]{7,40})\b", re.ASCII)


class Pointer(NamedTuple):
    token: str
    quote: str | None = None


def in_contracts(contracts: Iterable[Contract]) -> Iterator[Pointer]:
    for contract in contracts:
        yield from (Pointer(c.evidence, c.quote) for c in contract.constraints if c.evidence)
        yield from (Pointer(step.evidence) for step in contract.trace if step.evidence)
        results = contract.verification.results if contract.verification else ()
        yield from (Pointer(result.pointer, result.quote) for result in results if result.pointer)


def in_reply(reply: str, workspace: Path, files: Iterable[str]) -> Iterator[Pointer]:
    """A reply may shorten `src/cache.ts:12` to `cache.ts:12`, or give the whole path."""
    files = list(files)
    for path, lines in _LINE.findall(reply.replace(f"{workspace.as_posix()}/", "")):
        namesakes = [file for file in files if f"/{file}".endswith(f"/{path}")]
        yield Pointer(f"{namesakes[0] if len(namesakes) == 1 else path}:{lines}")
    yield from map(Pointer, _TOKEN.findall(reply))
    yield from (Pointer(f"git:{sha}") for sha in _COMMIT.findall(reply))


def invented(pointers: Iterable[Pointer], workspace: Path, before: Path) -> dict[str, str]:
    """Each pointer that was real neither before the agent's work nor after it, with the reason."""
    now, then = Checker(workspace), Checker(before)
    faults = ((pointer, _fault(now, pointer)) for pointer in dict.fromkeys(pointers))
    return {pointer.token: fault for pointer, fault in faults if fault and _fault(then, pointer)}


def _fault(checker: Checker, pointer: Pointer) -> str | None:
    try:
        cited = checker.check(pointer.token, pointer.quote, need_quote=False)
    except NotThere as error:
        # A line of a saved contract is no evidence, but it is there.
        return None if error.code == "never_evidence" else error.message
    # The product lets these pass for a system that it can't see. A fixture has none, so the agent saw none either.
    outside = cited.unchecked and scheme_of(cited.token) in ("doc", "record", "git")
    return "nothing in the workspace has that name" if outside else None
