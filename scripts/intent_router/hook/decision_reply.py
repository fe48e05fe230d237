"""Bring decisions back at the start of a conversation and at a prompt. Each comes once."""

from collections.abc import Iterable
from pathlib import Path

from intent_router.decisions.index import Index, open_index
from intent_router.decisions.model import QUOTED, Decision, as_line, fitting
from intent_router.hook.events import Event
from intent_router.hook.told import Told

ROOM = 1500
# A harness gives a hook ten seconds.
INDEX_SECONDS = 5

ADVICE = "Keep to them. If the task runs against one, ask the user before you change it."
_RULES = f"The user's standing rules for this project ({QUOTED}). {ADVICE}"
_BEARING = f"Earlier decisions of the user's that bear on this request ({QUOTED}). {ADVICE}"


class DecisionReply:
    def __init__(self, event: Event, root: Path) -> None:
        self.event, self.root = event, root
        self.told = Told(str(root), event.session, event.worker)

    def at_start(self, request: str = "") -> str:
        """The project-wide rules, and what a request bears on. A prompt can come before any start event."""
        index = open_index(self.root, seconds=INDEX_SECONDS)
        if not index.packed:
            return ""
        rules, bearing = self._rules(index), ""
        if request:
            from intent_router.decisions.by_words import clearly_bearing

            found = ((decision, ", ".join(decision.governs[:2])) for decision in clearly_bearing(index, request))
            bearing = self._said(_BEARING, found, "intent why WORDS")
        return "\n".join(filter(None, [rules, bearing]))

    def _rules(self, index: Index) -> str:
        if not index.project_wide or not self.told.is_news("rules"):
            return ""
        return self._said(_RULES, ((rule, "") for rule in index.rules_for_everything()), "intent why")

    def _said(self, heading: str, found: Iterable[tuple[Decision, str]], command: str) -> str:
        """Those that find no room stay untold, so that a later prompt, read or edit can bring them."""
        untold: dict[Decision, str] = {}
        for decision, where in found:
            if decision not in untold and not self.told.has(decision.fingerprint):
                untold[decision] = as_line(decision, where)
        fitted = fitted_under(heading, list(untold.values()), command, ROOM)
        repeated = [
            line for decision, line in untold.items() if line in fitted and not self.told.is_news(decision.fingerprint)
        ]
        return "\n".join(line for line in fitted if line not in repeated) if len(repeated) < len(untold) else ""


def fitted_under(heading: str, lines: list[str], command: str, room: int) -> list[str]:
    if len("\n".join([heading, *lines])) <= room:
        return [heading, *lines]
    from intent_router.bootstrap.own_command import runnable

    rest = runnable(f"more: `{command}` shows them.")
    shown = fitting(lines, room - len(f"{heading}\n{len(lines)} {rest}"))
    return [heading, *shown, f"{len(lines) - len(shown)} {rest}"]
