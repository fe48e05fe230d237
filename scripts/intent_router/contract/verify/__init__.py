"""Hold a delivery to its contract."""
