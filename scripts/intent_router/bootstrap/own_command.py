"""How to start this copy from a shell. Messages say `intent`, but most installs put no such program on PATH."""

import os
import re
import sys
from pathlib import Path

from intent_router.bootstrap.folders import shipped

# In backticks, at the start of a line or after "Next: ". Only a command's name may follow, so that prose stays prose.
_MENTION = r"(?m)(`|^ *|Next: )intent(?= (?:{}|-C|--help|--version)(?:[ `]|$))"


def own_command() -> str:
    """The launcher's path is written as the skills write it, so that their permission rules match the command."""
    if chosen := os.environ.get("INTENT_COMMAND"):
        return chosen
    started = sys.argv[0]
    if os.path.basename(started) not in ("intent", "intent.exe"):
        launcher = started if os.path.basename(started) == "intent.py" else str(shipped("scripts/intent.py"))
        return f"{'python' if os.name == 'nt' else 'python3'} {quoted(launcher)}"
    if os.path.dirname(started) in ("", *os.get_exec_path()):
        return "intent"
    return program(started)


def program(path: str) -> str:
    """A path as a command's first word. PowerShell takes a quoted one for text unless `&` comes first."""
    if re.fullmatch(r"[\w/\\:.-]+", path):
        return path
    return f"& {quoted(path)}" if os.name == "nt" else quoted(path)


def quoted(path: str) -> str:
    """For bash, and on Windows for PowerShell."""
    if not re.search(r'["$`!]|\\\\', path):
        return f'"{path}"'
    return "'" + path.replace("'", "''" if os.name == "nt" else "'\\''") + "'"


def runnable(text: str) -> str:
    """With each `intent COMMAND` in the form that runs here."""
    if "intent " not in text:
        return text
    names = "|".join(file.stem for file in Path(__file__).parents[1].glob("cli/commands/*.py"))
    return re.sub(_MENTION.format(names), lambda found: found[1] + own_command(), text)
