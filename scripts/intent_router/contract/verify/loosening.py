"""After the first ROUTE a contract may still change, but not quietly, and no change erases a failure."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from intent_router.contract.model import Contract, Verification, same_text
from intent_router.contract.verify.delivery import with_starting_point
from intent_router.contract.verify.scope import widenings

BY_HAND = "its constraints, scope or starting point were edited by hand"


def carried_over(root: Path, saved: Contract | None, new: Contract, now: str, *, redo: bool = False) -> Contract:
    """What to save in place of `saved`. It keeps the starting point, what was loosened, and a failed verification."""
    if saved and redo and saved.routed_at and (not saved.finished or failure_of(saved)):
        new = replace(new, routed_at=saved.routed_at, base=saved.base, branch=saved.branch)
        new = replace(new, edited_before=saved.edited_before, left_by_checks=saved.left_by_checks)
    # To redo verified work is to start new work. Closing a contract first does not make a redo new work.
    if saved and not (redo and saved.verification and saved.verification.status == "verified"):
        if redo or _terms(saved) != _terms(new):
            new = replace(new, verification=failure_of(saved))
        if saved.routed_at or saved.decision.state == "ROUTE":
            by_hand = [BY_HAND] if edited_by_hand(saved) else []
            new = replace(new, amendments=(*saved.amendments, *by_hand, *loosened(saved, new)))
    if new.decision.state == "ROUTE" and not new.routed_at:
        new = with_starting_point(root, replace(new, routed_at=now))
    return replace(new, terms_digest=_digest(new)) if new.routed_at else new


def failure_of(contract: Contract) -> Verification | None:
    """What stands of a verification once the contract has changed: only what was not met."""
    verification = contract.verification
    if verification is None or verification.status == "verified":
        return None
    return replace(verification, results=tuple(r for r in verification.results if r.verdict == "not_met"), delivered={})


def all_loosenings(contract: Contract, earlier: Iterable[Contract]) -> list[str]:
    """Those that commands recorded, and those that only a comparison with `earlier` copies of the contract shows."""
    found = list(contract.amendments)
    for copy in earlier:
        if copy.routed_at and copy.routed_at == contract.routed_at:
            found += [*copy.amendments, *loosened(copy, contract)]
        elif copy.routed_at and copy.status == "routed":
            found += loosened(copy, contract)
    return list(dict.fromkeys([*found, BY_HAND] if edited_by_hand(contract) else found))


def loosened(old: Contract, new: Contract) -> Iterator[str]:
    if wider := list(widenings(old.scope, new.scope)):
        yield f"wider scope: {', '.join(wider)}"
    if new.delivery and not old.delivery:
        yield "no change to a file is owed any more (delivery: none)"
    yield from (f"may retire the test {test}" for test in new.retire_tests if test not in old.retire_tests)
    for was in old.constraints:
        # A redo gives a constraint a new id.
        now = new.constraint(was.id) or next((c for c in new.constraints if same_text(c.text, was.text)), None)
        if now is None:
            yield f"{was.id} dropped: {was.text}" + (f" (its check: {was.check})" if was.check else "")
            continue
        if was.check and now.check is None:
            yield f"{was.id}: check dropped, was: {was.check}"
        elif was.check and now.check != was.check:
            yield f"{was.id}: check changed to: {now.check}; was: {was.check}"
        if now.fact and not was.fact:
            yield f"{was.id} became a fact, which needs no verdict"
        if not was.fact and not same_text(now.text, was.text):
            yield f"{was.id} reworded to: {now.text}; was: {was.text}"


def _terms(contract: Contract) -> object:
    return (
        contract.constraints,
        contract.open,
        contract.objects,
        contract.scope,
        contract.delivery,
        contract.retire_tests,
    )


def edited_by_hand(contract: Contract) -> bool:
    return contract.terms_digest not in (None, _digest(contract))


def _digest(contract: Contract) -> str:
    """Stored in contracts, so what goes into it must stay the same."""
    constraints = [(c.id, c.text.split(), (c.check or "").split(), c.fact) for c in contract.constraints]
    terms = [constraints, contract.scope.allow, contract.scope.deny, contract.delivery, contract.retire_tests]
    return hashlib.sha256(
        json.dumps([*terms, contract.base, sorted(contract.edited_before.items())]).encode()
    ).hexdigest()[:12]
