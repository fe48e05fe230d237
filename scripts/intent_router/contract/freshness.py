"""Whether a saved contract's evidence still holds, and whether its own delivery is why not."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from intent_router.contract.drift.tracker import Tracker
from intent_router.contract.evidence.checker import Checker
from intent_router.contract.evidence.cited import NotThere
from intent_router.contract.model import Constraint, Contract
from intent_router.contract.verify.delivery import changed_if_known
from intent_router.contract.verify.fingerprints import changed_since
from intent_router.contract.verify.scope import permits
from intent_router.workspace.documents import files_named
from intent_router.workspace.git import GitFailed, in_repository, outside_checkout
from intent_router.workspace.pointers import decode, parse_place, scheme_of


class Freshness(NamedTuple):
    constraint: Constraint
    status: str
    now: str | None = None
    own: bool = False

    @property
    def stale(self) -> bool:
        return self.status in ("changed", "gone")

    def __str__(self) -> str:
        if self.status == "moved":
            return f"moved to {self.now}"
        what = "is gone" if self.status == "gone" else "has changed"
        return f"evidence {what}" + (" in this contract's delivery" if self.own else ": probe this again")


class Reviewer:
    """One for each command: what it reads serves every contract."""

    def __init__(self, root: Path, also_delivered: Iterable[str] = ()) -> None:
        self.root, self.also_delivered = root, set(also_delivered)
        self.tracker, self._checker = Tracker(root), Checker(root)
        self._token_status = cache(self._check_token)
        self._left_out = cache(lambda: _left_out(root))
        self._changed: dict[object, set[str]] = {}

    def review(self, contract: Contract) -> list[Freshness]:
        return [self._one(contract, c, c.evidence) for c in contract.constraints if c.evidence]

    def _one(self, contract: Contract, constraint: Constraint, token: str) -> Freshness:
        if scheme := scheme_of(token):
            status = self._token_status(token, constraint.quote)
            # Only a document or record that was found has a pin, so one that can't be checked now has gone.
            found = Freshness(constraint, "gone" if status == "unchecked" and constraint.pin else status)
            return found._replace(own=found.stale and _explains(self._delivered(contract), scheme, token))
        place = parse_place(token)
        status, now = self.tracker.follow(place, constraint.pin, constraint.quote)
        found = Freshness(constraint, status, str(now) if now else None)
        if not found.stale:
            return found
        if place.path in self._left_out():
            return Freshness(constraint, "unchecked")
        return found._replace(own=any(f"{path}/".startswith(f"{place.path}/") for path in self._delivered(contract)))

    def _delivered(self, contract: Contract) -> set[str]:
        if contract.status == "verified" and contract.verification:
            return set(map(decode, contract.verification.delivered))
        if contract.decision.state != "ROUTE" or contract.delivery == "none":
            return set()
        start = (contract.base, contract.branch, *contract.edited_before.items(), *contract.left_by_checks.items())
        if start not in self._changed:
            self._changed[start] = changed_if_known(self.root, contract)
        return {path for path in self._changed[start] | self.also_delivered if permits(contract.scope, path)}

    def _check_token(self, token: str, quote: str | None) -> str:
        if scheme_of(token) == "user":
            return "unchecked"
        try:
            return "unchecked" if self._checker.check(token, quote).unchecked else "fresh"
        except NotThere as error:
            return "changed" if error.code in ("not_absent", "no_such_quote") else "gone"


def _explains(delivered: set[str], scheme: str, token: str) -> bool:
    """Whether a delivery accounts for stale evidence that is not a place in a file."""
    if scheme == "none":
        return bool(delivered)  # What was absent is often just what the work adds.
    reference = token.partition(":")[2]
    name = reference.partition("#")[0] if scheme == "doc" else reference.rpartition("/")[0]
    return scheme in ("doc", "record") and bool(files_named(decode(name), delivered))


def out_of_date(root: Path, contract: Contract) -> list[str]:
    """The delivered files that changed after they were verified."""
    changed = changed_since(root, contract.verification.delivered) if contract.verification else []
    return changed if all((root / path).exists() for path in changed) else sorted(set(changed) - _left_out(root))


def _left_out(root: Path) -> set[str]:
    """A file that a sparse checkout leaves out has not gone."""
    try:
        return outside_checkout(root) if in_repository(root) else set()
    except GitFailed:
        return set()
