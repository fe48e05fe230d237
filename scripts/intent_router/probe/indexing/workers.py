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
    """The results, counted on standard error once they take long. A log, or a model, gets far fewer lines."""
    on_terminal = sys.stderr.isatty()
    started, shown = time.monotonic(), ""
    due = QUIET_SECONDS if on_terminal else 3 * QUIET_SECONDS
    try:
        for done, result in enumerate(results):
            if (elapsed := time.monotonic() - started) >= due:
                due = elapsed + 0.2 if on_terminal else 2 * elapsed
                shown = f"intent: indexing {done:,} of {total:,} files"
                print(shown, end="\r" if on_terminal else "\n", file=sys.stderr, flush=True)
            yield result
    finally:
        if shown and on_terminal:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
