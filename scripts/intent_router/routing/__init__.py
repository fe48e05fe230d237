"""Who takes a request, how hard it is, and which model suits it."""
