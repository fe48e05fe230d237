"""What is installed: agents, skills and their triggers."""
