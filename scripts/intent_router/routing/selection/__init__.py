"""Which installed agent or skill takes a request."""
