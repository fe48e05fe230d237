"""The files that checks write. A report or a lock file must not pass for the work, even if `verify` was killed."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.model import Contract
from intent_router.contract.storage import store
from intent_router.contract.verify import changes
from intent_router.contract.verify.fingerprints import fingerprints, folded, still_as
from intent_router.errors import Problem
from intent_router.workspace.git import in_repository
from intent_router.workspace.path_patterns import matches
from intent_router.workspace.pointers import decode, encode
from intent_router.workspace.writes import own_folder, write_atomically

_RUNNING = ".running"
_HEARTBEAT_SECONDS = 0.1


@contextmanager
def noting_litter(root: Path, contracts: Sequence[Contract]) -> Iterator[None]:
    """Around a run of checks. Each contract notes what they wrote in its `left_by_checks`.

    Meanwhile a marker lists the files that were changed already, and is touched ten times a second. If it is found
    later, the run was killed, and the marker's time tells the checks' files from those that were written since.
    """
    if not contracts or not in_repository(root):
        yield
        return
    folder, before = own_folder(root, _RUNNING), changes.uncommitted(root)
    write_atomically(folder / ".gitignore", "*\n")
    earlier = {contract.intent: still_as(root, contract.left_by_checks, before) for contract in contracts}
    marker, ended = folder / str(os.getpid()), threading.Event()
    write_atomically(marker, " ".join(map(encode, before)))

    def beat() -> None:
        with suppress(OSError):
            while not ended.wait(_HEARTBEAT_SECONDS):
                os.utime(marker)

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
    after = changes.uncommitted(root)
    for contract in contracts:
        _note(root, contract, (after - before) | (after & earlier[contract.intent]))
    marker.unlink(missing_ok=True)


def after_killed_runs(root: Path, contract: Contract) -> Contract:
    """Note what the checks of a killed run wrote."""
    for marker in (root / INTENT_DIR / _RUNNING).glob("[0-9]*") if in_repository(root) else ():
        with suppress(FileNotFoundError):  # It belonged to a run that has just ended.
            before, now = set(map(decode, marker.read_text("utf-8", "replace").split())), changes.uncommitted(root)
            killed_at = marker.stat().st_mtime + 2 * _HEARTBEAT_SECONDS
            candidates = (now - before) | (now & set(map(decode, contract.left_by_checks)))
            written = {p for p in candidates if os.path.lexists(root / p) and os.lstat(root / p).st_mtime <= killed_at}
            contract = _note(root, contract, written | still_as(root, contract.left_by_checks, now))
            marker.unlink()
    return contract


def denied_to_checks(root: Path, contract: Contract) -> list[Problem]:
    """What a check writes is not the work, but it may no more edit a denied file than the work may."""
    if not contract.left_by_checks or not in_repository(root):
        return []
    edited = still_as(root, contract.left_by_checks, changes.uncommitted(root) - changes.untracked(root))
    fix = "undo that, and give the contract a check that leaves it alone"
    denied = (path for path in sorted(edited) if matches(contract.scope.deny, path))
    return [Problem("out_of_scope", path, "is denied, and a check changed it", fix) for path in denied]


def _note(root: Path, contract: Contract, paths: set[str]) -> Contract:
    if not paths:
        return contract
    return store.update(root, contract.intent, partial(replace, left_by_checks=folded(fingerprints(root, paths))))
