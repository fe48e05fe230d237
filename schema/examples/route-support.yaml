spec_version: '0.2'
request: sort out TCK-505
intent: settle_double_charge
objects:
  - TCK-505
  - ORD-1048
constraints:
  - id: c1
    source: probed
    text: ORD-1048 repeats ORD-1047, and is still processing
    evidence: record:orders/ORD-1048
    closes: which_order
    fact: true
  - id: c2
    source: probed
    text: cancel the later order, and refund it in full
    evidence: doc:refunds#duplicate-orders
    closes: remedy
    irreversible: true
unknown: []
decision:
  state: ROUTE
  confidence: 1.0
  target: support_desk
resolution:
  unknowns_found: 2
  resolved_by_probe: 2
  asked: 0
  inferred: 0
  ask_budget: 3
  questions_spent: 0
delivery: none
verification_status: routed
target: support_desk
routed_at: '2026-12-25T12:09:18Z'
trace:
  - step: parse
    detail: 'unknowns: which_order, remedy'
  - step: emit
    detail: saved from a draft
  - step: typecheck
    detail: 'ROUTE: nothing is open, and no guess is irreversible'
