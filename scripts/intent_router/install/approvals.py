"""Whether the user has trusted a folder, by the harness's own notes. Where those can't tell, the step is shown."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from intent_router.install.destinations import USER
from intent_router.workspace.harnesses import Harness

# The file in the user's home, and the trusted folders in it.
_TRUSTED: dict[str, tuple[str, Callable[[Any], Iterable[str]]]] = {
    "claude-code": (
        ".claude.json",
        lambda data: [folder for folder, notes in data["projects"].items() if notes.get("hasTrustDialogAccepted")],
    ),
    "gemini-cli": (
        ".gemini/trustedFolders.json",
        lambda data: [folder for folder, level in data.items() if level == "TRUST_FOLDER"],
    ),
}


def is_granted(harness: Harness, project: Path) -> bool:
    if harness.name not in _TRUSTED:
        return False
    file, folders = _TRUSTED[harness.name]
    try:
        return project in map(Path, folders(json.loads(USER.path(file).read_bytes())))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False
