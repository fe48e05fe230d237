"""The text of a whole spec, in any version, read into a contract."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from intent_router.contract.model import Contract
from intent_router.contract.storage.codec import Data, from_data
from intent_router.contract.storage.invariants import broken_invariants
from intent_router.contract.storage.versions import VERSIONS, schema_of, upgraded
from intent_router.errors import BadInput, Problem, Refused, refuse
from intent_router.formats import yaml_reader
from intent_router.formats.schemas import shape_problems

MAX_SPEC_BYTES = 2 * 1024 * 1024


class Spec(NamedTuple):
    """A contract, and its data as it was written."""

    contract: Contract
    data: Data


@lru_cache(maxsize=8)  # A command reads its contract before it takes the lock, and again after.
def parse_spec(text: str, name: str, *, validate: bool = True) -> Spec:
    """Without `validate`, jsonschema is not imported, and a misshapen spec is only found where it won't load."""
    data, comments = yaml_reader.parse(text, name, schema_of(VERSIONS[-1]))
    if not isinstance(data, Mapping):
        raise Refused(Problem("not_a_spec", name, "is empty, or not a mapping of keys", "start it with `spec_version`"))
    data = dict(data)
    schema = schema_of(_version(data, name))
    if validate:
        refuse(shape_problems(data, schema, name) or broken_invariants(data, name))
    try:
        contract = from_data(upgraded(data))
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise Refused(Problem("not_a_spec", name, "is not a valid spec", f"run `intent validate {name}`")) from error
    # The next write keeps no layout, so a person's comments move to `notes`.
    return Spec(replace(contract, notes=tuple(dict.fromkeys([*contract.notes, *comments]))), data)


def _version(data: Data, name: str) -> str:
    version = str(data.get("spec_version", ""))
    if version in VERSIONS:
        return version
    if re.fullmatch(r"\d+(\.\d+)*", version):
        message = f"has spec_version {version}, from a newer version; this one reads {', '.join(VERSIONS)}"
        raise BadInput(Problem("newer_version", name, message, "upgrade Intent Router"))
    fix = "add `spec_version: '0.1'`; a draft, which has none, goes to `intent emit`"
    raise Refused(Problem("not_a_spec", name, "has no spec_version such as 0.1", fix))
