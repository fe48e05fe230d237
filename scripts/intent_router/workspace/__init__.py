"""The workspace: its files, pointers, git, settings, cache, secrets and locked writes; and the harness table."""
