# The skill-choice test. The other skills are made up for it, and the prompts are model-labelled.
# A near miss shares its words with a skill of ours that is the wrong one: a sibling fits, or none of ours does.

others:
  pdf-tools: 'Reads, merges, splits and fills PDF files. Use when a task has a PDF as its input or its output.'
  spreadsheets: 'Creates and edits Excel and CSV files, with formulas, pivots and charts. Use for any tabular file that a person will open.'
  slide-decks: 'Builds presentations from an outline or a document. Use when the user wants slides.'
  commit-writer: 'Stages related changes and writes commit messages in the style of the repository. Use when asked to commit.'
  pr-review: 'Reviews a diff or a pull request for bugs, risks and missing tests. Use when asked to review or to look over changes.'
  debugger: 'Finds the cause of a crash or a failing test by forming and testing hypotheses. Use when given a stack trace or a reproducible failure.'
  test-writer: 'Writes unit tests for named functions or files in the framework that the project uses. Use when asked for tests or coverage.'
  security-audit: 'Scans code and dependencies for vulnerabilities and leaked secrets. Use for a security review or a CVE.'
  dependency-updater: 'Upgrades packages, reads their changelogs and mends what breaks. Use when asked to bump or update a dependency.'
  release-notes: 'Drafts a changelog or release notes from merged pull requests. Use when preparing a release.'
  docker-helper: 'Writes and shrinks Dockerfiles and Compose files. Use for container images, builds and local stacks.'
  sql-tuner: 'Explains query plans and proposes indexes. Use when a given SQL query is slow.'
  openapi-contracts: 'Writes and lints OpenAPI documents, and generates contract tests from them. Use for API specifications and schemas.'
  android-dev: 'Android development with Kotlin: activities, intents, permissions and Gradle. Use in Android projects.'
  nlu-trainer: 'Trains and evaluates classifiers for chatbots: intents, entities and utterances. Use for Rasa, Dialogflow or custom NLU.'
  frontend-design: 'Designs polished pages and components, with layout, type and colour. Use when the look of an interface matters.'
  legal-review: 'Summarises contracts and licences, and flags unusual clauses. Use for legal documents.'
  translator: 'Translates documents and interface strings, keeping their placeholders. Use for localisation files and prose.'
  meeting-notes: 'Turns a transcript into decisions and action items. Use when given notes or a recording of a meeting.'
  ci-fixer: 'Reads the logs of a failed pipeline and repairs its workflow files. Use when CI is red or a workflow needs changing.'

prompts:
  - {label: intent-router, wordings: ['add rate limiting to the API', 'we need retries on the webhook sender']}
  - {label: intent-router, wordings: ['refactor the billing module', 'the notifications code needs restructuring, go ahead']}
  - {label: intent-router, wordings: ['let users delete their account', 'build an export feature for customer data']}
  - {label: intent-router, wordings: ['Search feels bad. Improve it.', 'Onboarding is clunky, make it smoother.']}
  - {label: intent-router, wordings: ['결제 실패했을 때 처리 좀 개선해줘', '주문 목록에 필터 기능 넣어줘']}
  - {label: intent-router, wordings: ['给订单接口加上分页', '把权限这块重构一下']}
  - {label: intent-router, wordings: ['continue the work that we saved yesterday on soft deletes', 'pick up the audit log task where we left it']}
  - {label: intent-router, wordings: ['sort out ticket 4471, the customer is upset', 'deal with the complaint in ticket 902']}
  - {label: agent-detector, wordings: ['How complex would it be to move our sessions to JWT?', 'How big a job is replacing moment with date-fns here?']}
  - {label: agent-detector, wordings: ['Is haiku enough for renaming these config keys, or do I need opus?', 'which model tier should I spend on a concurrency bug in the scheduler?']}
  - {label: agent-detector, wordings: ['What stack have you detected for this project?', 'show me the detected frameworks for this repo']}
  - {label: agent-detector, wordings: ['Before you spawn subagents for the checkout rewrite, which roles should lead and support?', 'For the mobile login task, should backend or frontend lead, and who assists?']}
  - {label: intent-detection, wordings: ['Which of my installed agents should handle a Terraform drift problem?', 'I have a dozen custom agents. Which one is best for Kafka lag?']}
  - {label: intent-detection, wordings: ['list the agents and skills that I have installed', 'what agents are available in this setup?']}
  - {label: intent-detection, wordings: ['@go-expert take a look at the worker pool', '@db-specialist this one is for you: the orders table']}
  - {label: intent-detection, wordings: ['I have no agent for Elixir. Create one.', 'make me a new agent for Solidity, none of mine covers it']}
  - {label: none, wordings: ['merge these three PDFs into one', 'pull page 4 out of report.pdf']}
  - {label: none, wordings: ['commit what is staged', 'write the release notes for 2.3']}
  - {label: none, wordings: ['What is the difference between a mutex and a semaphore?', 'Explain how TLS session resumption works.']}
  - {label: none, wordings: ['translate locales/en.json into German', 'turn this standup transcript into action items']}

  - {label: none, near_miss: true, wordings: ['My Android intent does not open the share sheet. Why not?', 'How do I pass extras in an implicit Intent in Kotlin?']}
  - {label: none, near_miss: true, wordings: ['Evaluate the intent detection model of our Rasa bot on the held-out utterances.', 'What F1 does our chatbot get on intent classification? Run its evaluation.']}
  - {label: none, near_miss: true, wordings: ['How do nested routes work in React Router?', 'what does the router in src/app.ts do with unknown paths?']}
  - {label: none, near_miss: true, wordings: ['Check this vendor contract for unusual termination clauses.', 'Summarise the contract in legal/msa.md before I sign it.']}
  - {label: none, near_miss: true, wordings: ['Which regex detects Safari from the user agent?', 'How can I detect a bot from its User-Agent header?']}
  - {label: none, near_miss: true, wordings: ['fix the typo "recieve" in the README', 'change the copyright year in the footer to 2026']}
  - {label: none, near_miss: true, wordings: ['Does the user API use any caching today?', 'Why was auth refactored last spring?']}
  - {label: none, near_miss: true, wordings: ['In utils/date.py rename fmt to format_date, and update its one caller in report.py. Nothing else changes; done when pytest passes.', 'In config.ts set MAX_RETRIES from 3 to 5. Failures are handled as now; done when npm test passes.']}
  - {label: none, near_miss: true, wordings: ['What is the time complexity of this binary search?', 'How is cyclomatic complexity calculated?']}
  - {label: none, near_miss: true, wordings: ['Which Django model holds the invoice total?', 'Write me a haiku about merge conflicts.']}
  - {label: none, near_miss: true, wordings: ['Lint our OpenAPI contract.', 'Generate contract tests from openapi.yaml.']}
  - {label: none, near_miss: true, wordings: ['Why does ssh-agent forget my key after a reboot?', 'Where does the Datadog agent keep its logs?']}
  - {label: intent-router, near_miss: true, wordings: ['Add a way for support agents to be assigned tickets automatically.', 'Our app should route each chat to the right human agent. Build that.']}
  - {label: intent-router, near_miss: true, wordings: ['make the pricing model less complex', 'rework the roles in our permission system']}
  - {label: intent-router, near_miss: true, wordings: ['Review what you delivered against the contract that we saved.', 'Does the finished change meet everything that we agreed in .intent?']}
  - {label: intent-router, near_miss: true, wordings: ['add fraud detection to checkout', 'add language detection to the signup flow']}
  - {label: agent-detector, near_miss: true, wordings: ['Do not build it yet: is "add caching to the user API" a quick job or a deep one?', 'Just size this, no changes: refactor auth.']}
  - {label: agent-detector, near_miss: true, wordings: ['Route this to the cheapest model that can do it: update the docstrings.', 'My intent is to save tokens. Sonnet or opus for this migration?']}
  - {label: intent-detection, near_miss: true, wordings: ['Detect which of my installed agents matches the keyword "helm".', 'Two of my installed skills both seem to fit refactoring. Which should take it?']}
  - {label: intent-detection, near_miss: true, wordings: ['설치된 에이전트 중에 누가 이 리팩터링을 맡아야 해?', '我装的这些技能里，哪个最适合处理这个模糊的需求？']}

  # Tickets. Even one that looks complete is for intent-router; a question about a ticket is not.
  - {label: intent-router, wordings: ['SHOP-212: Saved carts. As a customer I want my cart kept between visits. Acceptance: the cart survives a logout, and an empty cart is not stored. Please implement.', 'Take this one. PAY-88, partial refunds: support staff can refund part of an order; the total refunded never exceeds what was paid; each refund is logged.']}
  - {label: intent-router, wordings: ['Implement issue #341: the CLI should take --since DATE and list only newer entries. It must work with --json, and a bad date should give an error.', 'Feature request from the tracker: let the config file include other files. Later keys win, and relative paths should work. Can you build it?']}
  - {label: intent-router, wordings: ['BUG-77. Steps: open an invoice, change the currency, save. Expected: the totals are converted. Actual: only the symbol changes. Priority high. Fix it.', 'From support, ticket 5120: customers in Sydney get the daily digest a day late. It should arrive each morning. Please sort it out.']}
  - {label: intent-router, wordings: ['Here is the spec from product. Goal: team invitations. Owners invite by e-mail, invitations expire, a seat limit applies. Out of scope: SSO. Build it.', 'docs/specs/audit-export.md has the requirements for the export. Implement what it says.']}
  - {label: intent-router, wordings: ['[ORD-45] 주문 취소 기능. 완료 조건: 배송 전에만 취소할 수 있고, 취소하면 재고가 복구된다. 구현해줘.', '需求单 CRM-19：客户列表支持按标签筛选。验收标准：可多选，筛选条件保留在链接里。请实现。']}
  - {label: intent-router, near_miss: true, wordings: ['API-9 is fully specified, just do it: add DELETE /sessions/:id. It returns 204, or 404 for an unknown id, needs the owner role, and gets a test.', 'This ticket has everything that you need. Add a --dry-run flag to sync: it prints each planned change, writes nothing and exits 0.']}
  - {label: none, near_miss: true, wordings: ['Summarise ticket SHOP-212 in two lines for the standup.', 'Who is PAY-88 assigned to, and is it in this sprint?']}
  - {label: none, near_miss: true, wordings: ['Attach my pull request to ticket ABC-12.', 'Which commit closed issue #341?']}
