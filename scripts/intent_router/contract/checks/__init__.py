"""Tell a check that can fail from one that cannot, without running it. `rules.cannot_fail` is the way in."""
