"""A contract's delivery: what its work changed, less what was lying about and what other contracts changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from intent_router.contract.existing_tests.source import may_hold_tests
from intent_router.contract.model import Contract
from intent_router.contract.storage import store
from intent_router.contract.verify import changes, history
from intent_router.contract.verify.fingerprints import fingerprints, folded, still_as
from intent_router.contract.verify.judging import listed
from intent_router.contract.verify.scope import permits
from intent_router.errors import BadInput, Problem
from intent_router.workspace.git import GitFailed, commit_of, current_branch, empty_tree, in_repository
from intent_router.workspace.pointers import encode

_NAME_THE_BASE = "name the last commit that holds none of this work with --base REV"


@dataclass(frozen=True)
class Delivery:
    # Each file, with a commit that holds it as it was before the work.
    files: Mapping[str, str] = field(default_factory=dict)
    # Changed files that may be the work's or someone else's.
    unknown: frozenset[str] = frozenset()
    # Files that another contract accounts for, with its name. One that is in `files` too may belong to either.
    claimed: Mapping[str, str] = field(default_factory=dict)
    # Like `files`, for those in `.intent/`.
    bookkeeping: Mapping[str, str] = field(default_factory=dict)
    # Where nothing has changed since the first ROUTE, the files edited before it. A named base makes them the work.
    edited_early: frozenset[str] = frozenset()


def with_starting_point(root: Path, contract: Contract) -> Contract:
    """Note the commit and branch that the work starts from, and the files that are edited already."""
    if not in_repository(root):
        return contract
    try:
        base, edited = commit_of(root) or empty_tree(root), folded(fingerprints(root, changes.uncommitted(root)))
        branch = current_branch(root)
    except GitFailed:
        return contract  # The contract is worth saving without it; `verify` then asks for --base.
    return replace(contract, base=base, branch=branch and encode(branch), edited_before=edited)


def changed_for(root: Path, contract: Contract, named_base: str | None = None) -> Delivery:
    """What changed during this contract's work, with no regard to other contracts."""
    start = named_base or contract.base
    if start is None or not in_repository(root):
        return Delivery()
    base = commit_of(root, start)
    if not base and start != empty_tree(root):
        fix = "fetch it (`git fetch --unshallow`, or `git fetch origin BRANCH`), or name the start with --base REV"
        raise BadInput(Problem("missing_base", start, "is not a commit in this clone", fix))
    changed, unknown = history.changed_since(root, base or start, contract, named=bool(named_base))
    paths = changes.without_contracts(set(changed))
    work = paths - not_work(root, contract, paths)
    early = set() if work else paths - not_work(root, replace(contract, edited_before={}), paths)
    if named_base:
        work |= early
    files = {path: changed[path] for path in work - unknown}
    bookkeeping = {path: commit for path, commit in changed.items() if path not in paths}
    return Delivery(files, frozenset(work & unknown), {}, bookkeeping, frozenset(early))


def not_work(root: Path, contract: Contract, paths: set[str]) -> set[str]:
    """Of these paths: the ticket, the files that were edited before the first ROUTE, and those that checks wrote."""
    ticket = {contract.ticket.path} if contract.ticket and contract.ticket.path else set()
    return ticket | still_as(root, contract.edited_before, paths) | still_as(root, contract.left_by_checks, paths)


def measure(root: Path, contract: Contract, named_base: str | None, always: Sequence[str]) -> Delivery:
    """A file outside this contract's scope is left to another contract on the branch that accounts for it."""
    found = changed_for(root, contract, named_base)
    changed, claimed, unknown = {*found.files, *found.unknown}, dict[str, str](), set(found.unknown)
    outside = {path for path in changed if not permits(contract.scope, path, always)}
    branch = current_branch(root) if changed else None
    for other in store.load_all(root)[0] if changed else ():
        beside = store.path_of(other.intent) in found.bookkeeping or (branch and other.branch == encode(branch))
        if other.intent == contract.intent or not beside:
            continue
        claims = not_work(root, replace(other, edited_before={}), outside) & outside
        if other.status == "verified" and other.verification:
            claims |= still_as(root, other.verification.delivered, changed)
        elif other.status == "routed" and not other.delivery:
            allowed = {path for path in outside if permits(other.scope, path)}
            allowed = allowed and allowed & changed_if_known(root, other)
            # A contract with no scope could be the owner of any file.
            (claims if other.scope.allow else unknown).update(allowed)
        claimed |= dict.fromkeys(claims, other.intent)
    left = outside & set(claimed)
    unknown = set() if named_base else unknown - left
    files = {path: commit for path, commit in found.files.items() if path not in left | unknown}
    return replace(found, files=files, unknown=frozenset(unknown), claimed=claimed)


def changed_if_known(root: Path, contract: Contract) -> set[str]:
    """Empty after a squash, or in a shallow clone, where the base is not there to compare with."""
    try:
        return set(changed_for(root, contract).files)
    except (GitFailed, BadInput):
        return set()


def objections(contract: Contract, delivery: Delivery, always: Sequence[str], *, named: bool) -> Iterator[Problem]:
    """`named`: the user gave the base."""
    if not contract.base and not named:
        fix = "name the commit with --base REV; --base HEAD takes all that is uncommitted"
        yield Problem("no_base", contract.intent, "does not say where the work started", fix)
        return
    outside = sorted(path for path in delivery.files if not permits(contract.scope, path, always))
    # A file within the scope is no fault, whoever changed it, unless it has tests or nothing else was delivered.
    harmless = {p for p in delivery.unknown if permits(contract.scope, p, always) and not may_hold_tests(p)}
    if doubtful := sorted(delivery.unknown - harmless if delivery.files else delivery.unknown):
        yield Problem("unknown_owner", listed(doubtful), "changed, but git can't tell if by this work", _NAME_THE_BASE)
    elif not delivery.files and delivery.edited_early and not named:
        early = listed(sorted(delivery.edited_early))
        fix = f"do the work; if the edits made before the contract are the work ({early}), {_NAME_THE_BASE}"
        yield Problem("no_change", contract.intent, "no change since the contract: nothing was delivered", fix)
    elif not delivery.files:
        fix = f"do the work; if it is merged already, {_NAME_THE_BASE}; if it changes no file, send `delivery: none`"
        yield Problem("no_change", contract.intent, "no change since the base: nothing was delivered", fix)
    if outside:
        fix = "if this work changed it, undo that, or widen `scope` with `intent emit`, which will be shown"
        yield Problem("out_of_scope", listed(outside), "changed outside the scope", f"{fix}; if not, {_NAME_THE_BASE}")
