"""What we wrote, so that we only ever replace or remove that. One record lies beside each folder of skills."""

import hashlib
import json
import os
import re
from dataclasses import asdict, dataclass, field

from intent_router import __version__
from intent_router.errors import BadInput, Problem
from intent_router.install.destinations import Place
from intent_router.install.skills import SKILLS
from intent_router.workspace.harnesses import HARNESSES
from intent_router.workspace.inputs import read_file


@dataclass
class Record:
    version: str = __version__
    # Those that the skills were installed for. The skills go when the last of them does.
    harnesses: list[str] = field(default_factory=list)
    # Each file's digest as we wrote it; while a run is under way, the old one and the new, joined by a space.
    files: dict[str, str] = field(default_factory=dict)
    # Folders, settings files and keys (`FILE#KEY`) that we found empty, with a file's text. They stay when we leave.
    was_empty: dict[str, str] = field(default_factory=dict)

    def wrote(self, name: str, content: bytes) -> bool:
        return digest(content) in self.files.get(name, "").split()

    def under(self, folder: str) -> list[str]:
        return [name for name in self.files if name.startswith(f"{folder}/")]

    def text(self) -> str:
        """Laid out as Prettier would, with the list on one line."""
        text = json.dumps(asdict(self), indent=2, sort_keys=True)
        return re.sub(r'(?<=^  "harnesses": )\[[^\]]*\]', lambda _: json.dumps(self.harnesses), text, flags=re.M) + "\n"


def digest(content: bytes) -> str:
    """Git may have changed the line endings in a teammate's clone; that is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def name_beside(folder: str) -> str:
    return f"{folder.rpartition('/')[0]}/intent-router.json"


def load(place: Place, folder: str) -> Record:
    name = name_beside(folder)
    if not os.path.lexists(place.path(name)):
        return Record()
    try:
        data = json.loads(read_file(place.path(name), place.shown(name)))
        record = Record(
            version=str(data["version"]),
            harnesses=[str(harness) for harness in data["harnesses"]],
            files={file: str(value) for file, value in data["files"].items()},
            was_empty={key: str(value) for key, value in data["was_empty"].items()},
        )
        # A cloned repository brings this file, and we delete what it lists.
        if stray := [file for file in record.files if not _could_be_ours(file, place, folder)]:
            raise ValueError(f"it lists {stray[0]!r}, which we never write")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        fix = "restore it from git; or delete it together with our skills' folders, and install again"
        problem = Problem("bad_record", place.shown(name), f"is not the installer's record: {error}", fix)
        raise BadInput(problem) from error
    return record


def _could_be_ours(name: str, place: Place, folder: str) -> bool:
    own_files = (row.hooks for row in HARNESSES.values() if row.hooks.file_is_ours)
    if name in map(place.hook_file, own_files):
        return True
    in_a_skill = name.startswith(tuple(f"{folder}/{skill}/" for skill in SKILLS))
    return in_a_skill and not re.search(r"/\.\.(/|$)|[\\:\0]", name)
