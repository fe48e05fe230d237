"""Each kind of token, sent to its check."""

import re
from pathlib import Path

from intent_router.contract.evidence import quotes
from intent_router.contract.evidence.cited import Cited, NotThere, did_you_mean
from intent_router.contract.evidence.commits import check_commit
from intent_router.contract.evidence.file_pointers import Places
from intent_router.contract.evidence.named import check_document, check_record
from intent_router.contract.storage import store
from intent_router.contract.storage.summaries import saved_names
from intent_router.errors import IntentError, nearest
from intent_router.workspace.pointers import decode, encode, scheme_of
from intent_router.workspace.word_search import first_hit, unread_text

USER_TOKENS = ("user:delegated", "user:absent", "user:request")


class Checker:
    """One for each command: it remembers the files that it has read."""

    def __init__(self, root: Path, cwd: Path | None = None) -> None:
        self.root = root
        self.places = Places(root, cwd or root)

    def check(self, token: str, quote: str | None = None, claim: str = "", *, need_quote: bool = True) -> Cited:
        """Raises `NotThere`."""
        token = re.sub(r"\s", lambda space: encode(space[0]), re.sub(r"^(\w+:)\s+", r"\1", token))
        if re.match(r"https?://", token):
            token = f"url:{token}"
        scheme, reference = scheme_of(token), token.partition(":")[2]
        if scheme and not reference:
            raise NotThere("bad_evidence", f"has nothing after `{scheme}:`", "complete the token")
        match scheme:
            case None:
                return self.places.check(token, quote, need_quote=need_quote)
            case "git":
                return check_commit(self.root, reference, quote, claim)
            case "doc":
                return check_document(self.places, reference, quote)
            case "record":
                return check_record(self.places, reference, quote)
            case "none":
                return self._absence(reference)
            case "intent":
                return self._earlier_answer(reference, quote)
            case "user" if token not in USER_TOKENS:
                raise NotThere("bad_evidence", "is not a token", f"use one of {', '.join(USER_TOKENS)}")
            case _:
                return Cited(token, unchecked=scheme != "user")

    def _absence(self, reference: str) -> Cited:
        words = [word for part in reference.split(",") if (word := decode(part).strip())]
        if not words:
            raise NotThere("bad_evidence", "names no word", "write none:<word>,<word>")
        if hit := first_hit(self.root, self.places.files, words):
            message = f"`{hit.word}` is there, at {hit.place}" + (f": {quotes.excerpt(hit.line)}" if hit.line else "")
            raise NotThere("not_absent", message, "read it; then cite it, or name narrower words")
        why = unread_text(self.root, self.places.files, words)
        return Cited(f"none:{','.join(map(encode, words))}", unchecked=bool(why), unchecked_because=why)

    def _earlier_answer(self, reference: str, quote: str | None) -> Cited:
        intent, _, id = reference.partition("#")
        try:
            saved = store.find(self.root, intent)
        except IntentError as error:
            raise NotThere("no_such_answer", error.problems[0].message, error.problems[0].fix) from error
        contracts = [*store.archived(self.root, intent), *([saved.contract] if saved else ())]
        if not contracts:
            close = nearest(intent, saved_names(self.root))
            fix = did_you_mean(close and f"intent:{close}", "no contract is saved here")
            raise NotThere("no_such_answer", f"there is no contract `{intent}`", fix)
        answers = {c.id: c.text for contract in contracts for c in contract.constraints if c.is_decision}
        if id not in answers or (quote and not quotes.spans([answers[id]], quote)):
            close = id if id in answers else nearest(id, answers)
            fix = did_you_mean(close and f"intent:{intent}#{close}: {answers[close]}", "it holds no answer")
            raise NotThere("no_such_answer", f"`{intent}` has no such answer", fix)
        return Cited(f"intent:{reference}")
