"""How a plan stands to its contract: what changed since it was drawn, and what no task covers."""

import hashlib

from intent_router.contract.model import Contract
from intent_router.plan.model import Plan


def terms_of(contract: Contract) -> dict[str, str]:
    """What a worker must honour. A moved pointer or a recorded check changes none of it."""
    terms: dict[str, object] = {
        "objects": contract.objects,
        "scope": (contract.scope.allow, contract.scope.deny, contract.delivery),
        **{constraint.id: (constraint.text, constraint.check) for constraint in contract.constraints},
        **{f"question {unknown.field}": "open" for unknown in contract.open},
    }
    return {name: hashlib.sha256(ascii(value).encode()).hexdigest()[:8] for name, value in terms.items()}


def changes(plan: Plan, contract: Contract) -> list[str]:
    now = terms_of(contract)
    found = [
        f"{name} {'changed' if name in plan.terms else 'added'}" for name in now if now[name] != plan.terms.get(name)
    ]
    return found + [f"{name} dropped" for name in plan.terms if name not in now]


def uncovered(plan: Plan, contract: Contract) -> list[str]:
    covered = {name for id in plan.live for name in plan.tasks[id].covers}
    return [
        constraint.id for constraint in contract.constraints if not constraint.fact and constraint.id not in covered
    ]
