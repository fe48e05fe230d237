"""A whole contract as Markdown. `pull_request` has the description for reviewers."""

from collections.abc import Iterator, Mapping

from intent_router.cli.views.contract import headline, said, scope_text
from intent_router.cli.views.escaping import code, markdown
from intent_router.contract.model import Contract


def contract_page(contract: Contract, flags: Mapping[str, str], verification: str) -> Iterator[str]:
    yield from (f"## {markdown(headline(contract))}", "", f"> {markdown(contract.request)}", "")
    yield f"**Objects:** {', '.join(map(code, contract.objects))}"
    if scope := scope_text(contract):
        yield from ("", f"**Scope:** {markdown(scope)}")
    verdicts = {r.constraint: r.verdict for r in contract.verification.results} if contract.verification else {}
    yield ""
    for c in contract.constraints:
        details = [
            c.evidence and code(c.evidence),
            c.unchecked and "unchecked",
            c.irreversible and "irreversible",
            c.check and f"check: {code(c.check)}",
            c.id in flags and f"**{markdown(flags[c.id])}**",
            c.id in verdicts and f"**{verdicts[c.id].replace('_', ' ')}**",
        ]
        shown = "".join(f" · {detail}" for detail in details if detail)
        yield f"- **{c.id}** ({c.source}) {markdown(said(contract, c))}{shown}"
    yield from (f"- **{e.id}** (set aside: {markdown(e.reason)}) {markdown(e.text)}" for e in contract.set_aside)
    for unknown in contract.open:
        question = unknown.question
        about = unknown.failed or (question.text if question else unknown.note) or "undecided"
        yield f"- **open** ({markdown(unknown.field)}) {markdown(about)}"
        for option in question.options if question else ():
            recommended = " (recommended)" if question and option.id == question.recommended else ""
            yield f"  - {option.id}: {markdown(option.text)}{recommended}"
    yield from (f"- **amended after ROUTE** {markdown(amendment)}" for amendment in contract.amendments)
    yield from (f"- **note** {markdown(note)}" for note in contract.notes)
    if verification:
        yield from ("", f"**{markdown(verification)}**")
