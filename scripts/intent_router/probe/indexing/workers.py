"""Share a long first index among the machine's cores, and show how far it has come."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

MIN_SHARED_ITEMS = 300
MAX_WORKERS = 3
QUIET_SECONDS = 1.0
# Results wait in memory until they are taken, so only this many are asked for at a time.
_ITEMS_AHEAD = 2000


def mapped(function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """`map`, in several processes where that pays."""
    # Only Linux forks safely, and a spawned worker would run the launcher again.
    workers = min(len(os.sched_getaffinity(0)), MAX_WORKERS) if sys.platform == "linux" else 1
    if workers < 2 or len(items) < MIN_SHARED_ITEMS:
        yield from map(function, items)
        return
    import multiprocessing
    import signal

    try:
        # An interrupt is for the parent to handle.
        pool = multiprocessing.get_context("fork").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    except (OSError, ImportError):  # A sandbox may have no semaphores.
        yield from map(function, items)
        return
    with pool:
        for start in range(0, len(items), _ITEMS_AHEAD):
            yield from pool.imap(function, items[start : start + _ITEMS_AHEAD], chunksize=16)


def with_progress(results: Iterable[R], total: int) -> Iterator[R]:
    """The results, counted on a terminal once they take long."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield from results
        return
    due, shown = time.monotonic() + QUIET_SECONDS, ""
    try:
        for done, result in enumerate(results):
            if time.monotonic() >= due:
                due, shown = time.monotonic() + 0.2, f"intent: indexing {done:,} of {total:,} files"
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
            yield result
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
