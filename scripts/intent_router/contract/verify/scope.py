"""Which files a contract lets the work change."""

from collections.abc import Iterable, Iterator, Sequence

from intent_router.contract.model import Scope
from intent_router.workspace.path_patterns import is_malformed, matches


def permits(scope: Scope, path: str, always: Sequence[str] = ()) -> bool:
    """`always` is the config's list. It adds to `allow`, and does not lift a `deny`."""
    allowed = not scope.allow or matches(scope.allow, path) or matches(always, path)
    return allowed and not matches(scope.deny, path)


def malformed(patterns: Iterable[str]) -> Iterator[str]:
    return filter(is_malformed, patterns)


def widenings(old: Scope, new: Scope) -> Iterator[str]:
    """How `new` lets more change."""
    if old.allow and not new.allow:
        yield "any file may change"
    for pattern in new.allow if old.allow else ():
        if pattern not in old.allow and not pattern.startswith("!") and not _covers(old.allow, pattern):
            yield f"allows {pattern}"
    for pattern in old.deny:
        if pattern not in new.deny and not pattern.startswith("!") and not _covers(new.deny, pattern):
            yield f"no longer denies {pattern}"
    yield from (f"no longer excepts {p[1:]}" for p in old.allow if p.startswith("!") and p not in new.allow)
    yield from (f"no longer denies {p[1:]}" for p in new.deny if p.startswith("!") and p not in old.deny)


def _covers(patterns: Sequence[str], pattern: str) -> bool:
    """Tried by reading the pattern as a path. One with no slash before its end also matches in any folder."""
    path = pattern.removeprefix("./").lstrip("/")
    return matches(patterns, path) and ("/" in pattern.rstrip("/") or matches(patterns, f"any folder/{path}"))
