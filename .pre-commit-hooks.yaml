- id: intent-check
  name: intent check
  description: Hold the staged changes to the contracts in .intent/ that it adds or changes. Runs none of their checks.
  entry: intent check --staged
  language: python
  pass_filenames: false
  always_run: true
