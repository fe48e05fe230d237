"""What needs a person: questions, approvals and failures, each with what it takes to act."""

import shlex
from collections.abc import Iterator

from intent_router.bootstrap.own_command import own_command
from intent_router.cli.board.contract_cards import Card
from intent_router.cli.board.markup import Content, Markup, facts, tag
from intent_router.cli.board.task_graph import last_failure
from intent_router.contract.drafting.draft import LEFT_OPEN
from intent_router.contract.model import Contract, Unknown
from intent_router.plan import graph
from intent_router.plan.readiness import PlanState


def waiting(card: Card) -> Iterator[Markup]:
    contract, plan_state = card.contract, card.plan_state
    if contract.finished:
        return
    # After a HALT no round is pending, and every open question is the user's.
    if unknowns := contract.open if contract.decision.cause == "underspecified" else contract.round:
        later = len(contract.waiting) if contract.round else 0
        more = tag("p", f"{later} more will follow.") if later else None
        yield _item("gate", "Questions", contract, ((_question(contract, unknown) for unknown in unknowns), more))
    if plan_state:
        yield from (_approval(plan_state, id) for id in plan_state.awaiting)


def stuck(card: Card) -> Iterator[Markup]:
    contract, plan_state, verification = card.contract, card.plan_state, card.contract.verification
    if contract.finished:
        return
    if contract.decision.cause == "degraded":
        way_on = "Mend what the lookup needs, then ask your agent to continue."
        yield _failure(contract, "A lookup failed", contract.decision.error, "all of this work", way_on)
    if verification and verification.status != "verified":
        not_met = [result for result in verification.results if result.verdict == "not_met"]
        texts = {constraint.id: constraint.text for constraint in contract.constraints}
        reasons = [tag("p", f"{r.constraint}: {texts.get(r.constraint, '')} ({r.note or 'not met'})") for r in not_met]
        reasons += [tag("p", reason) for reason in verification.reasons]
        way_on = "Ask your agent to mend the work and verify it again."
        yield _failure(contract, "The delivery is not verified", reasons, "calling this work done", way_on)
    if plan_state:
        yield from (_failed_task(plan_state, id) for id in plan_state.plan.having("failed"))


def _question(contract: Contract, unknown: Unknown) -> Markup:
    """Each command names its question, so that running it twice never answers another."""
    question, command = unknown.question, ("answer", contract.intent, f"--field={unknown.field}")
    text = question.text if question else unknown.note or unknown.field
    options = (
        tag(
            "li",
            tag("b", option.id),
            f" {option.text} ",
            tag("em", "recommended") if question and option.id == question.recommended else None,
            _command(*command, option.id),
        )
        for option in (question.options if question else ())
    )
    return tag(
        "div.question",
        tag("h3", f"{unknown.number}. " * bool(unknown.number), text),
        tag("p", tag("span.pill.failed", "can't be undone")) if unknown.irreversible else None,
        tag("p", "The ticket says: ", tag("q", unknown.about)) if unknown.about else None,
        tag("p", question.why_human) if question and question.why_human != LEFT_OPEN else None,
        tag("ul.options", options) if question else (tag("p", "Add your answer, in quotes, to:"), _command(*command)),
    )


def _approval(plan_state: PlanState, id: str) -> Markup:
    task = plan_state.plan.tasks[id]
    rows: dict[str, Content] = {
        "Why it waits": plan_state.why_gated(id),
        "Description": task.description,
        "May change": ", ".join(task.scope),
        "Done when": tag("code.run", task.acceptance),
        "Last failure": last_failure(plan_state.plan.progress[id]),
    }
    content = (
        tag("h3", f"{id}: {task.title}"),
        facts(rows.items()),
        _command("plan", "approve", plan_state.plan.intent, id),
    )
    return _item("gate", "Approval", plan_state.contract, content)


def _failed_task(plan_state: PlanState, id: str) -> Markup:
    plan = plan_state.plan
    behind = {id}
    for other in graph.order(plan):
        if behind.intersection(plan.tasks[other].blocked_by):
            behind.add(other)
    blocks = ", ".join(other for other in plan.live if other in behind and other != id) or "finishing the plan"
    way_on = _command("plan", "approve" if plan_state.closed_gates(id) else "retry", plan.intent, id)
    title = f"{id}: {plan.tasks[id].title}"
    return _failure(plan_state.contract, title, last_failure(plan.progress[id]), blocks, way_on)


def _failure(contract: Contract, title: str, reason: Content, blocks: str, way_on: Content) -> Markup:
    rows = [("Reason", reason), ("It blocks", blocks), ("Way on", way_on)]
    return _item("failed", "Failed", contract, (tag("h3", title), facts(rows)))


def _item(tone: str, kind: str, contract: Contract, content: Content) -> Markup:
    link = tag("a", contract.request, href=f"#contract-{contract.intent}")
    return tag(f"article.item.ask.{tone}", tag("p.about", tag("span.pill", kind), " ", link), content)


def _command(*words: str) -> Markup:
    return tag("code.command", f"{own_command()} {shlex.join(words)}")
