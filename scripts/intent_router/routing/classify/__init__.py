"""What a request asks for: its type, its size, and whether it would destroy something."""
