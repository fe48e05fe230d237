# A feature: parts side by side, then their integration, then a review.
dag:
  project: user-caching
  tasks:
    - id: T1
      title: 'Add a cache key helper for users'
      type: implement
      scope: [src/cache.ts]
      blocked_by: []
      acceptance: 'grep -q userKey src/cache.ts && npm run typecheck 2>&1 | tail -3'
      estimated_complexity: small
      agent_role: backend-developer
    - id: T2
      title: 'Write tests for cached reads and invalidation'
      type: test
      scope: [tests/caching.test.ts]
      blocked_by: []
      acceptance: 'grep -q invalidat tests/caching.test.ts && npm run typecheck 2>&1 | tail -3'
      estimated_complexity: medium
      agent_role: tester
    - id: T3
      title: 'Show the cache hit rate on the admin page'
      type: implement
      scope: [src/pages/admin.html]
      blocked_by: []
      acceptance: 'grep -q hit-rate src/pages/admin.html'
      estimated_complexity: small
      agent_role: frontend-developer
      browser_acceptance:
        - 'open /admin as an admin'
        - 'the hit rate is shown as a percentage'
    - id: T4
      title: 'Serve users from the cache, and invalidate on each write'
      type: implement
      scope: [src/routes/users.ts]
      blocked_by: [T1, T2, T3]
      acceptance: 'npm test 2>&1 | tail -8'
      estimated_complexity: large
      agent_role: backend-developer
    - id: T5
      title: 'Review the whole change against the contract'
      type: review
      scope: []
      blocked_by: [T4]
      acceptance: 'npm run typecheck && npm test 2>&1 | tail -8'
      estimated_complexity: small
      agent_role: reviewer
