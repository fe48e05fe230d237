# .intent/config.yaml, or intent-router/config.yaml in your config folder. Every key is optional.
intent_detection:
  enabled: true
  auto_execute_threshold: 90
  confirm_threshold: 70
  skill_threshold: 70
  show_reasoning: true
  max_alternatives: 3
  korean_support: true

# These two sections count only in your own file, never in a project's.
research:
  codex: false
agents:
  permission_mode: inherit

contract:
  questions: auto
  ask_budget: 7  # Leave this out for 3 questions on a short request, and 7 on a ticket.

verify:
  always_allow:
    - CHANGELOG.md
    - '*.snap'
  timeout_seconds: 600

plan:
  waive_gates: []

hook:
  enabled: true
  refuse_edits: true
  stop_reminder: false

agent_detector:
  banner: specialist
  rules_sentinel: true
  priority: []
  conventions: .intent/conventions.md

models:
  gemini-cli:
    haiku: gemini-2.5-flash
    opus: gemini-2.5-pro
