"""The roles that a task takes, who fills them, and on which model."""
