"""The workspace and the machine: root, files, pointers, git, settings, cache, locked writes."""
