spec_version: '0.3'
request: refactor auth
intent: refactor_auth
objects:
  - src/auth/
constraints:
  - id: c1
    source: probed
    text: the suite stays green
    evidence: package.json:12
    quote: tsx --test
    pin: v1.3mvedo.82sT8FvWFsT_jVi3.FsT_aU.IC8220zPUWSK.zPGPrdPbLLGu.20o-..1
    closes: acceptance
    category: acceptance
    check: npm test
unknown:
  - field: goal
    kind: ask
    category: scope
    issue: ambiguous
    note: no commit or decision record names a fault in auth
    irreversible: true
    question:
      text: Should the refactoring keep every token valid, or may it change their format?
      why_human: the request has two readings, and the second logs everyone out
      recommended: A
      options:
        - id: A
          text: reorganise the code; tokens and responses stay as they are
        - id: B
          text: change the token format too; everyone logs in again
    shown: true
    number: 1
decision:
  state: ASK
  confidence: 0.5
  field: goal
  round:
    - goal
  question:
    text: Should the refactoring keep every token valid, or may it change their format?
    why_human: the request has two readings, and the second logs everyone out
    recommended: A
    options:
      - id: A
        text: reorganise the code; tokens and responses stay as they are
      - id: B
        text: change the token format too; everyone logs in again
resolution:
  unknowns_found: 2
  resolved_by_probe: 1
  asked: 0
  inferred: 0
  ask_budget: 3
  questions_spent: 1
verification_status: asked
trace:
  - step: parse
    detail: 'unknowns: goal, acceptance'
  - step: emit
    detail: saved from a draft
  - step: typecheck
    detail: ASK about goal
