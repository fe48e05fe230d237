- id: intent-check
  name: intent check
  description: Hold a commit to the contracts in .intent/ that it adds or changes. Runs none of their checks.
  entry: intent check --base HEAD
  language: python
  pass_filenames: false
  always_run: true
