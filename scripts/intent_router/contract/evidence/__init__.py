"""Check an evidence token against the workspace. `checker.Checker` is the way in."""
