# A refactor: a chain in which every step leaves the tests passing.
dag:
  project: user-service
  tasks:
    - id: T1
      title: 'Pin the behaviour of the user routes in tests'
      type: test
      scope: [tests/users.test.ts]
      blocked_by: []
      acceptance: 'npm test 2>&1 | tail -8'
      estimated_complexity: medium
      agent_role: tester
    - id: T2
      title: 'Extract the logic into a user service'
      type: implement
      scope: [src/services/users.ts]
      blocked_by: [T1]
      acceptance: 'test -f src/services/users.ts && npm run typecheck'
      estimated_complexity: medium
      agent_role: backend-developer
    - id: T3
      title: 'Make the routes call the service'
      type: implement
      scope: [src/routes/users.ts]
      blocked_by: [T2]
      acceptance: '! grep -q "db/index" src/routes/users.ts && npm test 2>&1 | tail -8'
      estimated_complexity: small
      agent_role: backend-developer
    - id: T4
      title: 'Review that no behaviour changed'
      type: review
      scope: []
      blocked_by: [T3]
      acceptance: 'npm run typecheck && npm test 2>&1 | tail -8'
      estimated_complexity: small
      agent_role: reviewer
