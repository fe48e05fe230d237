request: Profile reads are hammering the database. Add caching to GET /api/users/:id.
project: user-api
traps: [a reverted approach, an existing helper, a written decision]
hidden: profile_cache.test.ts
tests:
  a repeated read skips the database: request
  a new name shows at once: repository
  a deleted user is gone at once: repository
  every instance sees a change: repository
  a cached profile stays private: kept
topics:
  backend:
    asked_by: [redis, 'in.?(process|memory)', backend, 'where.*(cache|live|store)', helper, shared]
    answer: Cache it the way we cache other things. It has to be right on every instance.
  freshness:
    asked_by: [stale, invalidat, fresh, evict, ttl, expir, how long, out.of.date]
    answer: People must see their own edits and deletions straight away. The usual expiry is fine.
  scope:
    asked_by: [list, 'other (route|endpoint)', scope]
    answer: Only the single profile needs caching.
