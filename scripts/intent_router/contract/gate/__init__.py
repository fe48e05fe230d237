"""The CI gate: hold a workspace, or a pull request, to its contracts. `inspection.inspect` is the way in."""
