spec_version: '0.3'
request: clean up the inactive users, just do it
intent: remove_inactive_users
objects:
  - table users
constraints:
  - id: c1
    source: probed
    text: nothing records when a user was last active
    evidence: none:last_login,last_seen
    closes: activity_data
    fact: true
unknown:
  - field: who_is_inactive
    kind: ask
    category: data_compatibility
    irreversible: true
    question:
      text: No activity is recorded. Which users should go?
      why_human: deleted accounts can't be brought back
      recommended: A
      options:
        - id: A
          text: 'none yet: start recording logins'
        - id: B
          text: those on a list that you supply
decision:
  state: HALT
  confidence: 0.5
  cause: underspecified
  open_fields:
    - who_is_inactive
resolution:
  unknowns_found: 2
  resolved_by_probe: 1
  asked: 0
  inferred: 0
  ask_budget: 3
  questions_spent: 0
verification_status: asked
trace:
  - step: parse
    detail: 'unknowns: who_is_inactive, activity_data'
  - step: emit
    detail: saved from a draft
  - step: typecheck
    detail: 'HALT, underspecified: who_is_inactive'
