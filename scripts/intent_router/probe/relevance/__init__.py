"""Which files and lines bear on a request."""
