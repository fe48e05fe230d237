"""Earlier copies of a contract and of the config, from git. They show what an edit by hand has loosened."""

from collections.abc import Iterator
from pathlib import Path

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.contract.model import Contract
from intent_router.contract.storage.spec import parse_spec
from intent_router.contract.storage.store import path_of
from intent_router.errors import IntentError
from intent_router.formats import yaml_reader
from intent_router.formats.schemas import load_schema, shape_problems
from intent_router.workspace.config import PROJECT_CONFIG, merged
from intent_router.workspace.git import commit_of, git, text_at
from intent_router.workspace.settings import read_settings


def contract_at(root: Path, revision: str, path: str) -> Contract | None:
    """None if it was not there, or was broken."""
    try:
        return parse_spec(text, path).contract if (text := text_at(root, revision, path)) else None
    except IntentError:
        return None


def committed_files(root: Path, revision: str) -> set[str]:
    """The files in `.intent/` at `revision`. One question to git spares one for each contract."""
    listing = git(root, "ls-tree", "-r", "-z", "--name-only", revision, "--", INTENT_DIR, ok=(0, 128))
    return set(listing.split("\0"))


def committed_copies(root: Path, contract: Contract) -> Iterator[Contract]:
    """The first and the last copy that were committed since its ROUTE."""
    path, copies = path_of(contract.intent), []
    for commit in git(root, "log", "--max-count=20", "--format=%H", "--", path).split() if commit_of(root) else ():
        copy = contract_at(root, commit, path)
        if copy and copy.routed_at != contract.routed_at:
            break
        copies += [copy] if copy else []
    return iter(copies[-1:] + copies[:1])


def wider_config(root: Path, revision: str | None) -> list[str]:
    """What the project's config has added to `verify.always_allow` since `revision`."""
    if revision is None:
        return []
    schema = load_schema("config")
    try:
        old = yaml_reader.parse(text_at(root, revision, PROJECT_CONFIG) or "", PROJECT_CONFIG, schema).value or {}
    except IntentError:
        old = {}
    before = () if shape_problems(old, schema, PROJECT_CONFIG) else merged({}, old).always_allow
    now = merged({}, read_settings(root / PROJECT_CONFIG, PROJECT_CONFIG, "config")).always_allow
    return [f"wider scope: {PROJECT_CONFIG} always allows {pattern}" for pattern in now if pattern not in before]
