spec_version: '0.1'
request: add caching to the user API
intent: add_caching
objects:
  - GET /api/users/:id
constraints:
  - source: probed
    text: use the shared Redis helper and its default expiry
    evidence: src/cache.ts:12
  - source: probed
    text: 'no cache in process memory: it was reverted for serving stale users'
    evidence: git:#8
  - source: inferred
    text: an update or a delete invalidates the entry
    evidence: record:intentspec-0.2/user:request
  - source: asked
    text: it fails
unknown: []
decision:
  state: ROUTE
  confidence: 0.88
  target: implement
resolution:
  unknowns_found: 4
  resolved_by_probe: 2
  asked: 1
  inferred: 1
  ask_budget: 3
trace:
  - step: parse
    detail: 'unknowns: invalidation_failure, backend, in_process, invalidation'
  - step: emit
    detail: saved from a draft
  - step: typecheck
    detail: ASK about invalidation_failure
  - step: ask
    detail: If invalidation fails, what happens to the write? -> it fails
  - step: typecheck
    detail: 'ROUTE: nothing is open, and no guess is irreversible'
verification_status: routed
