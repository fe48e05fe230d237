"""Apply a draft to a contract, new or saved. Its evidence has been checked; nothing here reads the workspace."""

from dataclasses import replace

from intent_router.contract.drafting.answers import Reply, accept, answer, is_constraint_id, without_secret
from intent_router.contract.drafting.draft import Draft
from intent_router.contract.drafting.tickets import misquoted
from intent_router.contract.model import Constraint, Contract, Unknown, same_text, unknown_closed_by
from intent_router.contract.storage.codec import Data, plain, typed
from intent_router.errors import IntentError, Problem, nearest

_EVIDENCE_KEYS = ("evidence", "quote", "pin", "unchecked")


class Amendment:
    """`contract` is the result, and counts only if there are no `problems`. `notices` tell what was not as sent."""

    def __init__(self, saved: Contract, draft: Draft) -> None:
        self.contract = saved
        self.problems: list[Problem] = []
        self.notices: list[str] = []

        self._settings(draft)
        for id in draft.drop:
            self._drop(id)
        for id, reason in draft.set_aside:
            self._set_aside(id, reason)
        closed_here = {keys.get("closes") for _, keys in draft.constraints} | {reply.field for reply in draft.answers}
        for unknown in draft.unknown:
            self._unknown(unknown, unknown.field in closed_here)
        for reply in draft.answers:
            self._answer(reply)
        for where, keys in draft.constraints:
            self._constraint(where, keys)
        # A question that this draft rewrites is one that the user has not seen.
        questions = {unknown.field: unknown.question for unknown in self.contract.open}
        seen = [unknown.field for unknown in saved.open if questions.get(unknown.field) == unknown.question]
        if draft.accept and seen:
            self.contract = accept(self.contract, seen)
        if draft.ticket and not any(c.source == "explicit" for c in self.contract.constraints):
            self.notices.append("the ticket lists no requirements: send what it demands as `explicit` constraints")
        self._left_open(draft)
        for unknown in draft.unknown:
            self._references(unknown)
        self._guesses(saved)

    def _problem(self, code: str, where: str, message: str, fix: str) -> None:
        self.problems.append(Problem(code, where, message, fix))

    def _settings(self, draft: Draft) -> None:
        contract = self.contract
        budget = contract.ask_budget if draft.ask_budget is None else draft.ask_budget
        if budget > contract.ask_budget:
            self.notices.append(f"ask_budget stays at {contract.ask_budget}: a later draft can't raise it")
        contract = replace(
            contract,
            objects=draft.objects or contract.objects,
            scope=draft.scope or contract.scope,
            ask_budget=max(contract.questions_spent, min(budget, contract.ask_budget)),
            retire_tests=contract.retire_tests if draft.retire_tests is None else draft.retire_tests,
            target=draft.target or contract.target,
            confidence=contract.confidence if draft.confidence is None else draft.confidence,
            delivery=None if draft.delivery == "files" else draft.delivery or contract.delivery,
        )
        for line in draft.looked:
            if all(step.detail != line for step in contract.trace):
                contract = contract.traced("probe", line)
        self.contract = contract

    def _drop(self, id: str) -> None:
        old = self.contract.constraint(id)
        if old is None:
            # An id that was given out and is gone was dropped before: the same draft, sent twice.
            if int(id[1:]) > self.contract.last_number or id.startswith("r"):
                self._no_such(id, "drop")
        elif old.source == "asked":
            self._answer_is_final(old, "drop")
        elif old.requirement:
            self._requirement_stays(old, "drop")
        else:
            self.contract = self.contract.without_constraint(id).traced("parse", f"dropped {id}: {old.text}")

    def _set_aside(self, id: str, reason: str) -> None:
        old = self.contract.constraint(id)
        if old is None:
            if not self.contract.set_aside_as(id):
                self._no_such(id, "set_aside")
        elif old.source == "asked":
            self._answer_is_final(old, "set_aside")
        elif old.source != "explicit":
            self._problem("bad_value", "set_aside", f"{id} is {old.source}, and no demand of the user's", "use `drop`")
        else:
            self.contract = self.contract.setting_aside(old, reason)

    def _unknown(self, unknown: Unknown, closed_here: bool) -> None:
        old, closers = self.contract.unknown(unknown.field), self.contract.closers(unknown.field)
        where = f"unknown `{unknown.field}`"
        if old and self.contract.with_unknown(unknown) == self.contract:
            return
        if closers and closers[0].source == "asked":
            self._answer_is_final(closers[0], where)
        elif closers and not closed_here:
            ids = ", ".join(closer.id for closer in closers)
            self._problem("settled", where, f"is closed by {ids}: {closers[0].text}", f"add `drop: [{ids}]` to reopen")
        else:
            self.contract = self.contract.with_unknown(unknown)

    def _answer(self, reply: Reply) -> None:
        reply, told = without_secret(self.contract, reply)
        self.notices += told
        try:
            self.contract = answer(self.contract, *reply)
        except IntentError as error:
            for problem in error.problems:
                self._problem(problem.code, f"answers: {problem.where}", problem.message, problem.fix)

    def _constraint(self, where: str, keys: Data) -> None:
        if entry := self.contract.set_aside_as(keys.get("id", "")):
            self.contract = self.contract.taking_back(entry)
            self.notices.append(f"{entry.id} is no longer set aside")
        old = self._saved_as(keys)
        if old and "id" in keys:
            keys = keys | {"id": old.id}
        next_id = f"c{self.contract.last_number + 1}"
        if old is None and (keys.get("id", next_id) != next_id or not {"source", "text"} <= keys.keys()):
            self._no_such(keys["id"], where)
        elif old and old.source == "asked":
            self._check_for_answer(old, where, keys)
        elif old and old.requirement and _weakens(keys, old):
            self._requirement_stays(old, where)
        elif keys.get("source") == "asked":
            fix = "record the user's words with `intent answer` or under `answers`; words of the request are explicit"
            self._problem("asked_in_draft", where, "only an answer makes an asked constraint", fix)
        else:
            self._put(self._closing(_merged(old, keys), where), old, where)

    def _saved_as(self, keys: Data) -> Constraint | None:
        if "id" in keys:
            return self.contract.constraint(keys["id"])
        twins = (c for c in self.contract.constraints if c.source == keys["source"] and same_text(c.text, keys["text"]))
        return next((c for c in twins if c.closes is None or keys.get("closes") in (None, c.closes)), None)

    def _check_for_answer(self, old: Constraint, where: str, keys: Data) -> None:
        current = {"irreversible": False, "fact": False, **plain(old)}
        if any(current.get(key) != value for key, value in keys.items() if key not in ("check", "category")):
            self._answer_is_final(old, where)
        else:
            new = replace(old, check=keys.get("check", old.check), category=keys.get("category", old.category))
            self.contract = self.contract.with_constraint(_keeping_baseline(new, old))

    def _closing(self, new: Constraint, where: str) -> Constraint:
        """The constraint, with its `closes` only if it is able to close that field."""
        if new.closes is None:
            return new
        unknown = self.contract.unknown(new.closes)
        if new.source == "explicit":
            if unknown in self.contract.open:
                fix = f"put the user's words under `answers`, with `field: {new.closes}`"
                self._problem("bad_closes", where, "an explicit constraint closes no unknown", fix)
            return replace(new, closes=None)
        implied = unknown_closed_by(new, new.closes)
        unknown = replace(
            unknown or implied, irreversible=implied.irreversible or bool(unknown and unknown.irreversible)
        )
        self.contract = self.contract.with_unknown(unknown)
        if new.source == "probed" and new.unchecked and unknown.irreversible:
            self.notices.append(f"`{new.closes}` stays open: it is irreversible, and {new.evidence} is unchecked")
            return replace(new, closes=None)
        said = next((closer for closer in self.contract.closers(new.closes) if closer.source == "asked"), None)
        if said and new.source == "inferred":
            self._answer_is_final(said, where)
        return new

    def _put(self, new: Constraint, old: Constraint | None, where: str) -> None:
        if new.source != "explicit" and new.evidence is None:
            fix = "cite a pointer from `intent probe`" + ", or `user:request`" * (new.source == "inferred")
            self._problem("missing_evidence", where, f"a {new.source} constraint needs `evidence`", fix)
        if new.source != "inferred" and (new.evidence or "").startswith("user:"):
            self._problem("bad_evidence", where, "`user:` is only for inferred", "make it inferred, or cite a lookup")
        if (new.lasting and new.source != "explicit") or ((new.applies or new.because) and not new.lasting):
            fix = "`lasting` is for an explicit constraint, and `applies` and `because` go with it"
            self._problem("bad_value", where, "only a rule that the user stated can outlast the work", fix)
        if old and not same_text(old.text, new.text):
            self.contract = self.contract.traced("parse", old.as_replaced, old.evidence)
        self.contract = self.contract.with_constraint(new)

    def _left_open(self, draft: Draft) -> None:
        still_open = {unknown.field for unknown in self.contract.open}
        for unknown in draft.unknown:
            where = f"unknown `{unknown.field}`"
            if unknown.field not in still_open:
                continue
            if unknown.kind == "probe" and not unknown.failed:
                fix = "look it up, and send a probed constraint that `closes` it; if the lookup broke, add `failed`"
                self._problem("not_probed", where, "can be looked up, and was not", fix)
            elif unknown.kind == "ask" and unknown.failed:
                self._problem("bad_value", where, "only a lookup can have `failed`", "make it `kind: probe`")
            elif unknown.kind == "ask" and unknown.question is None:
                fix = "add `question`, with text, why_human, recommended and two or three options"
                self._problem("no_question", where, "is to be asked, but has no question", fix)

    def _references(self, unknown: Unknown) -> None:
        where, contract = f"unknown `{unknown.field}`", self.contract
        for part in misquoted(contract, unknown.about or ""):
            message = f'the {"ticket" if contract.ticket else "request"} does not say "{part}"'
            self._problem("about_not_found", where, message, "copy a few of its words exactly; `…` stands for a cut")
        if unknown.after and (unknown.after == unknown.field or not contract.unknown(unknown.after)):
            self._problem("unknown_field", where, f"`{unknown.after}` is no other field", "correct or remove `after`")
        for id in filter(None, (option.replaces for option in (unknown.question.options if unknown.question else ()))):
            old = contract.constraint(id)
            if is_constraint_id(id) and not contract.set_aside_as(id) and not (old and old.source == "explicit"):
                fix = "take the id from `intent requirements`"
                self._problem("unknown_constraint", where, f"{id} is no requirement that an answer can replace", fix)

    def _guesses(self, saved: Contract) -> None:
        """Looked at last: a flag and the guess that it forbids may come in either order, or in different drafts."""
        final = {unknown.field for unknown in self.contract.ledger if unknown.irreversible}
        for c in self.contract.constraints:
            unsure = c.source == "inferred" or c.unchecked
            if (unsure and c.closes in final) or (c.is_irreversible_guess and c not in saved.constraints):
                fix = (
                    "ask instead: remove it, and send an unknown with `kind: ask`, `irreversible: true` and a question"
                )
                self._problem("irreversible_guess", f'"{c.text}"', "guesses at what can't be undone", fix)

    def _no_such(self, id: str, where: str) -> None:
        close = nearest(id, [constraint.id for constraint in self.contract.constraints])
        fix = f"did you mean {close}? " * bool(close) + "A new constraint needs no id"
        self._problem("unknown_constraint", where, f"there is no constraint {id}", fix)

    def _requirement_stays(self, old: Constraint, where: str) -> None:
        fix = (
            f"leave its words; if the work will not meet it, list it under `set_aside` with `id: {old.id}` and `reason`"
        )
        self._problem("requirement", where, f"{old.id} is a requirement of the ticket", fix)

    def _answer_is_final(self, said: Constraint, where: str) -> None:
        fix = (
            f"leave it; if the user changed their mind: `intent answer {self.contract.intent} ANSWER --field {said.id}`"
        )
        self._problem("answered", where, f"the user answered this ({said.id}: {said.text})", fix)


def _weakens(keys: Data, old: Constraint) -> bool:
    reworded = not same_text(keys.get("text", old.text), old.text)
    return reworded or keys.get("source", old.source) != old.source or keys.get("fact", False)


def _merged(old: Constraint | None, keys: Data) -> Constraint:
    """A whole constraint under an id replaces the old one. Anything less changes only the keys that it has."""
    if old is None:
        return typed(Constraint, {**keys, "id": ""})
    if {"id", "source", "text"} <= keys.keys():
        kept = {"closes": old.closes, "requirement": old.requirement}
    else:
        kept = {k: v for k, v in plain(old).items() if not ("evidence" in keys and k in _EVIDENCE_KEYS)}
    return _keeping_baseline(typed(Constraint, kept | keys), old)


def _keeping_baseline(new: Constraint, old: Constraint) -> Constraint:
    return replace(new, before=old.before if new.check == old.check else None)
