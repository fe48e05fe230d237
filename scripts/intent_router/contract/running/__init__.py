"""Run the commands of checks. `runner.run_check` is the way in."""
