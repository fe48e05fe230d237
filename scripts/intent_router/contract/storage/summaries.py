"""Which contracts are saved, at a glance. The hook calls this, so it imports no YAML parser."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR

SUFFIX = ".intent.yaml"
NAME = r"[a-z][a-z0-9_]*"
RECENT_SECONDS = 14 * 24 * 60 * 60


class Summary(NamedTuple):
    intent: str
    state: str
    status: str
    modified: float

    @property
    def finished(self) -> bool:
        return self.status in ("verified", "superseded")


def saved_names(root: Path) -> list[str]:
    try:
        files = os.listdir(root / INTENT_DIR)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return sorted(file.removesuffix(SUFFIX) for file in files if file.endswith(SUFFIX))


def summaries(root: Path) -> list[Summary]:
    """Newest first. One that can't be made out is skipped; `intent list` names it."""
    found = (_summary(root / INTENT_DIR / f"{name}{SUFFIX}", name) for name in saved_names(root))
    return sorted(filter(None, found), key=lambda summary: -summary.modified)


def unfinished(root: Path, now: float) -> list[Summary]:
    """The contracts that someone may still be working on, newest first."""
    return [found for found in summaries(root) if not found.finished and now - found.modified < RECENT_SECONDS]


def _summary(path: Path, name: str) -> Summary | None:
    if not re.fullmatch(NAME, name) or not os.path.isfile(path):
        return None
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text, modified = "\n" + file.read(1 << 21), os.fstat(file.fileno()).st_mtime
    except OSError:
        return None
    state = re.search(r"state: *['\"]?(\w+)", text.partition("\ndecision:")[2])
    if state is None:
        return None
    status = re.search(r"\nverification_status: *['\"]?(\w+)", text)
    default = "routed" if state[1].upper() == "ROUTE" else "asked"
    return Summary(name, state[1].upper(), status[1].lower() if status else default, modified)
