# Research: one task for each approach, then a comparison. Without `strategy`, they do not challenge each other.
dag:
  project: cache-store
  strategy: debate
  tasks:
    - id: T1
      title: 'Make the case for Redis'
      type: research
      scope: [docs/notes/redis.md]
      blocked_by: []
      acceptance: 'grep -q "^## Finding" docs/notes/redis.md'
      estimated_complexity: small
      agent_role: architect
    - id: T2
      title: 'Make the case for Memcached'
      type: research
      scope: [docs/notes/memcached.md]
      blocked_by: []
      acceptance: 'grep -q "^## Finding" docs/notes/memcached.md'
      estimated_complexity: small
      agent_role: architect
    - id: T3
      title: 'Make the case for a read replica'
      type: research
      scope: [docs/notes/replica.md]
      blocked_by: []
      acceptance: 'grep -q "^## Finding" docs/notes/replica.md'
      estimated_complexity: small
      agent_role: architect
    - id: T4
      title: 'Compare the three, and recommend one'
      type: research
      scope: [docs/notes/recommendation.md]
      blocked_by: [T1, T2, T3]
      acceptance: 'grep -q "^## Recommendation" docs/notes/recommendation.md'
      estimated_complexity: medium
      agent_role: architect
