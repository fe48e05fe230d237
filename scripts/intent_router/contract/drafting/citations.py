"""The evidence of a draft or of an imported spec, checked and pinned before the rules see it."""

from dataclasses import replace

from intent_router.contract.drafting.draft import Entry
from intent_router.contract.evidence.checker import Checker
from intent_router.contract.evidence.cited import NotThere
from intent_router.contract.model import Contract
from intent_router.contract.storage.codec import Data
from intent_router.errors import Problem
from intent_router.workspace.secrets import redact


class Citations:
    """Checks evidence, and gathers the problems and the corrections."""

    def __init__(self, checker: Checker, problems: list[Problem]) -> None:
        self.checker, self.problems = checker, problems
        self.notices: list[str] = []

    def of_entry(self, entry: Entry) -> Entry:
        where, keys = entry
        if "evidence" in keys:
            return Entry(where, keys | self._checked(where, keys["evidence"], keys.get("quote"), keys.get("text", "")))
        if "quote" in keys and keys.get("source") not in ("probed", "inferred"):
            fix = "add the `evidence` that it stands at, or remove it"
            self.problems.append(Problem("missing_evidence", where, "has a `quote`, but no pointer", fix))
        return entry

    def of_spec(self, spec: Contract) -> Contract:
        checked = (
            replace(c, **self._checked(c.id, c.evidence, c.quote, c.text, need_quote=False)) if c.evidence else c
            for c in spec.constraints
        )
        return replace(spec, constraints=tuple(checked))

    def _checked(self, where: str, token: str, quote: str | None, claim: str, need_quote: bool = True) -> Data:
        try:
            cited = self.checker.check(token, quote, claim, need_quote=need_quote)
        except NotThere as error:
            self.problems.append(Problem(error.code, f"{where} ({token[:200]})", error.message, error.fix))
            return {}
        if cited.token != token:
            self.notices.append(f"corrected {token} to {cited.token}")
        if cited.unchecked_because:
            self.notices.append(f"{cited.token} is unchecked: {cited.unchecked_because}")
        return {
            "evidence": cited.token,
            "quote": quote and redact(quote),
            "pin": cited.pin,
            "unchecked": cited.unchecked,
        }
