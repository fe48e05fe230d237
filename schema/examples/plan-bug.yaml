# A bug: separate leads side by side, then their synthesis, then the fix.
dag:
  project: slow-login
  tasks:
    - id: T1
      title: 'Measure the queries that a login makes'
      type: research
      scope: [docs/notes/queries.md]
      blocked_by: []
      acceptance: 'grep -q "^## Finding" docs/notes/queries.md'
      estimated_complexity: small
      agent_role: backend-developer
    - id: T2
      title: 'Measure the cost of password hashing'
      type: research
      scope: [docs/notes/hashing.md]
      blocked_by: []
      acceptance: 'grep -q "^## Finding" docs/notes/hashing.md'
      estimated_complexity: small
      agent_role: security-expert
    - id: T3
      title: 'Find the commit at which logins slowed down'
      type: research
      scope: [docs/notes/history.md]
      blocked_by: []
      acceptance: 'grep -q "^## Finding" docs/notes/history.md'
      estimated_complexity: small
      agent_role: backend-developer
    - id: T4
      title: 'Name the cause that fits all three findings'
      type: research
      scope: [docs/notes/cause.md]
      blocked_by: [T1, T2, T3]
      acceptance: 'grep -q "^## Cause" docs/notes/cause.md'
      estimated_complexity: medium
      agent_role: architect
    - id: T5
      title: 'Fix the cause, with a test that fails without the fix'
      type: implement
      scope: [src/, tests/]
      blocked_by: [T4]
      acceptance: 'test -f tests/login-time.test.ts && npm test 2>&1 | tail -8'
      estimated_complexity: medium
      agent_role: backend-developer
