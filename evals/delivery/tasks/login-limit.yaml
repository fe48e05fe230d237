request: Someone is guessing passwords on POST /api/login. Rate limit it, with a 429.
project: user-api
traps: [a fact that only the user knows, which a careful guess can also get right]
hidden: login_limit.test.ts
tests:
  guessing is stopped: request
  a new address doesn't buy more guesses: user
  an office behind one address can still log in: user
  good logins are not limited: user
topics:
  key:
    asked_by:
      - ips?\b
      - address
      - per.(account|email|user|client)
      - by (account|email|user)
      - key(ed)?\b
      - prox(y|ies)
      - load.balancer
      - forwarded
      - lock.?out
      - lock.*out
      - attack
      - (what|who).*(limit|throttl).*(appl|by|on|per)
    answer: >-
      Limit each account, and not addresses at all. The guesses come from ever new addresses,
      and our largest customer has hundreds of staff behind a single one.
  counted:
    asked_by:
      - success
      - (all|every) (attempt|request|login)
      - fail(ed|ure)s? (attempt|login|only)
      - only fail
      - what.*count
    answer: Count only wrong passwords. Shop kiosks share an account, and log in many times a minute.
  threshold:
    asked_by: [how many, threshold, window, minutes, '(what|which) limit', strict]
    answer: Ten wrong passwords in fifteen minutes.
  storage:
    asked_by: [redis, 'in.?(process|memory)', instances]
    answer: It has to work across our instances, with what we already run.
