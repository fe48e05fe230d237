"""Find cited text again after edits. `pins.make_pin` records it, and `tracker.Tracker` follows it."""
