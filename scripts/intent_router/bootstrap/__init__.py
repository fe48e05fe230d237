"""What runs before any package exists: the user's folders, the bytecode cache, installing our packages."""
