"""The index of a workspace: what it holds, and how it is kept up to date."""
