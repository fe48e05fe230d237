"""After the first ROUTE a contract may still change, but not quietly."""

from collections.abc import Iterator
from dataclasses import replace

from intent_router.contract.model import Contract
from intent_router.contract.verify.scope import widenings


def after_change(old: Contract, new: Contract) -> Contract:
    """Record what was loosened, and clear a verification of what is no longer the contract."""
    if _terms(old) != _terms(new):
        new = replace(new, verification=None)
    if old.routed_at is None and old.decision.state != "ROUTE":
        return new
    return replace(new, amendments=(*new.amendments, *_loosened(old, new)))


def _terms(contract: Contract) -> object:
    return contract.constraints, contract.open, contract.objects, contract.scope, contract.delivery


def _loosened(old: Contract, new: Contract) -> Iterator[str]:
    if wider := list(widenings(old.scope, new.scope)):
        yield f"wider scope: {', '.join(wider)}"
    if new.delivery and not old.delivery:
        yield "no change to a file is owed any more (delivery: none)"
    for was in old.constraints:
        now = new.constraint(was.id)
        if now is None:
            yield f"{was.id} dropped: {was.text}" + (f" (its check: {was.check})" if was.check else "")
        elif was.check and now.check is None:
            yield f"{was.id}: check dropped, was: {was.check}"
        elif was.check and now.check != was.check:
            yield f"{was.id}: check changed to: {now.check}; was: {was.check}"
        elif now.fact and not was.fact:
            yield f"{was.id} became a fact, which needs no verdict"
