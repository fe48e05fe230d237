"""What fails the gate, and what it only warns of. Pure."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain

from intent_router.contract.existing_tests.comparison import describe, silenced
from intent_router.contract.freshness import Freshness
from intent_router.contract.model import ChangedTests, Contract
from intent_router.contract.storage.store import path_of
from intent_router.contract.verify.judging import listed
from intent_router.contract.verify.scope import permits
from intent_router.errors import Problem


def undecided(contracts: Iterable[Contract], files: Collection[str]) -> Iterator[Problem]:
    for contract in contracts if files else ():
        if contract.decision.state != "ROUTE":
            message = f"is {contract.decision.state}, yet files have changed: {listed(sorted(files))}"
            fix = f"settle it (`intent show {contract.intent}`), or retire it with `intent close`"
            yield Problem("undecided", path_of(contract.intent), message, fix)


def out_of_scope(contracts: Sequence[Contract], files: Iterable[str], always: Sequence[str]) -> Iterator[Problem]:
    scopes = {contract.scope for contract in contracts}
    by_pattern = {pattern.strip("/"): scope for scope in scopes for pattern in scope.allow}
    for path in sorted(files) if scopes else ():
        # Among a thousand scopes, one that names the file or its folder is worth trying first.
        likely = filter(None, map(by_pattern.get, accumulate(path.split("/"), "{}/{}".format)))
        if not any(permits(scope, path, always) for scope in chain(likely, scopes)):
            message = f"is outside the scope of {listed([contract.intent for contract in contracts])}"
            fix = "if this work changed it, undo that or widen `scope` with `intent emit`; other work needs a contract"
            yield Problem("out_of_scope", path, message, f"{fix} or a pull request of its own")


def not_met(contract: Contract) -> Iterator[Problem]:
    for result in contract.verification.results if contract.verification else ():
        if result.verdict == "not_met":
            constraint = contract.constraint(result.constraint)
            message = f"{result.constraint} is not met" + (f": {constraint.text}" if constraint else "")
            yield Problem("not_met", path_of(contract.intent), message, f"mend it; `intent verify {contract.intent}`")


def unverified(contract: Contract) -> Iterator[Problem]:
    if contract.status == "routed":
        reasons = contract.verification.reasons if contract.verification else ()
        message = "is not verified" + (f"; the last try found: {listed(reasons)}" if reasons else "")
        yield Problem("not_verified", path_of(contract.intent), message, f"`intent verify {contract.intent}`")


def retired(path: str, before: Contract | None, now: Contract | None) -> Iterator[Problem]:
    """To close or delete a contract lifts all that it asked for."""
    last = now or before
    if last is None or (now and now.status != "superseded") or (before and before.finished):
        return
    if last.verification is None or last.verification.status != "verified":
        failures = listed([problem.message for problem in not_met(last)])
        message = f"was {'closed' if now else 'deleted'} without being verified" + (failures and f"; {failures}")
        yield Problem("loosened", path, message, "make sure that the work is no longer wanted")


def loosened(where: str, loosenings: Iterable[str]) -> Iterator[Problem]:
    for loosening in loosenings:
        yield Problem("loosened", where, f"amended after ROUTE: {loosening}", "make sure that this was agreed")


def weakened_tests(tests: Sequence[ChangedTests]) -> Iterator[Problem]:
    for changed in tests:
        code = "tests_silenced" if silenced([changed]) else "tests_edited"
        yield Problem(code, changed.path, f"existing tests {describe(changed)}", "make sure that this was agreed")


def set_aside(contract: Contract) -> Iterator[Problem]:
    for aside in contract.set_aside:
        message = f"set aside {aside.id}: {aside.text} ({aside.reason})"
        yield Problem("set_aside", path_of(contract.intent), message, "make sure that this was agreed")


def lost_evidence(contract: Contract, evidence: Iterable[Freshness], status: str) -> Iterator[Problem]:
    """Evidence with this status that an unfinished contract still rests on."""
    for found in () if contract.finished else evidence:
        if found.status == status and not found.own:
            id = found.constraint.id
            message = f"{id}'s evidence {found.constraint.evidence} {'is gone' if status == 'gone' else 'has changed'}"
            fix = f"probe again, and send `intent emit` a constraint with `id: {id}`, or `drop: [{id}]`"
            yield Problem(f"evidence_{status}", path_of(contract.intent), message, fix)


def lost_answers(path: str, before: Contract, successors: Sequence[Contract]) -> Iterator[Problem]:
    """An answer may be replaced or archived, since both leave a record. It may not vanish."""
    kept = {(answer.closes, answer.text) for contract in successors for answer in contract.answers}
    records = {step.detail for contract in successors for step in contract.trace[len(before.trace) :]}
    for answer in before.answers:
        if (answer.closes, answer.text) not in kept and answer.as_replaced not in records:
            fix = f"restore it, then `intent answer {before.intent} --field {answer.closes}` or `intent close`"
            yield Problem("answer_removed", path, f"the answer {answer.id} was removed: {answer.text}", fix)


def overlaps(contracts: Iterable[Contract], among: Collection[str]) -> Iterator[Problem]:
    """Unfinished contracts that claim one object or path, if one is `among` these. Grouped, never paired."""
    claims: defaultdict[str, set[str]] = defaultdict(set)
    for contract in contracts:
        for claim in () if contract.finished else (*contract.objects, *contract.scope.allow):
            # Up to the folder that holds its first wildcard.
            if fixed := re.sub(r"(^|/)[^/]*[*?].*", "", claim).removeprefix("./").strip("/"):
                claims[fixed].add(contract.intent)
    groups = {claim: set(names) for claim, names in claims.items()}
    for claim, names in claims.items():
        for above in (claim[: slash.start()] for slash in re.finditer("/", claim)):
            groups.get(above, set()).update(names)
    warned = set()
    for claim, group in sorted(groups.items()):
        ours = sorted(name for name in group if name in among)
        if ours and len(group) > 1 and frozenset(group) not in warned:
            warned.add(frozenset(group))
            message = f"unfinished contracts overlap at {claim}: {listed(sorted(group))}"
            yield Problem("overlap", path_of(ours[0]), message, "finish or close one, or make sure that they agree")
