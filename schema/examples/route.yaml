spec_version: '0.3'
request: add caching to the user API
intent: add_caching
objects:
  - GET /api/users/:id
constraints:
  - id: c1
    source: probed
    text: use the shared Redis helper and its default expiry
    evidence: src/cache.ts:12
    quote: DEFAULT_TTL
    pin: v1.o8MlZd.-ngz-sdC438c6RAl.B3caAV.-sYMAZFxoxk1.JfRvMDqs79-n...1
    closes: backend
    check: grep -q DEFAULT_TTL src/routes/users.ts
  - id: c2
    source: probed
    text: 'no cache in process memory: it was reverted for serving stale users'
    evidence: git:#8
    closes: in_process
  - id: c3
    source: inferred
    text: an update or a delete invalidates the entry
    evidence: user:request
    closes: invalidation
  - id: c4
    source: asked
    text: it fails
    closes: invalidation_failure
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
  questions_spent: 1
scope:
  allow:
    - src/
    - tests/
verification_status: routed
settled:
  - field: invalidation_failure
    kind: ask
    question:
      text: If invalidation fails, what happens to the write?
      why_human: it trades correctness against availability, and nothing here says which wins
      recommended: A
      options:
        - id: A
          text: it fails
        - id: B
          text: it succeeds, and the old user is served for up to 5 minutes
    shown: true
routed_at: '2026-12-25T12:08:28Z'
base: cc7260ff2074330a74f9c78625ef822014e07029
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
