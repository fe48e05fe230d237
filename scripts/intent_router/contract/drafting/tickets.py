"""A ticket in a contract: read it, make constraints of its requirements, and check what is quoted from it."""

import re
from dataclasses import replace
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.model import MAX_REQUEST_CHARACTERS, Constraint, Contract, Ticket
from intent_router.errors import BadInput, Problem, Refused
from intent_router.text.requirements import requirements
from intent_router.workspace.inputs import read_file
from intent_router.workspace.secrets import is_secret

MAX_REQUIREMENTS = 500
_ISSUE_ADDRESS = re.compile(r"https?://\S+/(?:issues/\d+|browse/[A-Z]+-\d+)")


def read_ticket(root: Path, cwd: Path, given: str) -> Ticket:
    """`given` is a file's path, or the ticket itself if it has several lines."""
    text, path = given, None
    if "\n" not in given:
        if re.match(r"https?://|#\d+$", given):
            fix = "save its text in a file and name that; the address goes under `ticket_ref`"
            raise BadInput(Problem("unreadable", "ticket", "is an address, and nothing is fetched", fix))
        file = (cwd / given if (cwd / given).exists() else root / given).resolve()
        if is_secret(file.as_posix()):
            raise BadInput(Problem("secret_file", given, "is a file of secrets", "name the ticket's file"))
        text = read_file(file, given)
        if file.is_relative_to(root) and not file.is_relative_to(root / INTENT_DIR):
            path = file.relative_to(root).as_posix()
    text = "\n".join(line.rstrip() for line in text.splitlines()).strip()
    if not text:
        raise BadInput(Problem("empty_ticket", given, "is empty", "save the ticket's text in it"))
    return Ticket(text, path)


def with_ticket(contract: Contract, ticket: Ticket | None, ref: str | None) -> Contract:
    """A ticket that was edited adds its new requirements. Those that it lost stay until they are set aside."""
    ticket = ticket or contract.ticket
    if ticket is None:
        if ref:
            raise Refused(Problem("missing_key", "ticket_ref", "names a ticket that was not given", "add `ticket`"))
        return contract
    address = _ISSUE_ADDRESS.search(contract.request)
    known = ticket.ref or (contract.ticket.ref if contract.ticket else None) or (address[0] if address else None)
    ticket = replace(ticket, ref=ref or known)
    held = {entry.text for entry in contract.set_aside if entry.requirement}
    if contract.ticket:
        held |= {requirement.text for requirement in requirements(contract.ticket.text)}
    count = sum(bool(c.requirement) for c in contract.constraints) + sum(
        bool(a.requirement) for a in contract.set_aside
    )
    new = [requirement.text for requirement in requirements(ticket.text) if requirement.text not in held]
    if count + len(new) > MAX_REQUIREMENTS:
        message = f"has {count + len(new)} requirements, over the limit of {MAX_REQUIREMENTS}"
        raise BadInput(Problem("too_large", "ticket", message, "split it into several contracts"))
    for number, text in enumerate(new, count + 1):
        contract = contract.with_constraint(Constraint("", "explicit", text, requirement=f"r{number}"))
    return replace(contract, ticket=ticket)


def misquoted(contract: Contract, about: str) -> list[str]:
    """The parts of a quote that the user never wrote. `…` separates parts, which may stand anywhere."""
    if not contract.ticket and len(contract.request) == MAX_REQUEST_CHARACTERS:
        return []  # The rest of the request was not kept.
    sources = [contract.ticket.text if contract.ticket else "", contract.request]
    written = _bare(" ".join(sources + [c.text for c in contract.constraints if c.requirement or c.source == "asked"]))
    return [part.strip() for part in re.split(r"…|\.\.\.", about) if _bare(part).rstrip(".,;") not in written]


def _bare(text: str) -> str:
    """Without what a faithful quote may lose: spacing, letter case, emphasis and quotation marks."""
    return re.sub(r"""[\s`*\\"'‘’“”]""", "", text).casefold()
