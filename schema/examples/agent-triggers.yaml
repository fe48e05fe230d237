# .intent/agent-triggers.yaml. Optional: agents and skills are matched by their own text without it.
weights:
  keyword: 40
  file_pattern: 30
  action: 40
  context: 10

action_verbs:
  reconcile:
    english: [reconcile, balance]
    korean: [정산]
    chinese: [对账]

agents:
  ledger-keeper:
    keywords:
      english: [ledger, invoice, credit note]
      korean: [원장, 청구서]
      chinese: [账本, 发票]
    file_patterns: ['billing/**', '*.ledger']
    supported_actions: [reconcile, review, fix]
    base_confidence: 20

  schema-owner:
    keywords: [alembic, migration]
    file_patterns: ['migrations/*.py']
    actions: [create, review]
    file_weight: 50

  skill-release:
    keywords: [changelog, release notes]
    actions: [create]
    base_confidence: 30
    routing_rule: Invoke the release-notes skill
