"""From a drafted graph to a valid plan."""
