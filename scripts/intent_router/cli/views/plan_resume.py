"""What "continue" means in a new conversation: the plans under way, and the next step.

`probe` and `route` pass every result through here, so a workspace with no plan must import next to nothing.
"""

from pathlib import Path
from typing import Any, NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR
from intent_router.cli.command import Result
from intent_router.errors import IntentError

MOST_PLANS = 3
BARE_CHARACTERS = len("please continue.")


class Glance(NamedTuple):
    data: dict[str, Any]
    # The plan's headline first, and its next step last.
    lines: list[str]


def resumed(root: Path, request: str, result: Result) -> Result:
    """For a request to continue, the result with the plan that it most likely means, and that plan's next step."""
    if not any((root / INTENT_DIR).glob("*.plan.json")):
        return result
    from intent_router.routing.classify.request_type import request_type

    found = _meant(root, request) if request_type(request) == "continue" else []
    if not found:
        return result
    *summary, next_step = found[0].lines
    others = [f"also under way: {other.lines[0]}" for other in found[1:]]
    # A bare "continue" gives the command nothing to go by, so what it found is noise.
    told = result.text.splitlines() if len(request) > BARE_CHARACTERS else []
    rest = [line for line in told if not line.lower().startswith("next: ")]
    data = {**result.data, "plans": [plan.data for plan in found]}
    if data.get("contracts") == []:
        from intent_router.contract.reminder import remind

        data["contracts"] = remind(root, [found[0].data["intent"]])[0]
    return result._replace(data=data, text="\n".join([*summary, *others, *rest, next_step]))


def glance(root: Path, intent: str) -> Glance | None:
    """One contract's plan, if it has one. A plan that can't be read must not hide its contract."""
    from intent_router.cli.views import plan as view
    from intent_router.plan import actions, plan_files

    if not plan_files.exists(root, intent):
        return None
    try:
        state = actions.load(root, intent)
    except IntentError as error:
        _, where, message, fix = error.problems[0]
        lines = [f"Plan {intent} can't be read: {where}: {message}", f"Next: {fix}."]
        return Glance({"intent": intent, "error": message, "next": fix}, lines)
    whole = view.as_json(state)
    data = {key: whole[key] for key in ("intent", "ready", "needs_approval", "complete", "next")}
    data["running_seconds"] = {id: whole["tasks"][id]["running_seconds"] for id in state.running}
    return Glance(data, [view.headline(state), *view.situation(state), view.next_step(state)])


def _meant(root: Path, request: str) -> list[Glance]:
    """Those that the request's words fit come first ("continue with payments"), then the one last worked on."""
    from intent_router.contract.recall import recall
    from intent_router.plan.actions import under_way

    intents = under_way(root)
    named = [entry["intent"] for entry in recall(root, request).contracts] if intents[1:] else []
    ordered = dict.fromkeys([*(intent for intent in named if intent in intents), *intents])
    return [found for intent in list(ordered)[:MOST_PLANS] if (found := glance(root, intent))]
