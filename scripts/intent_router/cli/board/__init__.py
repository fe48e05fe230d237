"""The board: one HTML page of what `.intent/` holds."""
