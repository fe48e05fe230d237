"""A contract's task graph: its rules, its state, and the briefs for its workers."""
