"""Register the hook with each harness, and take it out again."""
