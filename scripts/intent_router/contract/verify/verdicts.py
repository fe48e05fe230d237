"""The model's verdicts: read, and held to real pointers."""

from collections.abc import Mapping

from intent_router.contract.evidence.checker import Checker
from intent_router.contract.evidence.cited import NotThere
from intent_router.contract.model import Contract, Judgement
from intent_router.contract.storage.codec import Data
from intent_router.contract.storage.invariants import repeated
from intent_router.errors import Problem, Refused, refuse
from intent_router.formats import yaml_reader
from intent_router.formats.schemas import load_schema, shape_problems
from intent_router.workspace.pointers import scheme_of
from intent_router.workspace.secrets import redact, without_secrets


def read_verdicts(text: str, name: str, contract: Contract, checker: Checker) -> list[Judgement]:
    schema, problems = load_schema("verdicts"), list[Problem]()
    data = yaml_reader.parse(text, name, schema, draft=True, problems=problems).value
    if not isinstance(data, Mapping):
        fix = "send `results:`, a list of {constraint, verdict, pointer, quote}"
        raise Refused(*problems, Problem("not_verdicts", name, "is empty, or not a mapping", fix))
    refuse([*problems, *shape_problems(data, schema, name)])

    results = [{**result, "constraint": id} for result in data["results"] for id in _ids(result, contract)]
    for id in repeated(result["constraint"] for result in results):
        problems.append(Problem("duplicate_verdict", id, "has two verdicts", "keep one of them"))
    verdicts = []
    for result in results:
        id = result["constraint"]
        if contract.constraint(id) is None:
            fix = f"`intent verify {contract.intent} --dry-run` lists the verdicts that are owed"
            problems.append(Problem("unknown_constraint", id, f"is no constraint of {contract.intent}", fix))
            continue
        try:
            verdicts.append(_judgement(result, checker))
        except NotThere as error:
            problems.append(Problem(error.code, f"{id} ({result.get('pointer', 'met')})", error.message, error.fix))
    refuse(problems)
    return verdicts


def _ids(result: Data, contract: Contract) -> list[str]:
    """The constraints that a verdict serves. It may call one by its requirement's id."""
    named = [result["constraint"]] if isinstance(result["constraint"], str) else result["constraint"]
    return [constraint.id if (constraint := contract.constraint(id)) else id for id in named]


def _judgement(result: Data, checker: Checker) -> Judgement:
    verdict, pointer = result["verdict"].replace(" here", "").replace(" ", "_"), result.get("pointer")
    quote = result.get("quote", "").strip() or None
    cited = checker.check(pointer.strip(), quote, need_quote=verdict == "met") if pointer else None
    if verdict == "met":
        otherwise = "or say not_checkable"
        if cited is None:
            raise NotThere("missing_pointer", "a `met` needs a pointer", f"add `pointer` and `quote`, {otherwise}")
        if cited.unchecked or scheme_of(cited.token) in ("user", "intent"):
            why = cited.unchecked_because or "does not show what was delivered"
            raise NotThere("unchecked_pointer", why, f"cite a line, {otherwise}")
        if quote is None and scheme_of(cited.token) != "none":
            raise NotThere("missing_quote", "a `met` needs a `quote`", f"add the text that shows it, {otherwise}")
    return Judgement(
        result["constraint"],
        verdict,
        pointer=cited.token if cited else None,
        by="model",
        quote=quote and redact(quote),
        pin=cited.pin if cited else None,
        note=without_secrets(result.get("note"))[0],
    )
