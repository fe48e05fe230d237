"""What one conversation has been told."""
