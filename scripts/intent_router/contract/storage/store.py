"""Contracts in `.intent/`: read, rewritten under the lock, archived."""

import itertools
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.model import Contract
from intent_router.contract.storage.codec import to_data
from intent_router.contract.storage.spec import MAX_SPEC_BYTES, Spec, parse_spec
from intent_router.contract.storage.summaries import NAME, SUFFIX, saved_names
from intent_router.errors import BadInput, IntentError, Problem, Refused, nearest
from intent_router.formats.yaml_writer import dump
from intent_router.workspace.files import read_saved
from intent_router.workspace.writes import locked, own_folder, write_atomically

ARCHIVE = "archive"
PLAN_SUFFIX = ".plan.json"


def path_of(intent: str) -> str:
    return f"{INTENT_DIR}/{intent}{SUFFIX}"


def read(root: Path, path: str, *, validate: bool = True) -> Spec:
    return parse_spec(read_saved(root, path, MAX_SPEC_BYTES), path, validate=validate)


def find(root: Path, intent: str, *, validate: bool = True) -> Spec | None:
    if not re.fullmatch(NAME, intent) or not os.path.lexists(root / path_of(intent)):
        return None
    spec = read(root, path_of(intent), validate=validate)
    if spec.contract.intent != intent:
        message = f"holds the intent `{spec.contract.intent}`"
        raise Refused(Problem("wrong_name", path_of(intent), message, "make the file's name and `intent` the same"))
    return spec


def load(root: Path, intent: str) -> Spec:
    if spec := find(root, intent):
        return spec
    names = saved_names(root)
    if intent in names:
        fix = "rename the file and its `intent`, in lower-case letters, digits and underscores"
        raise BadInput(Problem("wrong_name", path_of(intent), "is not named like an intent", fix))
    close = nearest(intent, names)
    fix = f"did you mean `{close}`? `intent list --all` shows them" if close else "save one with `intent emit`"
    raise BadInput(Problem("unknown_intent", intent, "no contract has this name", fix))


def load_all(root: Path) -> tuple[list[Contract], list[Problem]]:
    """One bad file hides none of the others."""
    contracts, problems = [], list[Problem]()
    for name in saved_names(root):
        try:
            contracts.append(load(root, name).contract)
        except IntentError as error:
            problems += error.problems
    return contracts, problems


def archived(root: Path, intent: str) -> Iterator[Contract]:
    """The readable contracts that a redo of this intent replaced."""
    if re.fullmatch(NAME, intent):
        for path in sorted((root / INTENT_DIR / ARCHIVE).glob(f"{intent}.*{SUFFIX}")):
            try:
                yield read(root, path.relative_to(root).as_posix()).contract
            except IntentError:
                continue


def update(root: Path, intent: str, change: Callable[[Contract], Contract]) -> Contract:
    """Save `change` of a contract that must exist. Other writers wait, so none of their work is lost."""
    load(root, intent)
    with locked(root):
        saved = load(root, intent).contract
        changed = change(saved)
        if changed != saved:
            save(root, changed)
        return changed


def save(root: Path, contract: Contract, superseded: Contract | None = None) -> None:
    """The caller holds the lock. What is superseded reaches the archive, with its plan, before it is replaced."""
    text = dump(to_data(contract))
    if len(text.encode()) > MAX_SPEC_BYTES:
        raise BadInput(Problem("too_large", contract.intent, "the contract would be over 2 MB", "split the work"))
    if superseded:
        _archive(root, superseded)
    write_atomically(root / path_of(contract.intent), text)


def _archive(root: Path, contract: Contract) -> None:
    folder = own_folder(root, ARCHIVE)
    stems = (f"{contract.intent}.{number}" for number in itertools.count(1))
    stem = next(stem for stem in stems if not os.path.lexists(folder / f"{stem}{SUFFIX}"))
    write_atomically(folder / f"{stem}{SUFFIX}", dump(to_data(contract)))
    plan = root / INTENT_DIR / f"{contract.intent}{PLAN_SUFFIX}"
    if plan.exists():
        plan.replace(folder / f"{stem}{PLAN_SUFFIX}")
