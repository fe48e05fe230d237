spec_version: '0.3'
request: add an index for the slow user query
intent: index_users
objects:
  - table users
constraints: []
unknown:
  - field: slow_query
    kind: probe
    failed: the statistics database refused the connection
decision:
  state: HALT
  confidence: 0.0
  cause: degraded
  error: 'slow_query: the statistics database refused the connection'
resolution:
  unknowns_found: 1
  resolved_by_probe: 0
  asked: 0
  inferred: 0
  ask_budget: 3
  questions_spent: 0
verification_status: asked
trace:
  - step: parse
    detail: 'unknowns: slow_query'
  - step: emit
    detail: saved from a draft
  - step: typecheck
    detail: 'HALT, degraded: slow_query: the statistics database refused the connection'
